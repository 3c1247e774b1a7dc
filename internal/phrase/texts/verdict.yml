paced:
  en: The test was paced to {{rate .cap}} and reached it; raise or remove the profile's rate to find the path's own limit.
  es: La prueba se limitó a {{rate .cap}} y alcanzó esa tasa; aumente o quite la tasa del perfil para hallar el límite del trayecto.
shaped:
  en: The rate sits at {{rate .rate}}, far below the stated {{rate .capacity}}{{if .queued}}, behind a queue of {{ms .queue}}{{end}}; look for a shaper, a policer, steady other traffic or a slower link, or correct the capacity.
  es: La tasa se queda en {{rate .rate}}, muy por debajo de los {{rate .capacity}} declarados{{if .queued}}, tras una cola de {{ms .queue}}{{end}}; busque un limitador, otro tráfico constante o un enlace más lento, o corrija la capacidad.
full:
  en: The path is full at {{rate .rate}} of its {{rate .capacity}}{{if .queued}}, and the test added {{ms .queue}} of queue{{end}}; only more capacity makes it faster.
  es: El trayecto está lleno con {{rate .rate}} de sus {{rate .capacity}}{{if .queued}} y la prueba añadió {{ms .queue}} de cola{{end}}; solo más capacidad lo hará más rápido.
queue:
  en: The path is full at {{rate .rate}}, since the test added {{ms .queue}} of queue; only more capacity makes it faster.
  es: El trayecto está lleno con {{rate .rate}}, pues la prueba añadió {{ms .queue}} de cola; solo más capacidad lo hará más rápido.
probes:
  en: The path is full at {{rate .rate}}, since BBR's tries for more added {{ms .peak}} of queue and no rate; only more capacity makes it faster.
  es: El trayecto está lleno con {{rate .rate}}, pues los intentos de BBR por subir añadieron {{ms .peak}} de cola y nada de tasa; solo más capacidad lo hará más rápido.
overflow:
  en: The path is full at about {{rate .rate}}, since the rate levels off there and a shallow queue overflows{{if .resent}} ({{pct .resent}} sent again){{end}}; pacing or a deeper queue smooths that, and only more capacity makes it much faster.
  es: El trayecto está lleno con unos {{rate .rate}}, pues la tasa se estanca ahí y una cola corta se desborda{{if .resent}} ({{pct .resent}} reenviado){{end}}; espaciar los envíos o una cola mayor lo suaviza, y solo más capacidad lo hará mucho más rápido.
shared:
  en: The path was full, with {{ms .queue}} of queue, while this test got a changing share of {{rate .rate}} out of {{rate .capacity}}; look for other traffic at that hour.
  es: El trayecto estaba lleno, con {{ms .queue}} de cola, y esta prueba obtuvo una parte variable de {{rate .rate}} de {{rate .capacity}}; busque otro tráfico a esa hora.
receive:
  en: >-
    {{if .buffer}}The receive buffer on {{.host}} is {{size .buffer}}, for{{else}}{{.host}} offers{{end}} a window of {{size .window}}{{say "verdict.needs" .}};
    {{if .asked}}raise the profile's window, with net.core.rmem_max there, or leave it at auto{{else if .short}}autotuning stopped short of net.ipv4.tcp_rmem, so check net.ipv4.tcp_moderate_rcvbuf there and window scaling at both ends{{else}}raise net.ipv4.tcp_rmem there{{if .wanted}} to {{size .wanted}}{{end}}, or use more streams{{end}}.
  es: >-
    {{if .buffer}}El búfer de recepción de {{.host}} es de {{size .buffer}}, para{{else}}{{.host}} ofrece{{end}} una ventana de {{size .window}}{{say "verdict.needs" .}};
    {{if .asked}}aumente la ventana del perfil, y net.core.rmem_max allí, o déjela en auto{{else if .short}}el autoajuste no llegó a net.ipv4.tcp_rmem, así que revise net.ipv4.tcp_moderate_rcvbuf allí y el escalado de ventana en ambos extremos{{else}}aumente net.ipv4.tcp_rmem allí{{if .wanted}} a {{size .wanted}}{{end}}, o use más flujos{{end}}.
send:
  en: >-
    {{if .buffer}}The send buffer on {{.host}} is {{size .buffer}}{{else}}{{.host}} keeps only {{size .window}} a stream in flight, with window to spare and no loss, as a small send buffer does{{end}}{{say "verdict.needs" .}};
    {{if .asked}}raise the profile's window, with net.core.wmem_max there, or leave it at auto{{else}}raise net.ipv4.tcp_wmem there{{if .wanted}} to {{size .wanted}}{{end}}, or use more streams{{end}}.
  es: >-
    {{if .buffer}}El búfer de envío de {{.host}} es de {{size .buffer}}{{else}}{{.host}} solo mantiene {{size .window}} en vuelo por flujo, con ventana de sobra y sin pérdidas, como ocurre con un búfer de envío pequeño{{end}}{{say "verdict.needs" .}};
    {{if .asked}}aumente la ventana del perfil, y net.core.wmem_max allí, o déjela en auto{{else}}aumente net.ipv4.tcp_wmem allí{{if .wanted}} a {{size .wanted}}{{end}}, o use más flujos{{end}}.
needs:
  en: "{{if .waited}}, and the sender waited on it {{pct .waited}} of the time{{end}}{{if .need}}; this path needs {{size .need}} in flight{{if gt .streams 1.0}} over {{number .streams}} streams{{end}}{{end}}"
  es: "{{if .waited}}, y el emisor esperó por ello el {{pct .waited}} del tiempo{{end}}{{if .need}}; este trayecto necesita {{size .need}} en vuelo{{if gt .streams 1.0}} entre {{number .streams}} flujos{{end}}{{end}}"
loss:
  en: Packets are lost on a path that is not full ({{pct .loss}} sent again), which holds TCP to {{rate .rate}}; look for interface errors or a tiny switch buffer along the route{{if not .bbr}}, and meanwhile try congestion bbr{{end}}.
  es: Se pierden paquetes en un trayecto que no está lleno ({{pct .loss}} reenviado), lo que limita TCP a {{rate .rate}}; busque errores de interfaz o un búfer de conmutador diminuto en la ruta{{if not .bbr}} y, mientras, pruebe congestion bbr{{end}}.
datagrams:
  en: "{{pct .loss}} of the datagrams are lost on a path that is not full; look for interface errors along the route, and for UDP receive buffer errors at its end."
  es: Se pierde el {{pct .loss}} de los datagramas en un trayecto que no está lleno; busque errores de interfaz en la ruta y errores del búfer de recepción UDP en su extremo.
cpu:
  en: >-
    iperf3 on {{.host}} ran {{pct .running}} of the time{{if .waiting}} and waited for a core {{pct .waiting}}{{end}}{{if .core}}, with the busiest core at {{pct .core}}{{end}}, so that host sets the {{rate .rate}} and the network does not;
    {{if .crowded}}free a core there, or lift its CPU limit{{else}}use a larger MTU, offloads, or more streams with iperf3 3.16 or later{{end}}.
  es: >-
    iperf3 en {{.host}} se ejecutó el {{pct .running}} del tiempo{{if .waiting}} y esperó un núcleo el {{pct .waiting}}{{end}}{{if .core}}, con el núcleo más ocupado al {{pct .core}}{{end}}, así que los {{rate .rate}} los fija ese equipo y no la red;
    {{if .crowded}}libere un núcleo allí o quite su límite de CPU{{else}}use una MTU mayor, descargas a la tarjeta o más flujos con iperf3 3.16 o posterior{{end}}.
not_reading:
  en: "{{.host}} did not read the data as fast as it came, and kept closing its window, which holds the test to {{rate .rate}}; look for CPU load or a CPU limit there."
  es: "{{.host}} no leyó los datos tan rápido como llegaban y cerró su ventana una y otra vez, lo que limita la prueba a {{rate .rate}}; busque carga o un límite de CPU allí."
not_sending:
  en: "{{.host}} kept falling silent for longer than a round trip, with window to spare, which holds the test to {{rate .rate}}; look for CPU load or a CPU limit there."
  es: "{{.host}} calló una y otra vez durante más de una ida y vuelta, con ventana de sobra, lo que limita la prueba a {{rate .rate}}; busque carga o un límite de CPU allí."
paging:
  en: "{{.host}} stopped reading while one of its disks was saturated, which holds the test to {{rate .rate}}; look for swapping or heavy disk work there."
  es: "{{.host}} dejó de leer mientras uno de sus discos estaba saturado, lo que limita la prueba a {{rate .rate}}; busque uso de swap o trabajo intenso de disco allí."
above_capacity:
  en: The test reached {{rate .rate}}, more than the stated {{rate .capacity}}, and the evidence does not show its limit; correct the path's capacity.
  es: La prueba alcanzó {{rate .rate}}, más que los {{rate .capacity}} declarados, y los datos no muestran su límite; corrija la capacidad del trayecto.
no_capacity:
  en: The evidence does not show what held this test to {{rate .rate}}; state the path's capacity.
  es: Los datos no muestran qué limitó esta prueba a {{rate .rate}}; declare la capacidad del trayecto.
no_sender:
  en: The evidence does not show what held this test to {{rate .rate}} of {{rate .capacity}}; test with an agent on the sender, whose kernel knows.
  es: Los datos no muestran qué limitó esta prueba a {{rate .rate}} de {{rate .capacity}}; pruebe con un agente en el emisor, cuyo kernel lo sabe.
unknown:
  en: The evidence does not show what held this test to {{rate .rate}} of {{rate .capacity}}; try a longer test, or more streams.
  es: Los datos no muestran qué limitó esta prueba a {{rate .rate}} de {{rate .capacity}}; intente una prueba más larga o con más flujos.
