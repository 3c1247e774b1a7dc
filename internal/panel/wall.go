package panel

import "longhaul/internal/row"

func wall() Dashboard {
	return Dashboard{ID: "noc", Title: Text{"NOC wall", "Panel del NOC"}, Scope: OfSite, Range: day, Rows: []Row{
		across(11, grid()),
		across(7, openIncidents()),
		across(10, worstPaths()),
		across(6, silentNodes()),
		across(11, pathSummary()),
	}}
}

func health() Column {
	return Column{Name: "health", Title: Text{"State", "Estado"}, Unit: Number, Levels: []Level{
		{float64(row.Healthy), Good, Text{"ok", "bien"}},
		{float64(row.Unknown), Grey, Text{"no data", "sin datos"}},
		{float64(row.Degraded), Warning, Text{"degraded", "degradado"}},
		{float64(row.Unhealthy), Bad, Text{"down", "caído"}},
	}}
}

func states(fields, where string) []Query {
	return only(`SELECT ` + fields + ` FROM "current"."path_state" WHERE ` + where + present + ` GROUP BY "src", "dst", "family"` + newest)
}

const stateFields = `"health", "rank", "bps", "limit", "rtt_ms", "loss_pct", ` + sentence

func stateColumns() []Column {
	return []Column{from(), to(), family(), health(), rate(), limit(), roundTrip(), lossShare(), words(SentenceColumn, "Why", "Por qué")}
}

func noState() Text {
	return Text{"No present state: the hub is not running, or has no such path.", "No hay estado actual: el hub está detenido, o no tiene ese trayecto."}
}

func grid() Panel {
	return Panel{
		ID: "grid", Kind: Matrix, Scope: OfSite, Current: true,
		Title: Text{"Every direction now", "Cada sentido, ahora"},
		Empty: noState(),
		Description: Text{
			"Is anything wrong? Rows send and columns receive. Red answers no ping; yellow has an open incident, loss, a failed test or a missed objective; grey has no fresh data. A cell shows the worse of IPv4 and IPv6.",
			"¿Algo va mal? Las filas envían y las columnas reciben. Rojo no responde al ping; amarillo tiene un incidente abierto, pérdida, una prueba fallida o un objetivo incumplido; gris no tiene datos recientes. Cada celda muestra el peor entre IPv4 e IPv6.",
		},
		Queries: states(`"health"`, "$paths"),
		Columns: []Column{from(), to(), health()},
	}
}

func openIncidents() Panel {
	return Panel{
		ID: "open-incidents", Kind: Table, Scope: OfSite, Current: true,
		Title: Text{"Open incidents", "Incidentes abiertos"},
		Empty: Text{"No incident is recorded as open.", "No consta ningún incidente abierto."},
		Description: Text{
			"What needs someone now? One line for each incident of the whole site, the newest first. Paths that suffer together are one incident.",
			"¿Qué necesita atención ahora? Una línea por cada incidente de todo el sitio, el más reciente primero. Los trayectos afectados a la vez forman un solo incidente.",
		},
		Queries: only(`SELECT "src", "dst", "family", "node", "trouble", ` + sentence + ` FROM "derived"."incident_state" WHERE "open" = true AND "lead" = true`),
		Columns: []Column{
			figure(TimeColumn, Moment, "Since", "Desde"), from(), to(), family(), nodeName(),
			words("trouble", "Trouble", "Problema"), words(SentenceColumn, "What", "Qué"),
		},
		Order: Order{By: TimeColumn, Descending: true},
	}
}

func worstPaths() Panel {
	return Panel{
		ID: "worst-paths", Kind: Table, Scope: OfSite, Current: true,
		Title: Text{"Worst directions now", "Los peores sentidos, ahora"},
		Empty: noState(),
		Description: Text{
			"Where should I look first? The ten worst directions: by state, then by loss and by how far the latest test fell short of capacity. Stale figures are left out.",
			"¿Dónde mirar primero? Los diez peores sentidos: por estado, luego por pérdida y por la distancia entre la última prueba y la capacidad. Las cifras antiguas se omiten.",
		},
		Queries: states(stateFields, "$paths"),
		Columns: stateColumns(),
		Order:   Order{By: "rank", Descending: true, Limit: 10},
	}
}

func silentNodes() Panel {
	state := health()
	state.Levels = []Level{{float64(row.Unknown), Grey, Text{"silent", "en silencio"}}}
	return Panel{
		ID: "silent-nodes", Kind: Table, Scope: OfSite, Current: true,
		Title: Text{"Silent nodes", "Nodos en silencio"},
		Empty: Text{"No node is recorded as silent.", "No consta ningún nodo en silencio."},
		Description: Text{
			"Has a node stopped reporting? It is listed after three ticks and a minute with no row, or if it has never sent one. The paths whose probes it starts are grey, because nothing is known of them.",
			"¿Algún nodo dejó de informar? Aparece tras tres ciclos y un minuto sin filas, o si nunca ha enviado una. Los trayectos cuyas sondas inicia quedan en gris, porque no se sabe nada de ellos.",
		},
		Queries: only(`SELECT "node", "health", "heard_ms" FROM (SELECT last("health") AS "health", last("heard_ms") AS "heard_ms" FROM "current"."node_state" WHERE $nodes` +
			present + ` GROUP BY "node") WHERE "health" > 0`),
		Columns: []Column{nodeName(), state, figure("heard_ms", Moment, "Last heard", "Última señal")},
		Order:   Order{By: "node"},
	}
}

func pathSummary() Panel {
	return Panel{
		ID: "path-summary", Kind: Table, Scope: OfSite,
		Title: Text{"Every direction over the period", "Cada sentido durante el periodo"},
		Description: Text{
			"How did each direction do? Means of the routine TCP tests of all profiles, and of idle pings, over the whole hours that begin in the period, or the whole days of a long one. Outage is the share of pings in bursts that got no answer at all, and is not counted as loss. Pings are listed from the node that sends them.",
			"¿Cómo le fue a cada sentido? Medias de las pruebas TCP de rutina de todos los perfiles, y de los pings en reposo, en las horas completas que empiezan en el periodo, o los días completos si es largo. El corte es la parte de los pings en ráfagas sin respuesta alguna, y no cuenta como pérdida. Los pings figuran desde el nodo que los envía.",
		},
		Queries: ofEveryDirection(`sum("bps_sum") / sum("tests") AS "bps", sum("rtt_median_sum_ms") / sum("bursts") AS "rtt_ms", ` +
			`100 * (sum("lost") - sum("lost_down")) / (sum("sent") - sum("lost_down")) AS "loss_pct", 100 * sum("lost_down") / sum("sent") AS "outage_pct"`),
		Columns: []Column{from(), to(), family(), rate(), roundTrip(), lossShare(), figure("outage_pct", Percent, "Outage", "Corte")},
		Order:   Order{By: "src"},
	}
}
