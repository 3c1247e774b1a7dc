package panel

import "time"

func monitor() Dashboard {
	return Dashboard{ID: "monitor", Title: Text{"The monitor itself", "El propio monitor"}, Scope: OfSite, Range: 7 * day, Rows: []Row{
		across(9, coverage(), leastMeasured()),
		across(9, failuresOverTime(), failures()),
		across(9, testTraffic(), budget()),
		across(7, buffers(), silentNodes()),
	}}
}

func coverage() Panel {
	return Panel{
		ID: "coverage", Kind: Lines, Scope: OfSite, Unit: Number, Step: time.Hour,
		Title: Text{"Paths measured", "Trayectos medidos"},
		Description: Text{
			"Was everything measured? The whole site's paths with scheduled pings in each finished hour; one that was pinged for half of it counts as a half. A dip or a gap is a silent node. A path that is down still counts as measured.",
			"¿Se midió todo? Los trayectos de todo el sitio con pings programados en cada hora terminada; uno que se midió media hora cuenta como medio. Una caída o un hueco es un nodo en silencio. Un trayecto caído cuenta como medido.",
		},
		Queries: []Query{{
			Text: `SELECT mean("paths_measured") AS "value" FROM "derived"."site_hour" WHERE $timeFilter AND time <= $end - 1h GROUP BY time($__interval) fill(null)`,
			Name: Text{"paths", "trayectos"}, Colour: Plain,
		}},
	}
}

func leastMeasured() Panel {
	return Panel{
		ID: "least-measured", Kind: Table, Scope: OfSite,
		Title: Text{"Time measured", "Tiempo medido"},
		Description: Text{
			"Which paths have gaps? The time that scheduled pings cover, the least first. A path that was never measured is absent here, and grey on the wall.",
			"¿Qué trayectos tienen huecos? El tiempo que cubren los pings programados, el menor primero. Un trayecto nunca medido falta aquí, y está en gris en el panel del NOC.",
		},
		Queries: ofEveryDirection(`sum("measured_s") AS "measured_s"`),
		Columns: []Column{from(), to(), family(), figure("measured_s", Seconds, "Measured", "Medido")},
		Order:   Order{By: "measured_s"},
	}
}

func failuresOverTime() Panel {
	return Panel{
		ID: "failures", Kind: Lines, Scope: OfSite, Unit: Number, Step: time.Hour,
		Title: Text{"Failures by reason", "Fallos por motivo"},
		Description: Text{
			"When did attempts give no figure? Attempts in each step of time. Only unreachable speaks of the network: busy and paused are turns that were skipped, and tool_failed is a fault of the node.",
			"¿Cuándo no dieron cifra los intentos? Intentos en cada intervalo. Solo unreachable habla de la red: busy y paused son turnos omitidos, y tool_failed es un fallo del nodo.",
		},
		Queries: []Query{{
			Text: `SELECT sum("attempts") AS "value" FROM "derived"."failure_hour" WHERE $nodes` + bucketsBy("reason"),
			Name: Text{EN: "[[tag_reason]]"}, Style: Dots,
		}},
	}
}

func failures() Panel {
	return Panel{
		ID: "failures-by-node", Kind: Table, Scope: OfSite,
		Title: Text{"Failures by node", "Fallos por nodo"},
		Description: Text{
			"Which probe fails, where and why? The period's fifty commonest cases. The raw row's detail field gives the remedy.",
			"¿Qué sonda falla, dónde y por qué? Los cincuenta casos más comunes del periodo. El campo detail de la fila original da el remedio.",
		},
		Queries: only(`SELECT sum("attempts") AS "attempts" FROM "derived"."failure_hour" WHERE $nodes AND $timeFilter GROUP BY "node", "probe", "reason"`),
		Columns: []Column{nodeName(), words("probe", "Probe", "Sonda"), words("reason", "Reason", "Motivo"), figure("attempts", Number, "Attempts", "Intentos")},
		Order:   Order{By: "attempts", Descending: true, Limit: 50},
	}
}

func testTraffic() Panel {
	return Panel{
		ID: "test-traffic", Kind: Lines, Scope: OfSite, Unit: Bytes, Step: time.Hour,
		Title: Text{"Test traffic", "Tráfico de pruebas"},
		Description: Text{
			"How much do we load the network ourselves? What all of the site's tests sent in each step of time. Peaks are sweeps.",
			"¿Cuánto cargamos la red nosotros mismos? Lo que enviaron todas las pruebas del sitio en cada intervalo. Los picos son barridos.",
		},
		Queries: []Query{{
			Text: `SELECT sum("link_bytes") AS "value" FROM "derived"."site_hour" WHERE $timeFilter GROUP BY time($__interval) fill(null)`,
			Name: Text{"sent", "enviado"}, Colour: Plain, Style: Bars,
		}},
	}
}

func budget() Panel {
	used := figure("budget_pct", Percent, "Of its budget", "De su presupuesto")
	used.Levels = []Level{{From: 0, Colour: Plain}, {From: 80, Colour: Warning}, {From: 100, Colour: Bad}}
	return Panel{
		ID: "budget", Kind: Table, Scope: OfSite, Current: true,
		Title: Text{"Budget, last 24 hours", "Presupuesto, últimas 24 horas"},
		Description: Text{
			"Is a path near its daily budget of test traffic? Both directions together. Once a local day's budget is spent, sweeps and follow-up tests wait.",
			"¿Algún trayecto se acerca a su presupuesto diario de tráfico de pruebas? Ambos sentidos juntos. Agotado el de un día local, los barridos y las pruebas de seguimiento esperan.",
		},
		Queries: only(`SELECT sum("link_bytes") AS "link_bytes", sum("budget_pct") AS "budget_pct" FROM "derived"."path_hour" ` +
			`WHERE $paths AND time > $end - 24h AND time <= $end GROUP BY "src", "dst", "family"`),
		Columns: []Column{from(), to(), family(), figure("link_bytes", Bytes, "Sent", "Enviado"), used},
		Order:   Order{By: "budget_pct", Descending: true},
	}
}

func buffers() Panel {
	return Panel{
		ID: "buffers", Kind: Table, Scope: OfSite,
		Title: Text{"Buffers", "Búferes"},
		Description: Text{
			"Are rows waiting on a node, or lost? Each node's last word in the period, and when it was. A few dozen waiting is normal. Rejected and lost rows are counted since its Telegraf started.",
			"¿Hay filas en espera en un nodo, o perdidas? El último dato de cada nodo en el periodo, y su momento. Unas decenas en espera es normal. Las rechazadas y perdidas se cuentan desde que arrancó su Telegraf.",
		},
		Queries: only(`SELECT "buffer_size", "metrics_rejected", "metrics_dropped" FROM "buffer" WHERE $nodes AND $timeFilter GROUP BY "node"` + newest),
		Columns: []Column{
			nodeName(), when(), figure("buffer_size", Number, "Waiting", "En espera"),
			figure("metrics_rejected", Number, "Rejected", "Rechazadas"), figure("metrics_dropped", Number, "Lost", "Perdidas"),
		},
		Order: Order{By: "buffer_size", Descending: true},
	}
}
