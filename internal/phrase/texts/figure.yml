months:
  en: Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec
  es: ene feb mar abr may jun jul ago sep oct nov dic
synthetic:
  en: "Synthetic data: made up from known parameters, not measured"
  es: "Datos sintéticos: generados con parámetros conocidos, no medidos"
stamp: {en: synthetic data, es: datos sintéticos}
no_data: {en: No data in this range., es: No hay datos en este intervalo.}
missing: {en: no data, es: sin datos}
stale: {en: no data since, es: sin datos desde entonces}
workday: {en: workday, es: día laborable}
weekend: {en: weekend, es: fin de semana}
holiday: {en: holiday, es: día festivo}
event_route_change: {en: route change, es: cambio de ruta}
event_route_finding: {en: route finding, es: hallazgo de ruta}
event_tuning_change: {en: tuning change, es: cambio de ajustes}
event_shift: {en: level shift, es: cambio de nivel}
event_incident: {en: incident, es: incidente}
event_note: {en: note, es: nota}
event_maintenance: {en: maintenance, es: mantenimiento}
event_pause: {en: pause, es: pausa}
event_sweep: {en: sweep, es: barrido}
event_site_file: {en: site file, es: archivo del sitio}
