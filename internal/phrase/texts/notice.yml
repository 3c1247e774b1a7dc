opened:
  en: 'Incident: {{say (print "notice." .trouble) .}}, {{.place}}'
  es: 'Incidente: {{say (print "notice." .trouble) .}}, {{.place}}'
updated:
  en: 'Incident has grown: {{say (print "notice." .trouble) .}}, {{.place}}'
  es: 'El incidente creció: {{say (print "notice." .trouble) .}}, {{.place}}'
closed:
  en: 'Incident closed: {{say (print "notice." .trouble) .}}, {{.place}}'
  es: 'Incidente cerrado: {{say (print "notice." .trouble) .}}, {{.place}}'
route_change:
  en: "Route change: {{.place}}"
  es: "Cambio de ruta: {{.place}}"
trial:
  en: Trial notice from Longhaul
  es: Aviso de prueba de Longhaul
trial_text:
  en: Nothing is wrong. Incidents and route changes will arrive like this.
  es: No pasa nada. Los incidentes y los cambios de ruta llegarán así.
incident_place:
  en: "{{(index .symptoms 0).place}}{{if .others}} and {{number .affected}} more{{end}}"
  es: "{{(index .symptoms 0).place}}{{if .others}} y {{number .affected}} más{{end}}"
since:
  en: "Since {{time .since}}. {{.text}}"
  es: "Desde {{time .since}}. {{.text}}"
link: {en: Open the dashboard, es: Abrir el tablero}

down: {en: path down, es: trayecto caído}
loss: {en: lasting loss, es: pérdida persistente}
delay: {en: high delay, es: retardo alto}
slow: {en: low throughput, es: caudal bajo}
lopsided: {en: one direction far below the other, es: un sentido muy por debajo del otro}
mtu_drop: {en: MTU drop, es: caída de la MTU}
buffer_full: {en: rows lost from a full buffer, es: filas perdidas por un búfer lleno}
disk_filling: {en: disk filling up, es: disco casi lleno}
no_data: {en: no data, es: sin datos}
