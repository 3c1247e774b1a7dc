package panel

func directions() Dashboard {
	return Dashboard{ID: "directions", Title: Text{"Directions", "Sentidos"}, Scope: OfPath, Range: 7 * day, Rows: []Row{
		across(10, throughput(), oneWayDelay(), oneWayLoss()),
		across(8, jitter(), reordering(), duplication()),
		across(5, pathMTU()),
	}}
}

func throughput() Panel {
	return Panel{
		ID: "throughput", Kind: Lines, Scope: OfPath, Unit: Rate,
		Title: Text{"Throughput", "Caudal"},
		Description: Text{
			"Is one direction slower than the other? Each dot is a routine test, or the median of those close together. A failed test leaves a gap, never a zero.",
			"¿Es un sentido más lento que el otro? Cada punto es una prueba de rutina, o la mediana de las cercanas. Una prueba fallida deja un hueco, nunca un cero.",
		},
		Queries: ofTests("bps"),
	}
}

func oneWay(id, field string, unit Unit, title, description Text) Panel {
	return Panel{
		ID: id, Kind: Lines, Scope: OfPath, Unit: unit, Title: title, Description: description,
		Queries: bothWays(Dots, `SELECT mean("`+field+`") AS "value" FROM "one_way" WHERE $way AND `+routine+` AND "loaded" = false`+sparse),
	}
}

func oneWayDelay() Panel {
	return oneWay("one-way-delay", "delay_median_ms", Milliseconds, Text{"One-way delay", "Retardo en un sentido"}, Text{
		"Which direction queues? The one whose idle delay rises. The level includes the offset between the clocks, and is withheld when they disagree. It needs an agent at both ends.",
		"¿En qué sentido hay colas? En aquel cuyo retardo en reposo sube. El nivel incluye el desfase entre los relojes, y se omite cuando discrepan. Requiere un agente en cada extremo.",
	})
}

func oneWayLoss() Panel {
	return oneWay("one-way-loss", "loss_pct", Percent, Text{"One-way loss", "Pérdida en un sentido"}, Text{
		"Which direction loses packets? Ping cannot tell. Loss in one colour only points at a fault or a full link on that way.",
		"¿Qué sentido pierde paquetes? El ping no lo distingue. La pérdida en un solo color señala una avería o un enlace lleno en ese sentido.",
	})
}

func jitter() Panel {
	return oneWay("jitter", "jitter_ms", Milliseconds, Text{"Jitter", "Variación del retardo"}, Text{
		"How much does delay change from one packet to the next? It rises with competing traffic, and does not depend on the clocks.",
		"¿Cuánto cambia el retardo de un paquete al siguiente? Sube con el tráfico que compite, y no depende de los relojes.",
	})
}

func reordering() Panel {
	return oneWay("reordering", "reorder_pct", Percent, Text{"Reordering", "Reordenamiento"}, Text{
		"Do packets overtake each other? Anything above zero suggests balancing packet by packet, which TCP can take for loss.",
		"¿Se adelantan unos paquetes a otros? Un valor mayor que cero sugiere balanceo paquete a paquete, que TCP puede tomar por pérdida.",
	})
}

func duplication() Panel {
	return oneWay("duplication", "duplicate_pct", Percent, Text{"Duplication", "Duplicación"}, Text{
		"Do packets arrive twice? Anything above zero suggests a loop or a faulty link bundle.",
		"¿Llegan paquetes dos veces? Un valor mayor que cero sugiere un bucle o un agregado de enlaces defectuoso.",
	})
}

func pathMTU() Panel {
	return Panel{
		ID: "path-mtu", Kind: Table, Scope: OfPath,
		Title: Text{"Path MTU", "MTU del trayecto"},
		Description: Text{
			"Do full-size packets get through? The period's last search in each direction. In a black hole larger packets vanish with no error, and transfers hang.",
			"¿Pasan los paquetes de tamaño completo? La última búsqueda del periodo en cada sentido. En un agujero negro los paquetes mayores desaparecen sin error, y las transferencias se cuelgan.",
		},
		Queries: only(`SELECT "mtu_bytes", "local_mtu_bytes", "black_hole", "hop" FROM "path_mtu" WHERE $both AND "ok" = 1 AND $timeFilter GROUP BY "src", "dst"` + newest),
		Columns: []Column{
			when(), from(), to(), figure("mtu_bytes", Number, "Path MTU", "MTU del trayecto"), figure("local_mtu_bytes", Number, "Interface MTU", "MTU de la interfaz"),
			words("black_hole", "Black hole", "Agujero negro"), words("hop", "Last hop that larger ones reach", "Último salto al que llegan los mayores"),
		},
		Order: Order{By: "src"},
	}
}
