advice:
  en: >-
    Sweep {{.sweep}} recommends {{.cell}}, at {{rate .bps}}
    {{- if eq .cell .fastest}}, its fastest cell.{{else}}: the gentlest within 5 % of the fastest, {{.fastest}} at {{rate .fastest_bps}}.{{end}}
    {{- if .knee}} The knee is at {{.knee}}: past it, more window or streams
    {{if .past_ms}}only adds delay, from {{ms .knee_ms}} to {{ms .past_ms}}{{else}}gains nothing{{end}}.
    {{- else if .rising}} The rate still rises at the heaviest cell, so any knee lies beyond the grid.{{end}}
    {{- if ne (number .alike) "1"}} {{if .all_alike}}The {{number .cells}} cells measured{{else}}{{number .alike}} of the {{number .cells}} cells measured{{end}} cannot be told apart by their rate.{{end}}
    {{- if not .repeated}} One test of a cell does not show its noise; more rounds give intervals.{{end}}
  es: >-
    El barrido {{.sweep}} recomienda {{.cell}}, con {{rate .bps}}
    {{- if eq .cell .fastest}}, su celda más rápida.{{else}}: la más ligera a menos de 5 % de la más rápida, {{.fastest}} con {{rate .fastest_bps}}.{{end}}
    {{- if .knee}} El codo está en {{.knee}}: a partir de ahí, más ventana o más flujos
    {{if .past_ms}}solo añaden retardo, de {{ms .knee_ms}} a {{ms .past_ms}}{{else}}no aportan nada{{end}}.
    {{- else if .rising}} El caudal aún sube en la celda más pesada, así que el codo, si lo hay, queda fuera de la malla.{{end}}
    {{- if ne (number .alike) "1"}} {{if .all_alike}}Las {{number .cells}} celdas medidas{{else}}{{number .alike}} de las {{number .cells}} celdas medidas{{end}} no se distinguen por su caudal.{{end}}
    {{- if not .repeated}} Una sola prueba por celda no muestra su ruido; con más rondas hay intervalos.{{end}}
stopped:
  en: "Sweep {{.sweep}} stopped: {{say .cause .}}"
  es: "El barrido {{.sweep}} se detuvo: {{say .cause .}}"
loss:
  en: "{{.cell}} caused a loss of {{pct .value}}, past the limit of {{pct .limit}}. Take out its heaviest cells, or raise stop.loss."
  es: "{{.cell}} causó una pérdida de {{pct .value}}, sobre el límite de {{pct .limit}}. Quite las celdas más pesadas o suba stop.loss."
rtt:
  en: "{{.cell}} raised the round trip to {{ms .value}}, past the limit of {{ms .limit}}. Take out its heaviest cells, or raise stop.rtt."
  es: "{{.cell}} subió el tiempo de ida y vuelta a {{ms .value}}, sobre el límite de {{ms .limit}}. Quite las celdas más pesadas o suba stop.rtt."
too_large:
  en: "one test can send {{size .value}}, and the path's budget for a whole day is {{size .limit}}. Shorten the sweep's duration, or raise the budget."
  es: "una prueba puede enviar {{size .value}} y el presupuesto diario del trayecto es {{size .limit}}. Acorte la duración del barrido o suba el presupuesto."
site:
  en: "the site file no longer allows it: {{.problem}}"
  es: "el archivo del sitio ya no lo permite: {{.problem}}"
fruitless:
  en: "no cell could be measured. The last attempt said: {{.problem}}"
  es: "no se pudo medir ninguna celda. El último intento dijo: {{.problem}}"
