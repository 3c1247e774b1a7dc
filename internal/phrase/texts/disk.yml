moved:
  en: "{{if .scp}}scp{{else}}A plain transfer{{end}} moves a file at {{rate .bps}}"
  es: "{{if .scp}}scp{{else}}Una transferencia simple{{end}} mueve un archivo a {{rate .bps}}"
network:
  en: '{{say "disk.moved" .}}, and the network limits it: one stream carries {{rate .part_bps}} from memory to memory.'
  es: '{{say "disk.moved" .}} y lo limita la red: un flujo lleva {{rate .part_bps}} de memoria a memoria.'
source_disk:
  en: '{{say "disk.moved" .}}, and the disk of {{.src}} limits it: it reads at {{rate .part_bps}}. Tuning the network will not help.'
  es: '{{say "disk.moved" .}} y lo limita el disco de {{.src}}: lee a {{rate .part_bps}}. Ajustar la red no ayudará.'
destination_disk:
  en: '{{say "disk.moved" .}}, and the disk of {{.dst}} limits it: it writes at {{rate .part_bps}}. Tuning the network will not help.'
  es: '{{say "disk.moved" .}} y lo limita el disco de {{.dst}}: escribe a {{rate .part_bps}}. Ajustar la red no ayudará.'
application:
  en: '{{say "disk.moved" .}}, and is itself the limit: the same disks and network carry {{rate .part_bps}} without it. Use a tool made for long paths.'
  es: '{{say "disk.moved" .}} y es él mismo el límite: los mismos discos y la misma red llevan {{rate .part_bps}} sin él. Use una herramienta hecha para trayectos largos.'
unknown:
  en: '{{say "disk.moved" .}}, well below the {{rate .part_bps}} of its slowest part alone. Look for a CPU or a bus that disk and network share.'
  es: '{{say "disk.moved" .}}, muy por debajo de los {{rate .part_bps}} de su parte más lenta por sí sola. Busque una CPU o un bus que compartan el disco y la red.'
incomplete:
  en: '{{say "disk.moved" .}}. What limits it is unknown, because another stage failed.'
  es: '{{say "disk.moved" .}}. No se sabe qué lo limita, porque falló otra etapa.'
unsteady:
  en: '{{say "disk.moved" .}}, well above the {{rate .part_bps}} of its slowest part alone. The rates changed between stages, so what limits it is unknown.'
  es: '{{say "disk.moved" .}}, muy por encima de los {{rate .part_bps}} de su parte más lenta por sí sola. Las tasas cambiaron entre etapas, así que no se sabe qué lo limita.'
