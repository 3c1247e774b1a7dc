joined:
  en: "{{.node}} has joined the hub."
  es: "{{.node}} se unió al hub."
revoked:
  en: "The certificate of {{.node}} is revoked."
  es: "Se revocó el certificado de {{.node}}."
moved:
  en: "The address of {{.node}} changed from {{.before}} to {{.after}}."
  es: "La dirección de {{.node}} cambió de {{.before}} a {{.after}}."
renamed:
  en: "{{.before}} is now named {{.node}}, and its history has moved with it."
  es: "{{.before}} ahora se llama {{.node}} y conserva su historial."
