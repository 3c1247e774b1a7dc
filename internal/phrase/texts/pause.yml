paused:
  en: >-
    Load tests
    {{- if eq (len .nodes) 1}} on {{list .nodes}}{{else if .nodes}} between {{list .nodes}}{{end}}
    paused until {{if .until}}{{time .until}}{{else}}resumed{{end}}{{if .reason}}: {{.reason}}{{else}}.{{end}}
  es: >-
    Pruebas de carga
    {{- if eq (len .nodes) 1}} en {{list .nodes}}{{else if .nodes}} entre {{list .nodes}}{{end}}
    en pausa hasta {{if .until}}{{time .until}}{{else}}que se reanuden{{end}}{{if .reason}}: {{.reason}}{{else}}.{{end}}
