package panel

func path() Dashboard {
	return Dashboard{ID: "path", Title: Text{"Path", "Trayecto"}, Scope: OfPath, Range: day, Rows: []Row{
		across(4, pathNow()),
		across(5, verdicts()),
		across(8, againstNormal(out()), againstNormal(back())),
		across(8, latency(), loss()),
		across(8, changes()),
	}}
}

func pathNow() Panel {
	return Panel{
		ID: "path-now", Kind: Table, Scope: OfPath, Current: true,
		Title: Text{"Now", "Ahora"},
		Empty: noState(),
		Description: Text{
			"Is this path well? Each direction's state, its reason and its fresh figures, the worst first.",
			"¿Está bien este trayecto? El estado de cada sentido, su motivo y sus cifras recientes, el peor primero.",
		},
		Queries: states(stateFields, "$pair"),
		Columns: stateColumns(),
		Order:   Order{By: "rank", Descending: true},
	}
}

func verdicts() Panel {
	return Panel{
		ID: "verdicts", Kind: Table, Scope: OfPath,
		Title: Text{"What holds it back", "Qué lo limita"},
		Description: Text{
			"Why is it no faster, and what would help? The verdict and remedy of each direction's last successful routine test in the period.",
			"¿Por qué no es más rápido, y qué ayudaría? El veredicto y el remedio de la última prueba de rutina lograda de cada sentido en el periodo.",
		},
		Queries: only(`SELECT "bps", "limit", ` + sentence + ` FROM "throughput" WHERE $both AND $profile AND ` + routine +
			` AND "ok" = 1 AND $timeFilter GROUP BY "src", "dst"` + newest),
		Columns: []Column{when(), from(), to(), rate(), limit(), words(SentenceColumn, "Evidence and remedy", "Evidencia y remedio")},
		Order:   Order{By: "src"},
	}
}

func againstNormal(w way) Panel {
	normal := func(field string) string {
		return `SELECT mean("` + field + `") AS "value" FROM "derived"."normal" WHERE ` + w.where + ` AND "metric" = 'bps' AND $profile` + sparse
	}
	return Panel{
		ID: "normal-" + w.id, Kind: Lines, Scope: OfPath, Unit: Rate,
		Title: w.title("Throughput against normal", "Caudal frente a lo normal"),
		Description: Text{
			"Is it slower than it usually is at this hour, on this kind of day? Dots are routine tests. One below the lower dashed line is abnormal. Until there is enough history, that line is the path's objective, if it has one.",
			"¿Va más lento de lo habitual a esta hora y en este tipo de día? Los puntos son pruebas de rutina. Uno bajo la línea discontinua inferior es anormal. Mientras falte historial, esa línea es el objetivo del trayecto, si lo tiene.",
		},
		Queries: []Query{
			{Text: normal("expected"), Name: Text{"normal", "normal"}, Colour: Plain, Style: Dashed},
			{Text: normal("bound"), Name: Text{"abnormal below", "anormal por debajo"}, Colour: Bad, Style: Dashed},
			{
				Text: `SELECT median("bps") AS "value" FROM "throughput" WHERE ` + w.where + ` AND $profile AND ` + routine + sparse,
				Name: Text{"tests", "pruebas"}, Colour: w.colour, Style: Dots,
			},
		},
	}
}

// idlePings asks the raw bursts, or their hourly sums, which give the same answer.
func idlePings(raw, hourly string, name Text, style Style) Query {
	return Query{
		Text: `SELECT ` + raw + ` FROM "latency" WHERE $both AND ` + routine + ` AND "loaded" = false` + buckets,
		Long: `SELECT ` + hourly + ` FROM "derived"."path_hour" WHERE $both` + buckets,
		Name: name, Colour: Plain, Style: style,
	}
}

func latency() Panel {
	const extremes = `min("rtt_min_ms") AS "low", max("rtt_max_ms") AS "high"`
	return Panel{
		ID: "latency", Kind: Lines, Scope: OfPath, Unit: Milliseconds,
		Title: Text{"Round trip", "Ida y vuelta"},
		Description: Text{
			"Is the path queuing, or has it become longer? The light smoke spans every idle ping. The dark smoke and the line are the means of the bursts' quartiles and medians. Smoke above the line is queuing; a step in the floor is a new route. Pings during our own tests are left out.",
			"¿Hay colas en el trayecto, o se ha alargado? El humo claro abarca todos los pings en reposo. El humo oscuro y la línea son las medias de los cuartiles y medianas de las ráfagas. El humo sobre la línea indica colas; un escalón en el piso, una ruta nueva. Se omiten los pings durante nuestras pruebas.",
		},
		Queries: []Query{
			idlePings(extremes, extremes, Text{"all pings", "todos los pings"}, Band),
			idlePings(`mean("rtt_p25_ms") AS "low", mean("rtt_p75_ms") AS "high"`,
				`sum("rtt_p25_sum_ms") / sum("bursts") AS "low", sum("rtt_p75_sum_ms") / sum("bursts") AS "high"`, Text{"middle half", "mitad central"}, Band),
			idlePings(`mean("rtt_median_ms") AS "value"`, `sum("rtt_median_sum_ms") / sum("bursts") AS "value"`, Text{"median", "mediana"}, Line),
		},
	}
}

func loss() Panel {
	return Panel{
		ID: "loss", Kind: Lines, Scope: OfPath, Unit: Percent,
		Title: Text{"Ping loss", "Pérdida de pings"},
		Description: Text{
			"Are packets lost while the path is idle? 100 % is an outage; a gap is time that was not measured. On a long path even 0.1 % holds TCP back.",
			"¿Se pierden paquetes con el trayecto en reposo? El 100 % es un corte; un hueco es tiempo sin medir. En un trayecto largo, incluso un 0.1 % frena a TCP.",
		},
		Queries: []Query{idlePings(`100 * (sum("sent") - sum("received")) / sum("sent") AS "value"`,
			`100 * sum("lost") / sum("sent") AS "value"`, Text{"lost", "perdidos"}, Line)},
	}
}

// ConcernsPath picks the events of a path, of its ends and of the whole site.
const ConcernsPath = `($pair OR $ends OR ("src" = '' AND "node" = ''))`

func events(where string) []Query {
	return only(`SELECT "kind", "src", "dst", "node", ` + sentence + ` FROM "event" WHERE ` + where + ` AND $timeFilter ORDER BY time DESC LIMIT 100`)
}

func noEvents() Text { return Text{"No event in this period.", "Ningún evento en este periodo."} }

func changes() Panel {
	return Panel{
		ID: "changes", Kind: Table, Scope: OfPath,
		Title: Text{"What changed", "Qué cambió"},
		Empty: noEvents(),
		Description: Text{
			"What happened near the time that it got slow? The last hundred events of this path, of its two hosts and of the whole site: routes, tuning, shifts, incidents and notes.",
			"¿Qué pasó cerca del momento en que se volvió lento? Los últimos cien eventos de este trayecto, de sus dos equipos y de todo el sitio: rutas, ajustes, cambios de nivel, incidentes y notas.",
		},
		Queries: events(ConcernsPath),
		Columns: []Column{when(), words("kind", "Kind", "Tipo"), from(), to(), nodeName(), words(SentenceColumn, "What", "Qué")},
	}
}
