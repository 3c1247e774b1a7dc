outage_headline:
  en: "{{.path}} was down for {{.total}}"
  es: "{{.path}} estuvo caído {{.total}}"
outage:
  en: >-
    Outside maintenance, {{.path}} {{if eq .count 1}}answered no ping for {{.total}} from {{time .from}}
    {{- else}}stopped answering {{.count}} times, for {{.total}} in all. The longest outage lasted {{.longest}} from {{time .from}}{{end}}.
  es: >-
    Fuera de mantenimientos, {{.path}} dejó de responder {{if eq .count 1}}durante {{.total}} desde el {{time .from}}
    {{- else}}{{.count}} veces, {{.total}} en total. La caída más larga duró {{.longest}} desde el {{time .from}}{{end}}.
outage_proposal:
  en: Ask the provider for the cause of the outage of {{.path}} that began on {{time .from}}, and for notice of planned work.
  es: Pedir al proveedor la causa de la caída de {{.path}} iniciada el {{time .from}}, y aviso previo de los trabajos planificados.

sag_headline:
  en: "{{if .workdays}}Workdays{{else}}Days off{{end}} are {{printf \"%.0f\" .dip_pct}} % slower around {{printf \"%02d\" .hour}}:00"
  es: "Los días {{if not .workdays}}no {{end}}laborables, el caudal baja un {{printf \"%.0f\" .dip_pct}} % hacia las {{printf \"%02d\" .hour}}:00"
sag:
  en: >-
    On {{if .workdays}}workdays{{else}}weekends and holidays{{end}}, {{.direction}} falls from its usual {{rate .usual}} to {{rate .low}}
    in the hour from {{printf "%02d" .hour}}:00 ({{.days}} days, profile {{.profile}}).
    {{- if .others_flat}} {{if .workdays}}Weekends and holidays{{else}}Workdays{{end}} show no such dip.{{end}}
  es: >-
    En {{if .workdays}}días laborables{{else}}fines de semana y festivos{{end}}, {{.direction}} baja de sus {{rate .usual}} habituales a {{rate .low}}
    en la hora de las {{printf "%02d" .hour}}:00 ({{.days}} días, perfil {{.profile}}).
    {{- if .others_flat}} Los {{if .workdays}}fines de semana y festivos{{else}}días laborables{{end}} no muestran esa baja.{{end}}
sag_proposal:
  en: >-
    Move bulk transfers on {{.direction}} away from {{printf "%02d" .hour}}:00 on {{if .workdays}}workdays{{else}}days off{{end}},
    or ask the provider for reserved capacity in those hours.
  es: >-
    Alejar de las {{printf "%02d" .hour}}:00 de los días {{if not .workdays}}no {{end}}laborables las transferencias masivas de {{.direction}},
    o solicitar al proveedor capacidad reservada en esas horas.

lag_headline:
  en: "{{.direction}} is {{printf \"%.0f\" .lag_pct}} % slower than the other way"
  es: "{{.direction}} es un {{printf \"%.0f\" .lag_pct}} % más lento que el sentido opuesto"
lag:
  en: >-
    Tested at the same hours on {{.days}} days, {{.direction}} was typically {{printf "%.0f" .lag_pct}} % slower than {{.opposite}}.
    Their medians are {{rate .slow}} and {{rate .fast}} (profile {{.profile}}).
  es: >-
    Probado a las mismas horas durante {{.days}} días, {{.direction}} fue típicamente un {{printf "%.0f" .lag_pct}} % más lento que {{.opposite}}.
    Sus medianas son {{rate .slow}} y {{rate .fast}} (perfil {{.profile}}).
lag_proposal:
  en: Have {{.direction}} examined alone, from its sender's settings to its route, since {{.opposite}} shows that {{rate .fast}} is possible between these hosts.
  es: Revisar por separado {{.direction}}, desde los ajustes del emisor hasta su ruta, pues {{.opposite}} demuestra que entre estos equipos son posibles {{rate .fast}}.

host_limit_headline:
  en: "A host, not the network, holds {{.direction}} back"
  es: "Un equipo, y no la red, limita {{.direction}}"
host_limit:
  en: "The limit was the {{.limit_name}} in {{.count}} of {{.tests}} tests of {{.direction}} with profile {{.profile}}, the latest among them. The median rate is {{rate .rate}}."
  es: "El límite fue «{{.limit_name}}» en {{.count}} de {{.tests}} pruebas de {{.direction}} con el perfil {{.profile}}, incluida la última. El caudal mediano es {{rate .rate}}."
host_limit_proposal:
  en: "Tune the hosts of {{.direction}}. {{.verdict}}"
  es: "Ajustar los equipos de {{.direction}}. {{.verdict}}"

tuning_effect_headline:
  en: "After a tuning change, {{.direction}} {{if gt .after .before}}rose{{else}}fell{{end}} to {{rate .after}}"
  es: "Tras un cambio de ajustes, {{.direction}} {{if gt .after .before}}subió{{else}}bajó{{end}} a {{rate .after}}"
tuning_effect:
  en: >-
    Settings on {{.node}} changed on {{time .at}}. At like hours and day types, {{.direction}} with profile {{.profile}}
    went from {{rate .before}} to {{rate .after}}.
  es: >-
    Los ajustes de {{.node}} cambiaron el {{time .at}}. A iguales horas y tipos de día, {{.direction}} con el perfil {{.profile}}
    pasó de {{rate .before}} a {{rate .after}}.
tuning_effect_proposal:
  en: "{{if gt .after .before}}Keep the change made on {{.node}}, and see that it outlasts a reboot{{else}}Review the change made on {{.node}}, and undo it unless it is needed{{end}}. {{.event}}"
  es: "{{if gt .after .before}}Conservar el cambio hecho en {{.node}}, y asegurar que persista tras un reinicio{{else}}Revisar el cambio hecho en {{.node}}, y deshacerlo si no es necesario{{end}}. {{.event}}"

reroute_headline:
  en: "{{.path}} changed route{{if gt .count 1}} {{.count}} times{{end}}"
  es: "{{.path}} cambió de ruta{{if gt .count 1}} {{.count}} veces{{end}}"
reroute:
  en: >-
    {{if gt .count 1}}Most recently, on{{else}}On{{end}} {{time .at}}, {{.direction}} took another route.
    {{- if and .before .after}} The round trip went from {{ms .before}} to {{ms .after}}.{{end}}
  es: >-
    {{if gt .count 1}}La última vez, el{{else}}El{{end}} {{time .at}}, {{.direction}} tomó otra ruta.
    {{- if and .before .after}} El tiempo de ida y vuelta pasó de {{ms .before}} a {{ms .after}}.{{end}}
reroute_proposal:
  en: Ask the provider whether the route that {{.path}} took on {{time .at}} is the intended one.
  es: Preguntar al proveedor si la ruta que tomó {{.path}} el {{time .at}} es la prevista.

missed_headline:
  en: "{{.subject}} missed its {{if eq .aim \"rtt\"}}round-trip{{else}}{{.aim}}{{end}} objective"
  es: "{{.subject}} incumplió su objetivo de {{if eq .aim \"rtt\"}}ida y vuelta{{else if eq .aim \"loss\"}}pérdida{{else}}caudal{{end}}"
target:
  en: "{{if eq .aim \"throughput\"}}at least {{rate .target}}{{else if eq .aim \"rtt\"}}a round trip of at most {{ms .target}}{{else}}a loss of at most {{pct .target}}{{end}}"
  es: "{{if eq .aim \"throughput\"}}al menos {{rate .target}}{{else if eq .aim \"rtt\"}}a lo sumo {{ms .target}} de ida y vuelta{{else}}a lo sumo {{pct .target}} de pérdida{{end}}"
missed:
  en: "{{.subject}} met its objective of {{say \"finding.target\" .}} for {{.met}} of the time{{if .before}}, against {{.before}} in the period before{{end}}."
  es: "{{.subject}} cumplió su objetivo de {{say \"finding.target\" .}} el {{.met}} del tiempo{{if .before}}, frente al {{.before}} del periodo anterior{{end}}."
missed_proposal:
  en: "Take up the objective of {{say \"finding.target\" .}} on {{.subject}} with the provider, or restate it if it is more than was contracted."
  es: "Tratar con el proveedor el objetivo de {{say \"finding.target\" .}} en {{.subject}}, o replantearlo si excede lo contratado."

one_way_loss_headline:
  en: "{{.direction}} loses more packets"
  es: "{{.direction}} pierde más paquetes"
one_way_loss:
  en: Over {{.days}} days, {{.direction}} lost {{pct .loss_pct}} of idle packets, and {{.opposite}} {{pct .opposite_pct}}.
  es: En {{.days}} días, {{.direction}} perdió el {{pct .loss_pct}} de los paquetes sin carga, y {{.opposite}} el {{pct .opposite_pct}}.
one_way_loss_proposal:
  en: Have the links of {{.direction}} checked for errors and full queues. Until then, BBR bears such loss far better than CUBIC.
  es: Pedir que se revisen errores y colas llenas en los enlaces de {{.direction}}. Entretanto, BBR tolera esa pérdida mucho mejor que CUBIC.

route_finding_headline:
  en: >-
    {{if eq .kind "route.asymmetric"}}The routes of {{.path}} are asymmetric
    {{- else if eq .kind "route.unexpected"}}{{.path}} leaves its expected networks{{else}}Trouble on {{.path}} starts at one hop{{end}}
  es: >-
    {{if eq .kind "route.asymmetric"}}Las rutas de {{.path}} son asimétricas
    {{- else if eq .kind "route.unexpected"}}{{.path}} sale de sus redes previstas{{else}}El problema de {{.path}} empieza en un salto{{end}}
route_finding: {en: "{{.event}}", es: "{{.event}}"}
route_finding_proposal:
  en: >-
    {{if eq .kind "route.asymmetric" "route.unexpected"}}Ask the provider to carry both directions of {{.path}} over the networks that it is meant to use.
    {{- else}}Tell the operator of the hop concerned on {{.path}}. {{.event}}{{end}}
  es: >-
    {{if eq .kind "route.asymmetric" "route.unexpected"}}Solicitar al proveedor que ambos sentidos de {{.path}} pasen por las redes previstas.
    {{- else}}Avisar al operador del salto afectado en {{.path}}. {{.event}}{{end}}

incidents_headline:
  en: "{{.path}} was degraded {{if eq .count 1}}once{{else if eq .count 2}}twice{{else}}{{.count}} times{{end}}"
  es: "{{.path}} se degradó {{if eq .count 1}}una vez{{else}}{{.count}} veces{{end}}"
incidents:
  en: >-
    {{if gt .count 1}}In the longest incident, {{end}}{{.path}} had
    {{if eq .trouble "loss"}}lasting loss{{else if eq .trouble "delay"}}more delay than usual{{else if eq .trouble "mtu_drop"}}a smaller MTU{{else}}a low rate{{end}}
    from {{time .from}}, for {{.longest}} of the period.
  es: >-
    {{if gt .count 1}}En el incidente más largo, {{end}}{{.path}} tuvo
    {{if eq .trouble "loss"}}pérdida sostenida{{else if eq .trouble "delay"}}más retardo del habitual{{else if eq .trouble "mtu_drop"}}una MTU menor{{else}}un caudal bajo{{end}}
    desde el {{time .from}}, durante {{.longest}} del periodo.
incidents_proposal:
  en: Open a ticket for the incident on {{.path}} that began on {{time .from}}. The command "longhaul export --evidence" gathers what the provider needs.
  es: Abrir un reporte por el incidente de {{.path}} iniciado el {{time .from}}. El comando «longhaul export --evidence» reúne lo que necesita el proveedor.

silence_headline:
  en: "{{.node}} reported nothing for {{.total}}"
  es: "{{.node}} no reportó nada durante {{.total}}"
silence:
  en: No row about {{.path}} came from {{.node}} for {{.total}}{{if gt .count 1}} in all, the longest time being {{.longest}}{{end}} from {{time .from}}. The state of the path then is not known.
  es: No llegaron datos de {{.node}} sobre {{.path}} durante {{.total}}{{if gt .count 1}} en total; el lapso mayor fue de {{.longest}}{{end}} desde el {{time .from}}. Se desconoce el estado del trayecto en ese tiempo.
silence_proposal:
  en: Find out why {{.node}} fell silent on {{time .from}}, so that {{.path}} is not left unwatched again.
  es: Averiguar por qué {{.node}} dejó de reportar el {{time .from}}, para que {{.path}} no vuelva a quedar sin vigilancia.
