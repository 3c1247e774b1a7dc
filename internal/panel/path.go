package panel

func pathPanels() []Panel { return []Panel{throughput(), latency()} }

func throughput() Panel {
	return Panel{
		ID: "throughput", Kind: Lines, Scope: OfPath, Unit: Rate,
		Title: Text{"Throughput, both directions", "Caudal en ambos sentidos"},
		Description: Text{
			"Is one direction slower than the other? Each dot is a routine test, or the median of those close together. A failed test leaves a gap, never a zero.",
			"¿Es un sentido más lento que el otro? Cada punto es una prueba de rutina, o la mediana de las cercanas. Una prueba fallida deja un hueco, nunca un cero.",
		},
		Queries: bothWays(Dots, `SELECT median("bps") AS "value" FROM "throughput" WHERE $way AND $profile AND `+routine+` AND $timeFilter GROUP BY time($__interval) fill(none)`),
	}
}

func latency() Panel {
	pings := func(selection string) string {
		return `SELECT ` + selection + ` FROM "latency" WHERE $both AND ` + routine + ` AND "loaded" = false AND $timeFilter GROUP BY time($__interval) fill(null)`
	}
	return Panel{
		ID: "latency", Kind: Lines, Scope: OfPath, Unit: Milliseconds,
		Title: Text{"Round-trip time", "Tiempo de ida y vuelta"},
		Description: Text{
			"Is the path queuing, or has it become longer? Smoke above the line is queuing; a step in the floor is a new route.",
			"¿Hay colas en la ruta, o se ha alargado? El humo sobre la línea indica colas; un escalón en el piso, una ruta nueva.",
		},
		Queries: []Query{
			{Text: pings(`min("rtt_min_ms") AS "low", max("rtt_max_ms") AS "high"`), Name: Text{"all pings", "todos los pings"}, Colour: Plain, Style: Band},
			{Text: pings(`mean("rtt_median_ms") AS "value"`), Name: Text{"median", "mediana"}, Colour: Plain},
		},
	}
}
