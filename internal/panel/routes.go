package panel

import "time"

func routes() Dashboard {
	return Dashboard{ID: "routes", Title: Text{"Routes", "Rutas"}, Scope: OfPath, Range: 7 * day, Rows: []Row{
		across(5, routeTimeline()),
		across(7, routeChanges()),
		across(12, hopTable(out()), hopTable(back())),
		across(12, hopGraph(out()), hopGraph(back())),
	}}
}

// MaxStates is the highest state of a Timeline.
const MaxStates = 32

func routeTimeline() Panel {
	return Panel{
		ID: "routes", Kind: Timeline, Scope: OfPath, Unit: Number, Step: 15 * time.Minute,
		Title: Text{"Route in use", "Ruta en uso"},
		Empty: Text{"No trace in this period.", "Ninguna traza en este periodo."},
		Description: Text{
			"When did the route change? Each direction numbers its routes, so a colour that comes back is a return to a known one. Equal-cost branches are one route. A gap was not traced.",
			"¿Cuándo cambió la ruta? Cada sentido numera sus rutas, así que un color que reaparece es la vuelta a una conocida. Las ramas de igual costo son una sola ruta. Un hueco no se trazó.",
		},
		Queries: bothWays(Line, `SELECT last("number") AS "value" FROM "derived"."route_state" WHERE $way`+buckets),
	}
}

func routeChanges() Panel {
	return Panel{
		ID: "route-changes", Kind: Table, Scope: OfPath, Empty: noEvents(),
		Title: Text{"Changes and their cost", "Cambios y su costo"},
		Description: Text{
			"Where did the routes part, and what did it cost? Confirmed changes with their figures before and after, and findings such as directions that cross different networks.",
			"¿Dónde se separaron las rutas, y qué costó? Los cambios confirmados con sus cifras de antes y después, y hallazgos como sentidos que cruzan redes distintas.",
		},
		Queries: events(`$both AND ("kind" = 'route_change' OR "kind" = 'route_finding')`),
		Columns: []Column{when(), from(), to(), words(SentenceColumn, "What", "Qué")},
	}
}

func ofPresentRoute(fields, measurement string, w way) string {
	return `SELECT ` + fields + ` FROM "derived"."` + measurement + `" WHERE ` + w.where + ` AND "current" = true`
}

func hopTable(w way) Panel {
	return Panel{
		ID: "hops-" + w.id, Kind: Table, Scope: OfPath, Current: true,
		Title: w.title("Last route seen", "Última ruta vista"),
		Empty: Text{"No trace. The way back needs an agent at the far end.", "Sin traza. La ruta de vuelta requiere un agente en el otro extremo."},
		Description: Text{
			"Where does loss or delay begin? Routers limit their answers, so loss at one hop matters only where the last column says that it carries on. Hops with one number are equal-cost branches.",
			"¿Dónde empieza la pérdida o el retardo? Los enrutadores limitan sus respuestas, así que la pérdida en un salto solo importa donde la última columna dice que continúa. Los saltos con igual número son ramas de igual costo.",
		},
		Queries: only(ofPresentRoute(`"ttl", "name", "address", "network", "rtt_ms", "loss_pct", "starts"`, "hop", w)),
		Columns: []Column{
			figure("ttl", Number, "Hop", "Salto"), words("name", "Name", "Nombre"), words("address", "Address", "Dirección"),
			words("network", "Network", "Red"), roundTrip(), lossShare(), words("starts", "Starts here", "Empieza aquí"),
		},
		Order: Order{By: "ttl"},
	}
}

func hopGraph(w way) Panel {
	return Panel{
		ID: "hop-graph-" + w.id, Kind: Graph, Scope: OfPath, Unit: Milliseconds, Current: true,
		Title: w.title("Hops", "Saltos"),
		Description: Text{
			"Where does the route branch? Each circle is a hop of the last route seen, with its round trip. A star did not answer.",
			"¿Dónde se ramifica la ruta? Cada círculo es un salto de la última ruta vista, con su ida y vuelta. Un asterisco no respondió.",
		},
		Queries: []Query{
			{Text: ofPresentRoute(`"id", "name" AS "title", "network" AS "subtitle", "rtt_ms" AS "mainstat"`, "hop", w), Name: Text{EN: "nodes"}},
			{Text: ofPresentRoute(`"id", "source", "target"`, "hop_edge", w), Name: Text{EN: "edges"}},
		},
	}
}
