title: {en: Network path report, es: Informe de trayectos de red}
period:
  en: "{{.from}} to {{.to}} ({{.zone}})"
  es: "{{.from}} a {{.to}} ({{.zone}})"
all_days: {en: all days, es: todos los días}
whole_site: {en: whole site, es: todo el sitio}
trigger_import: {en: imported, es: importado}
trigger_manual: {en: by hand, es: manual}
trigger_follow_up: {en: follow-up, es: seguimiento}
unlisted:
  en: The longest {{.listed}} of {{.all}} are listed.
  es: Se listan los {{.listed}} más largos de {{.all}}.

tile_paths:
  en: "{{if eq .count 1}}path{{else}}paths{{end}}"
  es: "{{if eq .count 1}}trayecto{{else}}trayectos{{end}}"
tile_tests: {en: throughput tests, es: pruebas de caudal}
tile_answering: {en: availability, es: disponibilidad}
tile_coverage: {en: coverage, es: cobertura}
tile_incidents:
  en: "{{if eq .count 1}}incident{{else}}incidents{{end}}"
  es: "{{if eq .count 1}}incidente{{else}}incidentes{{end}}"

findings: {en: Findings, es: Hallazgos}
nothing_measured:
  en: Nothing was measured in this period, so this report makes no finding. The part on coverage says why.
  es: No se midió nada en este periodo, así que el informe no presenta hallazgos. El apartado de cobertura explica por qué.
no_findings:
  en: >-
    The measurements of this period bear out no finding. That is not proof that nothing is amiss: a pattern
    is reported only if it is large, holds over at least {{.days}} days and is beyond chance.
  es: >-
    Las mediciones de este periodo no sustentan ningún hallazgo. Eso no prueba que todo esté bien: un patrón
    solo se informa si es grande, se mantiene al menos {{.days}} días y no se explica por azar.
others:
  en: "{{if eq .count 1}}One more such finding is{{else}}{{.count}} more such findings are{{end}} in the paths' chapters."
  es: "Hay {{if eq .count 1}}otro hallazgo{{else}}otros {{.count}} hallazgos{{end}} de este tipo en los capítulos por trayecto."
this_period: {en: this period, es: este periodo}
period_before: {en: period before, es: periodo anterior}
hops: {en: hops, es: saltos}

proposals: {en: Proposals, es: Propuestas}
proposals_none:
  en: With no finding, there is nothing to propose.
  es: Sin hallazgos, no hay nada que proponer.
likewise:
  en: "The same goes for {{list .paths}}{{if .more}}, and for {{.more}} more{{end}}."
  es: "Lo mismo vale para {{list .paths}}{{if .more}}, y para {{.more}} más{{end}}."

overview: {en: The paths at a glance, es: Los trayectos de un vistazo}
overview_columns:
  en: Direction | Profile | >Capacity | >Median rate | >5th percentile | >Round trip | >Loss
  es: Sentido | Perfil | >Capacidad | >Caudal mediano | >Percentil 5 | >Ida y vuelta | >Pérdida
overview_caption:
  en: Rates are those of each path's fastest profile. The median round trip and the mean loss are of idle pings, and belong to both directions together.
  es: Los caudales son los del perfil más rápido de cada trayecto. La mediana de ida y vuelta y la pérdida media son de pings sin carga, y corresponden a ambos sentidos juntos.
overview_none: {en: The site has no paths., es: El sitio no tiene trayectos.}

objectives: {en: Objectives, es: Objetivos}
objective: {en: objective, es: objetivo}
objectives_intro:
  en: "The period before: {{.before}}."
  es: "Periodo anterior: {{.before}}."
objectives_columns:
  en: Path or direction | This period | >Samples | >Period before | >Change, points
  es: Trayecto o sentido | Este periodo | >Muestras | >Periodo anterior | >Cambio, puntos
met:
  en: >-
    {{if eq .aim "answering"}}Answered
    {{- else if eq .aim "throughput"}}Met {{rate .target}}
    {{- else if eq .aim "rtt"}}Met a round trip of {{ms .target}}
    {{- else}}Met a loss of {{pct .target}}{{end}} for {{.share}} of the time
  es: >-
    {{if eq .aim "answering"}}Respondió
    {{- else if eq .aim "throughput"}}Cumplió {{rate .target}}
    {{- else if eq .aim "rtt"}}Cumplió {{ms .target}} de ida y vuelta
    {{- else}}Cumplió {{pct .target}} de pérdida{{end}} el {{.share}} del tiempo
objectives_caption:
  en: >-
    Shares are of the time measured, outside maintenance. An outage counts against "answered" alone. That counts idle
    pings; throughput counts tests; round trip and loss count hours, each by its mean. A dash means that the period before has no such measurement.
  es: >-
    Los porcentajes son del tiempo medido, fuera de mantenimientos. Una caída solo cuenta contra «respondió». Esa fila cuenta
    pings sin carga; el caudal cuenta pruebas; la ida y vuelta y la pérdida cuentan horas, cada una por su media. Un guion indica que el periodo anterior no tiene esa medición.
objectives_none:
  en: Nothing in this period can be held against an objective. Objectives are stated for each path in the site file.
  es: Nada en este periodo puede contrastarse con un objetivo. Los objetivos de cada trayecto se fijan en el archivo del sitio.

events: {en: Incidents and maintenance, es: Incidentes y mantenimiento}
events_columns:
  en: Began | >Lasted | Kind | Where | What happened
  es: Inicio | >Duración | Tipo | Dónde | Qué ocurrió
events_caption:
  en: Longhaul opens and closes incidents. Maintenance, pauses and notes are entered by people.
  es: Longhaul abre y cierra los incidentes. El personal registra los mantenimientos, las pausas y las notas.
events_none:
  en: No incident, maintenance, pause or note was recorded.
  es: No se registraron incidentes, mantenimientos, pausas ni notas.
not_over: {en: not over, es: en curso}

coverage: {en: Coverage, es: Cobertura}
coverage_columns:
  en: Path | >Pings | Their gaps | >Tests | Their gaps
  es: Trayecto | >Pings | Sus huecos | >Pruebas | Sus huecos
coverage_caption:
  en: The share of the period that the schedule measured, and all the rest by cause. Each path's chapter lists its gaps.
  es: Parte del periodo que midió la programación, y todo el resto por causa. El capítulo de cada trayecto lista sus huecos.
coverage_none: {en: The site has no paths., es: El sitio no tiene trayectos.}
measured: {en: measured, es: medido}
gaps: {en: Gaps, es: Huecos}
gaps_columns:
  en: From | To | >Lasted | In | Cause
  es: Desde | Hasta | >Duración | En | Causa
gaps_caption:
  en: A gap in the tests runs from the first turn missed to the next test made.
  es: Un hueco en las pruebas va del primer turno perdido a la siguiente prueba realizada.
gaps_none: {en: Every scheduled ping and test was made., es: Se realizaron todos los pings y pruebas programados.}
probe_pings: {en: pings, es: pings}
probe_tests: {en: tests, es: pruebas}
probe_all: {en: all, es: todo}
cause_not_monitored: {en: not monitored, es: sin monitoreo}
why_not_monitored: {en: scheduled measurement had not begun, es: la medición programada no había comenzado}
cause_node_silent: {en: node silent, es: nodo en silencio}
why_node_silent: {en: "no row came from {{.near}}", es: "no llegó ningún dato de {{.near}}"}
cause_probe_silent: {en: probe silent, es: sonda en silencio}
why_probe_silent: {en: "{{.near}} was reporting, but did not run this probe", es: "{{.near}} reportaba, pero no ejecutó esta sonda"}
cause_path_down: {en: path down, es: trayecto caído}
why_path_down: {en: "nothing came back from {{.far}}", es: "no hubo respuesta de {{.far}}"}
cause_maintenance: {en: maintenance, es: mantenimiento}
why_maintenance: {en: inside an announced window, es: dentro de una ventana anunciada}
cause_paused: {en: paused, es: en pausa}
why_paused: {en: an operator had paused the tests, es: un operador había pausado las pruebas}
cause_peer_busy: {en: peer busy, es: extremo ocupado}
why_peer_busy: {en: another test was running, es: había otra prueba en curso}
cause_host_busy: {en: host busy, es: equipo ocupado}
why_host_busy: {en: a node was carrying real transfers, es: un nodo cursaba transferencias reales}
cause_peer_silent: {en: peer silent, es: extremo en silencio}
why_peer_silent: {en: "the agent or server on {{.far}} did not answer", es: "el agente o servidor de {{.far}} no respondió"}
cause_failed: {en: probe failed, es: fallo de la sonda}
why_failed: {en: "its status was {{.status}}", es: "su estado fue {{.status}}"}

method: {en: Method, es: Método}
method_probes:
  en: >-
    Every {{.tick}}, each path's first node sends a burst of {{.pings}} pings with fping. Throughput is what the receiver
    of an iperf3 test got after the ramp-up, with the profiles below, and no node runs two tests at once. Pings that met one of
    these tests are left out of delay and loss. One-way figures come from irtt, and routes from traceroute with the flow held
    constant. A failed attempt counts as a gap, never as a zero.
  es: >-
    Cada {{.tick}}, el primer nodo de cada trayecto envía una ráfaga de {{.pings}} pings con fping. El caudal es lo que obtuvo el receptor
    de una prueba de iperf3 tras el arranque, con los perfiles de abajo, y ningún nodo ejecuta dos pruebas a la vez. Los pings que coinciden con
    esas pruebas se excluyen del retardo y de la pérdida. Las cifras por sentido provienen de irtt, y las rutas de traceroute con el flujo
    constante. Un intento fallido cuenta como hueco, nunca como cero.
method_tables:
  en: >-
    The tables are computed from the raw rows, with percentiles interpolated between ranks. Hours and days are those of
    {{.zone}}. Imported tests, tests by hand and sweeps are each kept apart from the schedule's.
  es: >-
    Las tablas se calculan con los datos originales, interpolando los percentiles entre rangos. Las horas y los días son los de
    {{.zone}}. Las pruebas importadas, las manuales y los barridos se mantienen aparte de las programadas.
method_findings:
  en: >-
    A daily dip, a slower direction and one-way loss are judged with one value for each day, over at least {{.days}} days, by
    Student's t test with Bonferroni's correction for every hour, direction and path asked about. So chance alone puts such a finding in
    at most {{pct .risk}} of reports. They must also be large: a dip of {{pct .sag}}, a direction {{pct .lag}} slower, {{number .loss}} points more loss.
    A tuning change is credited with an effect only if, between the weeks either side, its whole 95 % interval lies past {{pct .effect}}.
    An objective is called missed when it held for less than {{pct .missed}} of the time. The other findings count what was recorded.
  es: >-
    Una baja diaria, un sentido más lento y la pérdida en un solo sentido se juzgan con un valor por día, en al menos {{.days}} días, mediante
    la prueba t de Student con la corrección de Bonferroni por cada hora, sentido y trayecto examinados. Así, el azar produce un hallazgo de este tipo en
    a lo sumo el {{pct .risk}} de los informes. Además deben ser grandes: una baja del {{pct .sag}}, un sentido un {{pct .lag}} más lento, {{number .loss}} puntos más de pérdida.
    A un cambio de ajustes solo se le atribuye efecto si, entre la semana previa y la posterior, todo su intervalo del 95 % supera el {{pct .effect}}.
    Un objetivo se da por incumplido si se cumplió menos del {{pct .missed}} del tiempo. Los demás hallazgos recuentan lo registrado.
profiles_columns:
  en: Profile | Protocol | >Streams | Window | Congestion control | >Paced to | >Length | >Every
  es: Perfil | Protocolo | >Flujos | Ventana | Control de congestión | >Limitado a | >Duración | >Cada
profiles_caption:
  en: The schedule and the profiles are as the site file had them when this report was made.
  es: La programación y los perfiles son los del archivo del sitio al elaborarse este informe.
profiles_none: {en: No throughput test is scheduled., es: No hay pruebas de caudal programadas.}
left_to_host: {en: the host's own, es: según el equipo}
approval: {en: Approval, es: Aprobación}
made:
  en: "Longhaul made this report on {{time .at}}. Its period is {{.period}}. A chapter on each path follows, and is part of it."
  es: "Longhaul elaboró este informe el {{time .at}}. Abarca el periodo {{.period}}. Sigue un capítulo por cada trayecto, que forma parte de él."
signatures:
  en: "Prepared by: name, date and signature|Approved by: name, date and signature"
  es: "Elaboró: nombre, fecha y firma|Aprobó: nombre, fecha y firma"

path_unmeasured: {en: Nothing was measured on this path in the period., es: No se midió nada en este trayecto durante el periodo.}
throughput: {en: Throughput, es: Caudal}
rate_plot: {en: "Every test of {{.profile}}", es: "Todas las pruebas de {{.profile}}"}
hours_plot: {en: "{{.direction}}, {{.profile}}: median by hour", es: "{{.direction}}, {{.profile}}: mediana por hora"}
rates: {en: "By direction and day type, in {{.unit}}", es: "Por sentido y tipo de día, en {{.unit}}"}
rates_columns:
  en: Direction, profile | Days | >Hours | >Tests | >Min | >P5 | >P25 | >Median | >P75 | >P95 | >Max
  es: Sentido, perfil | Días | >Horas | >Pruebas | >Mín. | >P5 | >P25 | >Mediana | >P75 | >P95 | >Máx.
rates_caption:
  en: Hours counts the clock hours with a test. P5 is the 5th percentile, which 95 % of the tests reached.
  es: Horas cuenta las horas de reloj con alguna prueba. P5 es el percentil 5, que alcanzó el 95 % de las pruebas.
rates_none: {en: No throughput test gave a rate in this period., es: Ninguna prueba de caudal dio resultado en este periodo.}
settings_from: {en: "settings of {{.day}}", es: "ajustes del {{.day}}"}
verdicts: {en: What held the tests back, es: Qué limitó las pruebas}
verdicts_columns:
  en: Direction, profile | Usual limit | >Of tests | The latest test
  es: Sentido, perfil | Límite habitual | >Pruebas | La última prueba
limit_capacity: {en: capacity, es: capacidad}
limit_receive_window: {en: receive window, es: ventana de recepción}
limit_send_buffer: {en: send buffer, es: búfer de envío}
limit_loss: {en: loss, es: pérdida}
limit_cpu: {en: CPU, es: CPU}
limit_disk: {en: disk, es: disco}
limit_rate_cap: {en: rate cap, es: tope de caudal}
limit_unknown: {en: unknown, es: desconocido}

delay: {en: Delay and loss, es: Retardo y pérdida}
smoke_plot: {en: Round trip of idle pings, es: Ida y vuelta de los pings sin carga}
smoke_line: {en: median, es: mediana}
smoke_band: {en: least to greatest burst, es: de la ráfaga menor a la mayor}
rtt: {en: "Round trip by day type, in ms", es: "Ida y vuelta por tipo de día, en ms"}
rtt_columns:
  en: Days | >Hours | >Bursts | >Min | >P5 | >P25 | >Median | >P75 | >P95 | >Max | >Loss
  es: Días | >Horas | >Ráfagas | >Mín. | >P5 | >P25 | >Mediana | >P75 | >P95 | >Máx. | >Pérdida
rtt_caption:
  en: Each burst counts with its median. Loss is that of the bursts that were answered.
  es: Cada ráfaga cuenta con su mediana. La pérdida es la de las ráfagas con respuesta.
rtt_none: {en: No idle ping was answered in this period., es: Ningún ping sin carga obtuvo respuesta en este periodo.}
one_way: {en: Each direction alone, es: Cada sentido por separado}
one_way_columns:
  en: Direction | >Sessions | >Delay | >Jitter | >Loss
  es: Sentido | >Sesiones | >Retardo | >Variación | >Pérdida
one_way_caption:
  en: Means over the idle sessions. Delay is withheld when the clocks disagree.
  es: Medias de las sesiones sin carga. El retardo se omite si los relojes discrepan.

sweeps: {en: Sweeps and recommendations, es: Barridos y recomendaciones}
sweep:
  en: "Sweep {{.sweep}} of {{.direction}}, {{time .at}}"
  es: "Barrido {{.sweep}} de {{.direction}}, {{time .at}}"
sweep_window: {en: window, es: ventana}
sweep_streams: {en: streams, es: flujos}
sweep_chosen: {en: recommended, es: recomendada}
sweep_proposal:
  en: "For transfers on {{.direction}}, use {{.recommended}}: it gave {{rate .rate}} in the sweep {{.sweep}}. The lines to paste are in the path's chapter."
  es: "Para las transferencias de {{.direction}}, usar {{.recommended}}: dio {{rate .rate}} en el barrido {{.sweep}}. Las líneas para copiar están en el capítulo del trayecto."

routes: {en: Routes, es: Rutas}
route: {en: "{{.direction}}, {{time .at}}", es: "{{.direction}}, {{time .at}}"}
routes_caption:
  en: The last trace of each direction. The two always show different addresses, since routers answer from the interface that a packet came in by; that alone is not asymmetry.
  es: La última traza de cada sentido. Ambos muestran siempre direcciones distintas, pues cada enrutador responde desde la interfaz de entrada; eso por sí solo no es asimetría.
hops_columns:
  en: ">Hop | Address | Network | >RTT"
  es: ">Salto | Dirección | Red | >RTT"
silent_hop: {en: no answer, es: sin respuesta}
untraced: {en: "{{.direction}} was not traced in this period.", es: "No se trazó {{.direction}} en este periodo."}
route_events_caption:
  en: A change is confirmed by fresh traces. Load balancing and silent hops are not changes.
  es: Cada cambio se confirma con nuevas trazas. El balanceo de carga y los saltos silenciosos no son cambios.
route_events_none:
  en: No change of route and no asymmetry was recorded.
  es: No se registró ningún cambio de ruta ni asimetría.

hosts: {en: The hosts' settings, es: Ajustes de los equipos}
settings_columns: {en: Setting, es: Ajuste}
settings:
  en: The settings that bear most on long paths, as last read in the period.
  es: Los ajustes que más influyen en trayectos largos, según la última lectura del periodo.
settings_none: {en: No host's settings were read in this period., es: No se leyeron los ajustes de ningún equipo en este periodo.}
audit_columns: {en: Node | Weight | What the audit says, es: Nodo | Peso | Qué dice la auditoría}
audit_caption:
  en: A fault holds one of the node's paths back. Advice may help.
  es: Una falla limita alguno de los trayectos del nodo. Un consejo puede ayudar.
audit_none: {en: The audit found nothing to change., es: La auditoría no encontró nada que cambiar.}
severity_fault: {en: fault, es: falla}
severity_advice: {en: advice, es: consejo}
tuning_events_caption: {en: Changes of settings in the period., es: Cambios de ajustes en el periodo.}
tuning_events_none: {en: No change of settings was recorded., es: No se registró ningún cambio de ajustes.}

evidence:
  en: |-
    Evidence on the path {{.path}}{{if .institution}}, from {{.institution}}{{end}}
    Period: {{.period}}. All times are UTC; day types are those of {{.zone}}.
    {{.near}}: {{.near_host}}
    {{.far}}: {{.far_host}}
  es: |-
    Evidencia del trayecto {{.path}}{{if .institution}}, de {{.institution}}{{end}}
    Periodo: {{.period}}. Todas las horas son UTC; los tipos de día son los de {{.zone}}.
    {{.near}}: {{.near_host}}
    {{.far}}: {{.far_host}}
evidence_files:
  en: |-
    FILES
    routes.txt    both directions, before and after
    commands.txt  how to repeat the measurements
    *.csv         every test and every burst of pings
    raw/          {{.outputs}} outputs, as the tools printed them (the latest {{.most}} at most of each tool and direction)
  es: |-
    ARCHIVOS
    routes.txt    ambos sentidos, antes y después
    commands.txt  cómo repetir las mediciones
    *.csv         todas las pruebas y ráfagas de pings
    raw/          {{.outputs}} salidas, tal como las imprimieron las herramientas (a lo sumo las últimas {{.most}} de cada herramienta y sentido)
evidence_before: {en: Before the period, es: Antes del periodo}
evidence_change:
  en: "Just before the change of {{time .at}}: {{.event}}"
  es: "Justo antes del cambio del {{time .at}}: {{.event}}"
evidence_after: {en: "After: at the end of the period", es: "Después: al final del periodo"}
evidence_untraced: {en: "{{.direction}} had not been traced.", es: "No se había trazado {{.direction}}."}
evidence_command:
  en: "{{.direction}}: {{.tool}}, as it last ran on {{.node}}"
  es: "{{.direction}}: {{.tool}}, tal como se ejecutó por última vez en {{.node}}"
evidence_repeat:
  en: |-
    # On {{.far}}
    traceroute {{.flag}} -n {{.near_host}}
    iperf3 {{.flag}} --server

    # On {{.near}}
    ping {{.flag}} -c 100 {{.far_host}}
    traceroute {{.flag}} -n {{.far_host}}
    iperf3 {{.flag}} --client {{.far_host}} --omit 4
    iperf3 {{.flag}} --client {{.far_host}} --omit 4 --reverse

    # With Longhaul
    longhaul test {{.near}} {{.far}}
    longhaul test {{.far}} {{.near}}
  es: |-
    # En {{.far}}
    traceroute {{.flag}} -n {{.near_host}}
    iperf3 {{.flag}} --server

    # En {{.near}}
    ping {{.flag}} -c 100 {{.far_host}}
    traceroute {{.flag}} -n {{.far_host}}
    iperf3 {{.flag}} --client {{.far_host}} --omit 4
    iperf3 {{.flag}} --client {{.far_host}} --omit 4 --reverse

    # Con Longhaul
    longhaul test {{.near}} {{.far}}
    longhaul test {{.far}} {{.near}}
