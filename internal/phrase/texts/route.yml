change:
  en: >-
    {{.direction}} {{if .returned}}returned to route {{.to}}, a known one,{{else}}changed to a new route, {{.to}},{{end}} from route {{.from}}.
    They part at hop {{.ttl}}, after {{or .parts_after .src}}, and {{with .rejoins_at}}rejoin at {{.}}{{else}}are not seen to rejoin{{end}}.
    {{- with .took}} It crosses {{list .}}.{{end}}
    {{- with .left}} It no longer crosses {{list .}}.{{end}}
    {{- with .rtt_ms}} RTT went from {{ms (index . 0)}} to {{ms (index . 1)}}.{{end}}
    {{- with .loss_pct}} Loss went from {{pct (index . 0)}} to {{pct (index . 1)}}.{{end}}
    {{- with .bps}} Throughput went from {{rate (index . 0)}} to {{rate (index . 1)}}.{{end}}
    {{- if .back}} It returned to route {{.ends_on}}, a known one, at {{time .latest}}.{{end}}
    {{- if .flapping}} It is flapping: {{.count}} changes, the last a return to route {{.ends_on}} at {{time .latest}}.{{end}}
  es: >-
    {{.direction}} {{if .returned}}volvió a la ruta {{.to}}, ya conocida,{{else}}cambió a una ruta nueva, la {{.to}},{{end}} desde la ruta {{.from}}.
    Se separan en el salto {{.ttl}}, después de {{or .parts_after .src}}, y {{with .rejoins_at}}se reúnen en {{.}}{{else}}no se ve que se reúnan{{end}}.
    {{- with .took}} Pasa por {{list .}}.{{end}}
    {{- with .left}} Ya no pasa por {{list .}}.{{end}}
    {{- with .rtt_ms}} El RTT pasó de {{ms (index . 0)}} a {{ms (index . 1)}}.{{end}}
    {{- with .loss_pct}} La pérdida pasó de {{pct (index . 0)}} a {{pct (index . 1)}}.{{end}}
    {{- with .bps}} El caudal pasó de {{rate (index . 0)}} a {{rate (index . 1)}}.{{end}}
    {{- if .back}} Volvió a la ruta {{.ends_on}}, ya conocida, el {{time .latest}}.{{end}}
    {{- if .flapping}} Está oscilando: {{.count}} cambios, el último una vuelta a la ruta {{.ends_on}} el {{time .latest}}.{{end}}
asymmetric:
  en: >-
    The two directions cross different networks: from {{.src}} to {{.dst}}, {{with .out}}{{list .}}{{else}}only the ends' own{{end}};
    back, {{with .back}}{{list .}}{{else}}only the ends' own{{end}}.
  es: >-
    Los dos sentidos cruzan redes distintas: de {{.src}} a {{.dst}}, {{with .out}}{{list .}}{{else}}solo las de los extremos{{end}};
    de vuelta, {{with .back}}{{list .}}{{else}}solo las de los extremos{{end}}.
unexpected:
  en: "{{.direction}} is expected to stay in {{list .expected}}, but crosses {{list .hops}}."
  es: "Se espera que {{.direction}} no salga de {{list .expected}}, pero pasa por {{list .hops}}."
loss:
  en: "On {{.direction}}, a loss of about {{pct .amount}} starts at hop {{.ttl}}, {{.hop}}, and carries on to the end."
  es: "En {{.direction}}, una pérdida de cerca de {{pct .amount}} empieza en el salto {{.ttl}}, {{.hop}}, y sigue hasta el final."
delay:
  en: "On {{.direction}}, {{ms .amount}} of added delay starts at hop {{.ttl}}, {{.hop}}, and carries on to the end."
  es: "En {{.direction}}, un retardo añadido de {{ms .amount}} empieza en el salto {{.ttl}}, {{.hop}}, y sigue hasta el final."
