and:
  en: and
  es: "y"
rejected:
  en: "The edited site file was not accepted, and the last good one stays in force: {{.problem}}"
  es: "El archivo del sitio editado no se aceptó y sigue vigente el último válido: {{.problem}}"
accepted:
  en: An edit to the site file is now in force.
  es: Entró en vigor un cambio en el archivo del sitio.
