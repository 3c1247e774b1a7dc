title: {en: Issued reports, es: Informes emitidos}
kept: {en: Each is kept as it was issued., es: Cada uno se conserva tal como se emitió.}
period: {en: Period, es: Periodo}
issued: {en: Issued, es: Emitido}
none:
  en: None has been issued yet. The key reports.issue in the site file says how often one is, and the command "longhaul report" writes one at any time.
  es: Aún no se ha emitido ninguno. La clave reports.issue del archivo del sitio fija la frecuencia, y el comando «longhaul report» escribe uno en cualquier momento.
subject:
  en: "Network path report {{.name}}{{if .institution}}, {{.institution}}{{end}}"
  es: "Informe de trayectos de red {{.name}}{{if .institution}}, {{.institution}}{{end}}"
text:
  en: |-
    The report for {{.period}} {{if .attached}}is attached{{else}}is too large to attach{{end}}.

    It is kept at {{.link}}
    SHA-256: {{.sha256}}
  es: |-
    El informe del periodo {{.period}} {{if .attached}}va adjunto{{else}}es demasiado grande para adjuntarlo{{end}}.

    Se conserva en {{.link}}
    SHA-256: {{.sha256}}
