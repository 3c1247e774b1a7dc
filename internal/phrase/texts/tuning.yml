changed:
  en: "Settings changed on {{.node}}: {{range $i, $c := .changes}}{{if $i}}; {{end}}{{$c.name}} from {{$c.old}} to {{$c.new}}{{end}}."
  es: "Cambió la configuración de {{.node}}: {{range $i, $c := .changes}}{{if $i}}; {{end}}{{$c.name}} de {{$c.old}} a {{$c.new}}{{end}}."
heading:
  en: Settings for {{.node}}, judged against its own paths. To apply them, save this file there as /etc/sysctl.d/90-longhaul.conf, or add its lines to the one that is there, and run sysctl --system.
  es: Configuración para {{.node}}, evaluada según sus propios trayectos. Para aplicarla, guarde allí este archivo como /etc/sysctl.d/90-longhaul.conf, o añada sus líneas al existente, y ejecute sysctl --system.
fault:
  en: Fault
  es: Falla
advice:
  en: Advice
  es: Consejo
ok:
  en: OK
  es: Correcto
suits:
  en: Nothing needs changing on {{.node}} for {{if eq (number .paths) "1"}}its path{{else}}its {{number .paths}} paths{{end}}.
  es: No hace falta cambiar nada en {{.node}} para {{if eq (number .paths) "1"}}su trayecto{{else}}sus {{number .paths}} trayectos{{end}}.
need:
  en: the path to {{.peer}} ({{if .assumed}}no capacity stated, so assuming {{end}}{{rate .rate}}, {{ms .rtt}}) holds {{size .bdp}}
  es: el trayecto a {{.peer}} ({{if .assumed}}sin capacidad declarada, se suponen {{end}}{{rate .rate}}, {{ms .rtt}}) contiene {{size .bdp}}
small_buffer:
  en: "{{.setting}} on {{.node}} stops at {{size .has}}, and {{say \"tuning.need\" .}}, so one stream cannot fill it; set it to {{.wanted}}."
  es: "{{.setting}} en {{.node}} llega a {{size .has}} y {{say \"tuning.need\" .}}, así que un flujo no puede llenarlo; fíjelo en {{.wanted}}."
tight_buffer:
  en: "{{.setting}} on {{.node}} stops at {{size .has}}, and {{say \"tuning.need\" .}}, which leaves little for overhead and recovery; set it to {{.wanted}}."
  es: "{{.setting}} en {{.node}} llega a {{size .has}} y {{say \"tuning.need\" .}}, lo que deja poco margen para sobrecarga y recuperación; fíjelo en {{.wanted}}."
fixed_buffer:
  en: "{{.setting}} on {{.node}} holds programs that set their own buffer to {{size .has}}, and {{say \"tuning.need\" .}}; set it to {{.wanted}}."
  es: "{{.setting}} en {{.node}} limita a {{size .has}} los programas que fijan su propio búfer y {{say \"tuning.need\" .}}; fíjelo en {{.wanted}}."
window:
  en: "{{.setting}} on {{.node}} is {{size .has}}, so the window of {{size .window}} in a profile of the path to {{.peer}} cannot be granted; set it to {{.wanted}}."
  es: "{{.setting}} en {{.node}} es {{size .has}}, así que no se puede conceder la ventana de {{size .window}} de un perfil del trayecto a {{.peer}}; fíjelo en {{.wanted}}."
sack:
  en: SACK is off on {{.node}}, so each lost packet costs a round trip to repair; set {{.setting}} to 1.
  es: SACK está desactivado en {{.node}}, así que reparar cada paquete perdido cuesta una ida y vuelta; fije {{.setting}} en 1.
timestamps:
  en: TCP timestamps are off on {{.node}}, which spoils RTT estimates and the guard against wrapped sequence numbers; set {{.setting}} to 1.
  es: Las marcas de tiempo de TCP están desactivadas en {{.node}}, lo que daña la estimación del RTT y la protección ante números de secuencia repetidos; fije {{.setting}} en 1.
scaling:
  en: Window scaling is off on {{.node}}, so no window can pass 64 KiB; set {{.setting}} to 1.
  es: El escalado de ventana está desactivado en {{.node}}, así que ninguna ventana supera 64 KiB; fije {{.setting}} en 1.
autotuning:
  en: Receive autotuning is off on {{.node}}, so buffers stay at their starting size; set {{.setting}} to 1.
  es: El autoajuste de recepción está desactivado en {{.node}}, así que los búferes no crecen; fije {{.setting}} en 1.
reno:
  en: "{{.node}} sends with Reno, which recovers slowly from loss on a long path; set {{.setting}} to cubic, or try bbr in a sweep."
  es: "{{.node}} envía con Reno, que se recupera despacio de las pérdidas en un trayecto largo; fije {{.setting}} en cubic, o pruebe bbr en un barrido."
metrics:
  en: "{{.node}} starts each connection from what the last one met, so one bad transfer can slow the next; set {{.setting}} to 1."
  es: "{{.node}} inicia cada conexión según lo que encontró la anterior, así que una mala transferencia puede frenar la siguiente; fije {{.setting}} en 1."
jumbo:
  en: "{{.node}} uses jumbo frames without MTU probing, so a hop that drops them silently stalls TCP; set {{.setting}} to 1."
  es: "{{.node}} usa tramas jumbo sin sondeo de MTU, así que un salto que las descarte en silencio detiene TCP; fije {{.setting}} en 1."
qdisc:
  en: "{{.node}} queues with {{.value}}, which sends in bursts that overflow small switch buffers; set {{.setting}} to fq. It applies once the interface is brought up again."
  es: "{{.node}} encola con {{.value}}, que envía ráfagas que desbordan búferes pequeños; fije {{.setting}} en fq. Se aplica al volver a activar la interfaz."
allowed:
  en: Profiles use {{list .missing}}, which an agent without privileges may not choose on {{.node}}; set {{.setting}} to {{.wanted}}, after loading any module that is missing.
  es: Los perfiles usan {{list .missing}}, que un agente sin privilegios no puede elegir en {{.node}}; fije {{.setting}} en {{.wanted}}, tras cargar los módulos que falten.
journal:
  en: The file system on {{.node}} journals all data, so it writes everything twice; mount it with data=ordered.
  es: El sistema de archivos de {{.node}} registra todos los datos en el diario, así que escribe todo dos veces; móntelo con data=ordered.
speed:
  en: "{{.nic}} on {{.node}} runs at {{rate .speed}}, below a path's capacity of {{rate .capacity}}; check the link, or name a faster interface for the node."
  es: "{{.nic}} en {{.node}} funciona a {{rate .speed}}, menos que la capacidad de {{rate .capacity}} de un trayecto; revise el enlace o indique una interfaz más rápida para el nodo."
offload:
  en: An offload is off on {{.node}}, which costs CPU for every packet; run ethtool -K {{.nic}} {{.offload}} on.
  es: Hay una descarga de trabajo desactivada en {{.node}}, lo que cuesta CPU por paquete; ejecute ethtool -K {{.nic}} {{.offload}} on.
ring:
  en: A NIC ring on {{.node}} holds only {{.value}} packets, so bursts may be dropped; run ethtool -G {{.nic}} {{.ring}} {{.wanted}}.
  es: Un anillo de la tarjeta de {{.node}} solo admite {{.value}} paquetes, así que puede perder ráfagas; ejecute ethtool -G {{.nic}} {{.ring}} {{.wanted}}.
governor:
  en: The CPU governor on {{.node}} is {{.value}}, which slows the core that a fast stream needs; run cpupower frequency-set -g performance.
  es: El gobernador de CPU de {{.node}} es {{.value}}, que frena el núcleo que necesita un flujo rápido; ejecute cpupower frequency-set -g performance.
irq:
  en: The interrupts of {{.nic}} on {{.node}} go to cores {{.value}}, not all on the NIC's own NUMA node; keep them to cores {{.wanted}}.
  es: Las interrupciones de {{.nic}} en {{.node}} van a los núcleos {{.value}}, no todos del nodo NUMA de la tarjeta; limítelas a los núcleos {{.wanted}}.
unanswered:
  en: The buffers of {{.node}} are not judged for {{number .count}} of its paths, among them to {{list .peers}}, whose round trip is not known; allow ping there.
  es: No se evalúan los búferes de {{.node}} para {{number .count}} de sus trayectos, entre ellos a {{list .peers}}, cuya ida y vuelta se desconoce; permita ping allí.
cleared:
  en: The finding on {{.setting}} no longer holds for {{.node}}.
  es: El hallazgo sobre {{.setting}} ya no se aplica a {{.node}}.
