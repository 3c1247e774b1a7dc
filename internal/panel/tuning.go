package panel

func tuning() Dashboard {
	return Dashboard{ID: "tuning", Title: Text{"Tuning", "Ajuste"}, Scope: OfPath, Range: 90 * day, Rows: []Row{
		across(6, recommendation()),
		across(8, sweepMatrix(out()), sweepMatrix(back())),
		across(9, knee(out()), knee(back())),
		across(9, profiles(out()), profiles(back())),
		across(10, sweepCells()),
		across(8, transferStages()),
	}}
}

func notSwept() Text {
	return Text{"No sweep in this period. Start one with longhaul sweep run.", "Ningún barrido en este periodo. Inicie uno con longhaul sweep run."}
}

func recommendation() Panel {
	return Panel{
		ID: "recommendation", Kind: Table, Scope: OfPath, Empty: notSwept(),
		Title: Text{"Recommendation", "Recomendación"},
		Description: Text{
			"Which profile should transfers use? The gentlest within 5 % of the fastest, from each direction's last result in the period. R² says how well the curve under the knee fits.",
			"¿Qué perfil deben usar las transferencias? El más suave a menos de un 5 % del más rápido, según el último resultado de cada sentido en el periodo. R² indica cuánto se ajusta la curva del codo.",
		},
		Queries: only(`SELECT "profile", "bps", "knee", "fit_r2", ` + sentence + ` FROM "derived"."sweep_advice" WHERE $both AND $sweep AND $timeFilter GROUP BY "src", "dst"` + newest),
		Columns: []Column{
			when(), from(), to(), words("profile", "Profile", "Perfil"), rate(), words("knee", "Knee", "Codo"),
			figure("fit_r2", Number, "R²", "R²"), words(SentenceColumn, "Why", "Por qué"),
		},
		Order: Order{By: "src"},
	}
}

func lastCells(fields, where string) string {
	return `SELECT ` + fields + ` FROM "derived"."sweep_cell" WHERE ` + where + ` AND $sweep AND $timeFilter GROUP BY "src", "dst", "cell"` + newest
}

func sweepMatrix(w way) Panel {
	window := figure("window_bytes", Bytes, "Window", "Ventana")
	window.Levels = []Level{{From: 0, Word: Text{EN: "auto"}}, {From: 1}}
	return Panel{
		ID: "sweep-" + w.id, Kind: Matrix, Scope: OfPath, Unit: Rate, Empty: notSwept(),
		Title: w.title("Streams × window", "Flujos × ventana"),
		Description: Text{
			"What do more streams or a larger window gain? Each cell's last mean rate, of its best variant; bluer is faster. Rows that look alike mean that the window is not the limit, or that a host caps it.",
			"¿Qué se gana con más flujos o más ventana? La última tasa media de cada celda, en su mejor variante; más azul es más rápido. Filas parecidas indican que la ventana no es el límite, o que un equipo la recorta.",
		},
		Queries: only(lastCells(`"window_bytes", "streams", "bps"`, w.where)),
		Columns: []Column{window, figure("streams", Number, "Streams", "Flujos"), rate()},
	}
}

func knee(w way) Panel {
	return Panel{
		ID: "knee-" + w.id, Kind: XY, Scope: OfPath, Unit: Milliseconds, X: rate(), Empty: notSwept(),
		Title: w.title("The knee", "El codo"),
		Description: Text{
			"Past which rate does pushing harder only add delay? One dot for each cell of the sweep, with the fitted curve. Above the knee, the round trip climbs and the rate does not.",
			"¿A partir de qué caudal empujar más solo añade retardo? Un punto por celda del barrido, con la curva ajustada. Pasado el codo, la ida y vuelta sube y el caudal no.",
		},
		Queries: []Query{
			{Text: lastCells(`"bps", "loaded_rtt_ms" AS "value"`, w.where), Name: Text{"cells", "celdas"}, Colour: w.colour, Style: Dots},
			{Text: lastCells(`"bps", "fitted_rtt_ms" AS "value"`, w.where), Name: Text{"fit", "ajuste"}, Colour: Plain, Style: Dashed},
			{
				Text: `SELECT "knee_bps" AS "bps", "knee_rtt_ms" AS "value" FROM "derived"."sweep_advice" WHERE ` + w.where + ` AND $sweep AND $timeFilter` + newest,
				Name: Text{"knee", "codo"}, Colour: Bad, Style: Dots,
			},
		},
	}
}

func profiles(w way) Panel {
	return Panel{
		ID: "profiles-" + w.id, Kind: Lines, Scope: OfPath, Unit: Rate, Step: day,
		Title: w.title("Profiles", "Perfiles"),
		Description: Text{
			"Does one profile stay ahead over weeks? The median of each profile's routine tests for each UTC day. longhaul compare says whether a difference is real.",
			"¿Se mantiene un perfil por delante durante semanas? La mediana de las pruebas de rutina de cada perfil por día UTC. longhaul compare dice si una diferencia es real.",
		},
		Queries: []Query{{
			Text: `SELECT median("bps") AS "value" FROM "throughput" WHERE ` + w.where + ` AND ` + routine + bucketsBy("profile"),
			Name: Text{EN: "[[tag_profile]]"},
		}},
	}
}

func sweepCells() Panel {
	return Panel{
		ID: "sweep-cells", Kind: Table, Scope: OfPath, Empty: notSwept(),
		Title: Text{"Every cell", "Todas las celdas"},
		Description: Text{
			"How sure is each result? Each cell's mean rate with its 95 % interval, the fastest first. Cells whose intervals overlap much cannot be told apart. An older date marks a cell that a later grid left out.",
			"¿Qué tan firme es cada resultado? La tasa media de cada celda con su intervalo del 95 %, la más rápida primero. Las celdas con intervalos muy solapados no se distinguen. Una fecha anterior señala una celda que un barrido posterior omitió.",
		},
		Queries: only(lastCells(`"tests", "bps", "low_bps", "high_bps", "loaded_rtt_ms", "failure"`, "$both")),
		Columns: []Column{
			when(), from(), to(), words("cell", "Cell", "Celda"), figure("tests", Number, "Tests", "Pruebas"), rate(),
			figure("low_bps", Rate, "At least", "Al menos"), figure("high_bps", Rate, "At most", "Como mucho"),
			figure("loaded_rtt_ms", Milliseconds, "Loaded RTT", "RTT con carga"), words("failure", "Failure", "Fallo"),
		},
		Order: Order{By: "bps", Descending: true},
	}
}

func transferStages() Panel {
	return Panel{
		ID: "transfer-stages", Kind: Matrix, Scope: OfPath, Unit: Rate,
		Title: Text{"Disk, network and application", "Disco, red y aplicación"},
		Description: Text{
			"What limits a real file transfer? The period's median rate of each stage, by the node that sends. disk_to_disk cannot pass the slowest of read, memory_to_memory and write; scp far below it is the application's own limit.",
			"¿Qué limita una transferencia real de archivos? La tasa mediana del periodo de cada etapa, según el nodo que envía. disk_to_disk no puede superar a la más lenta entre read, memory_to_memory y write; scp muy por debajo es el límite de la propia aplicación.",
		},
		Queries: only(`SELECT median("bps") AS "bps" FROM "transfer" WHERE $both AND $timeFilter GROUP BY "stage", "src"`),
		Columns: []Column{words("stage", "Stage", "Etapa"), from(), rate()},
	}
}
