updated: {en: "Drawn at {{.at}}, and kept fresh", es: "Dibujado el {{.at}}; se actualiza solo"}
path: {en: Path, es: Trayecto}
node: {en: Node, es: Nodo}
uplink: {en: Uplink, es: Enlace}
profile: {en: Profile, es: Perfil}
all_profiles: {en: all together, es: todos juntos}
reports: {en: Issued reports, es: Informes emitidos}
no_path: {en: The site file has no path. Add one under paths., es: El archivo del sitio no tiene trayectos. Añada uno en paths.}
no_node: {en: The site file has no node with an agent., es: El archivo del sitio no tiene nodos con agente.}
no_uplink: {en: The site file has no uplink. Add one under uplinks., es: El archivo del sitio no tiene enlaces. Añada uno en uplinks.}
