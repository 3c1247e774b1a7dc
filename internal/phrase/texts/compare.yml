differs:
  en: "{{.second}} is {{pct .pct}} ({{rate .bps}}) {{.verdict}} than {{.first}}; 95 % interval {{pct .low}} to {{pct .high}}."
  es: '{{.second}} es {{pct .pct}} ({{rate .bps}}) más {{if eq .verdict "faster"}}rápido{{else}}lento{{end}} que {{.first}}; intervalo del 95 %: {{pct .low}} a {{pct .high}}.'
inconclusive:
  en: "inconclusive: {{.second}} differs from {{.first}} by {{pct .pct}}, and the 95 % interval, {{pct .low}} to {{pct .high}}, includes no difference."
  es: "no concluyente: {{.second}} difiere de {{.first}} en {{pct .pct}}, y el intervalo del 95 %, {{pct .low}} a {{pct .high}}, incluye el cero."
unmatched:
  en: "inconclusive: each side needs {{.least}} tests at hours and day types that the other has too."
  es: "no concluyente: cada lado necesita {{.least}} pruebas en horas y tipos de día que el otro también tenga."
