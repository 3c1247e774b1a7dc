basis_history:
  en: Learnt from the same hour on earlier days of this type.
  es: Aprendido de la misma hora en días anteriores de este tipo.
basis_objective:
  en: There is too little history for this hour, so the path's objective stands in.
  es: Hay poco historial para esta hora, así que se usa el objetivo del trayecto.
basis_none:
  en: There is too little history for this hour, and no objective stands in.
  es: Hay poco historial para esta hora y ningún objetivo lo suple.

whole:
  en: &whole >-
    {{if .ending}}{{say (print "incident.ended_" .ending) .}} {{end}}
    {{- range .symptoms}}{{say "incident.symptom" .}} {{end}}
    {{- if .others}}{{say "incident.others" .}} {{say "incident.shared" .shared}} {{end}}
    {{- if .causes}}{{say "incident.causes" .}}
    {{- else if not (eq (index .symptoms 0).trouble "buffer_full" "disk_filling")}}{{say "incident.no_cause" .}}{{end}}
  es: *whole
symptom:
  en: &symptom '{{say (print "incident." .trouble) .}}'
  es: *symptom
down:
  en: "{{.place}} down since {{time .since}}: no ping answered."
  es: "{{.place}} caído desde {{time .since}}: ningún ping respondido."
loss:
  en: >-
    {{.place}} losing {{pct .level}} of pings since {{time .since}},
    {{if eq .basis "history"}}where {{pct .normal}} is normal for the hour.
    {{- else if eq .basis "objective"}}against an objective of {{pct .bound}} (too little history to know what is normal).
    {{- else}}with too little history to know what is normal.{{end}}
  es: >-
    {{.place}} pierde {{pct .level}} de los pings desde {{time .since}},
    {{if eq .basis "history"}}cuando lo normal a esa hora es {{pct .normal}}.
    {{- else if eq .basis "objective"}}frente a un objetivo de {{pct .bound}} (hay poco historial para saber qué es normal).
    {{- else}}con poco historial para saber qué es normal.{{end}}
delay:
  en: >-
    {{.place}} at a round trip of {{ms .level}} since {{time .since}},
    {{if eq .basis "history"}}{{pct .off}} above the {{ms .normal}} that is normal for the hour.
    {{- else}}against an objective of {{ms .bound}} (too little history to know what is normal).{{end}}
  es: >-
    {{.place}} con ida y vuelta de {{ms .level}} desde {{time .since}},
    {{if eq .basis "history"}}{{pct .off}} por encima de los {{ms .normal}} normales a esa hora.
    {{- else}}frente a un objetivo de {{ms .bound}} (hay poco historial para saber qué es normal).{{end}}
slow:
  en: >-
    {{.place}} at {{rate .level}} (profile {{.profile}}) since {{time .since}},
    {{if eq .basis "history"}}{{pct .off}} below the {{rate .normal}} that is normal for the hour.
    {{- else}}against an objective of {{rate .bound}} (too little history to know what is normal).{{end}}
  es: >-
    {{.place}} a {{rate .level}} (perfil {{.profile}}) desde {{time .since}},
    {{if eq .basis "history"}}{{pct .off}} por debajo de los {{rate .normal}} normales a esa hora.
    {{- else}}frente a un objetivo de {{rate .bound}} (hay poco historial para saber qué es normal).{{end}}
lopsided:
  en: "{{.place}} at {{rate .level}} (profile {{.profile}}) since {{time .since}}, while the other direction gets {{rate .normal}}."
  es: "{{.place}} a {{rate .level}} (perfil {{.profile}}) desde {{time .since}}, mientras el otro sentido alcanza {{rate .normal}}."
mtu_drop:
  en: "{{.place}} with a path MTU of {{number .level}} bytes since {{time .since}}, down from {{number .normal}}."
  es: "{{.place}} con una MTU de {{number .level}} bytes desde {{time .since}}, en vez de {{number .normal}}."
no_data:
  en: >-
    {{if .probe}}No {{say (print "incident.probe_" .probe) .}} data from {{.place}}{{else}}Node {{.place}} silent{{end}} since {{time .since}}
    {{- if .status}}: {{.status}}{{if .detail}} ({{.detail}}){{end}}{{else if not .probe}}: no row has reached the hub{{end}}.
  es: >-
    {{if .probe}}Sin datos de {{say (print "incident.probe_" .probe) .}} de {{.place}}{{else}}Nodo {{.place}} en silencio{{end}} desde {{time .since}}
    {{- if .status}}: {{.status}}{{if .detail}} ({{.detail}}){{end}}{{else if not .probe}}: ninguna fila ha llegado al concentrador{{end}}.
buffer_full:
  en: "The buffer of node {{.place}} reached its cap at {{time .since}}, and {{size .level}} of its oldest rows are lost."
  es: "El búfer del nodo {{.place}} llegó a su tope el {{time .since}}, y se perdieron {{size .level}} de sus filas más antiguas."
disk_filling:
  en: >-
    The hub's disk has {{size .level}} free{{if .days}}, and at {{size .normal}} a day it is full in about {{number .days}} days{{end}}.
    Make room, or move the stack to a larger disk.
  es: >-
    Al disco del concentrador le quedan {{size .level}}{{if .days}}, y a {{size .normal}} por día se llena en unos {{number .days}} días{{end}}.
    Libere espacio o traslade la instalación a un disco mayor.
probe_latency: {en: ping, es: ping}
probe_throughput: {en: throughput, es: caudal}
probe_route: {en: trace, es: trazas}
probe_one_way: {en: one-way delay, es: retardo en un sentido}
probe_path_mtu: {en: path MTU, es: MTU}

others:
  en: "Also affected: {{list .others}}{{if .more}}, and {{number .more}} more{{end}}."
  es: "También afectados: {{list .others}}{{if .more}}, y {{number .more}} más{{end}}."
shared:
  en: >-
    They share
    {{- if .node}} node {{.node}}{{if .spared}}, which has other paths that are well ({{number .spared}}){{end}}{{if .hops}}, and{{end}}{{end}}
    {{- if .hops}} hop{{if gt (len .hops) 1}}s{{end}} {{list .hops}}{{else if not .node}} the way to the hub{{end}}.
  es: >-
    Comparten
    {{- if .node}} el nodo {{.node}}{{if .spared}}, que tiene otros trayectos sanos ({{number .spared}}){{end}}{{if .hops}}, y{{end}}{{end}}
    {{- if .hops}} {{if gt (len .hops) 1}}los saltos{{else}}el salto{{end}} {{list .hops}}{{else if not .node}} el camino al concentrador{{end}}.
causes:
  en: "Around then:{{range .causes}} [{{time .at}}] {{repeat .summary .phrase .figures}}{{end}}"
  es: "Por entonces:{{range .causes}} [{{time .at}}] {{repeat .summary .phrase .figures}}{{end}}"
no_cause:
  en: No route change, tuning change or note is known from around then.
  es: No se conoce ningún cambio de ruta, cambio de ajustes ni nota de esos momentos.
ended_recovered:
  en: "Over since {{time .end}}, after {{span .lasted}}. It was:"
  es: "Terminó el {{time .end}}, tras {{span .lasted}}. Era:"
ended_accepted:
  en: "Not mended, but after a week this level counts as normal from {{time .end}}:"
  es: "No se resolvió, pero tras una semana este nivel cuenta como normal desde {{time .end}}:"
ended_explained:
  en: "Not mended, but by {{time .end}} history shows that this level is the path's normal:"
  es: "No se resolvió, pero al {{time .end}} el historial muestra que este nivel es el normal del trayecto:"
ended_unwatched:
  en: "Closed at {{time .end}}, because the site file no longer measures it so. It was:"
  es: "Cerrado el {{time .end}}, porque el archivo del sitio ya no lo mide así. Era:"

shift:
  en: >-
    {{if eq .metric "bps"}}Throughput of {{.place}} (profile {{.profile}}) shifted from {{rate .before}} to {{rate .after}}.
    {{- else if eq .metric "loss_pct"}}Loss on {{.place}} shifted from {{pct .before}} to {{pct .after}}.
    {{- else}}The round trip of {{.place}} shifted from {{ms .before}} to {{ms .after}}.{{end}}
    {{if .causes}}{{say "incident.causes" .}}{{end}}
  es: >-
    {{if eq .metric "bps"}}El caudal de {{.place}} (perfil {{.profile}}) pasó de {{rate .before}} a {{rate .after}}.
    {{- else if eq .metric "loss_pct"}}La pérdida en {{.place}} pasó de {{pct .before}} a {{pct .after}}.
    {{- else}}La ida y vuelta de {{.place}} pasó de {{ms .before}} a {{ms .after}}.{{end}}
    {{if .causes}}{{say "incident.causes" .}}{{end}}

note:
  en: "Note: {{.text}}"
  es: "Nota: {{.text}}"
maintenance:
  en: "Maintenance until {{time .end}}: {{.text}}"
  es: "Mantenimiento hasta {{time .end}}: {{.text}}"
