healthy:
  en: No incident, failure or missed objective.
  es: Sin incidentes, fallos ni objetivos incumplidos.
silent:
  en: "No recent pings from {{.node}}. Run longhaul status there."
  es: "No hay pings recientes de {{.node}}. Ejecute longhaul status allí."
no_ping:
  en: "{{.node}} cannot ping ({{.status}}). Run longhaul doctor there."
  es: "{{.node}} no puede hacer ping ({{.status}}). Ejecute longhaul doctor allí."
down:
  en: "{{.node}} answers no ping."
  es: "{{.node}} no responde a ningún ping."
lossy:
  en: "{{pct .loss}} of recent pings were lost, against a limit of {{pct .most}}."
  es: "Se perdió el {{pct .loss}} de los pings recientes, frente a un límite de {{pct .most}}."
delayed:
  en: "The round trip is {{ms .rtt}}, against an objective of {{ms .most}}."
  es: "La ida y vuelta es de {{ms .rtt}}, frente a un objetivo de {{ms .most}}."
test_failed:
  en: "The latest throughput test failed ({{.status}})."
  es: "La última prueba de caudal falló ({{.status}})."
slow:
  en: "The latest test gave {{rate .bps}}, against an objective of {{rate .least}}."
  es: "La última prueba dio {{rate .bps}}, frente a un objetivo de {{rate .least}}."
overdue:
  en: Pings are answered, but throughput tests have stopped.
  es: Los pings reciben respuesta, pero las pruebas de caudal se han detenido.
