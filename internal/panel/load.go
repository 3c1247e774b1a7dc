package panel

func underLoad() Dashboard {
	return Dashboard{ID: "load", Title: Text{"Latency under load", "Latencia con carga"}, Scope: OfPath, Range: 7 * day, Rows: []Row{
		across(10, loadedRoundTrip(), roundTripAgainstRate()),
		across(8, transferTimeRatio(), efficiency(), bufferDelay()),
		across(8, loadedLoss(), queue()),
	}}
}

func idleAndLoaded(idle, loaded string) []Query {
	before := `SELECT median("` + idle + `") AS "value" FROM "throughput" WHERE $both AND $profile AND ` + routine + sparse
	return append([]Query{{Text: before, Name: Text{"idle", "en reposo"}, Colour: Plain, Style: Dots}}, ofTests(loaded)...)
}

func overTime(id string, unit Unit, queries []Query, title, description Text) Panel {
	return Panel{ID: id, Kind: Lines, Scope: OfPath, Unit: unit, Queries: queries, Title: title, Description: description}
}

func loadedRoundTrip() Panel {
	return overTime("loaded-rtt", Milliseconds, idleAndLoaded("idle_rtt_median_ms", "loaded_rtt_median_ms"),
		Text{"Round trip, idle and loaded", "Ida y vuelta, en reposo y con carga"}, Text{
			"What does a bulk transfer do to everyone else? Pings just before each routine test, and during it. The distance between them is the delay that it adds.",
			"¿Qué le hace una transferencia masiva a los demás? Pings justo antes de cada prueba de rutina, y durante ella. La distancia entre ambos es el retardo que añade.",
		})
}

func loadedLoss() Panel {
	return overTime("loaded-loss", Percent, idleAndLoaded("idle_loss_pct", "loaded_loss_pct"),
		Text{"Ping loss, idle and loaded", "Pérdida de pings, en reposo y con carga"}, Text{
			"Does a transfer make others lose packets? Loss under load alone means a shallow queue. Loss at rest too means a fault, or someone else's traffic.",
			"¿Una transferencia hace perder paquetes a otros? La pérdida solo con carga indica una cola corta. Si también la hay en reposo, una avería o tráfico ajeno.",
		})
}

func queue() Panel {
	return overTime("queue", Bytes, ofTests("queue_bytes"), Text{"Queue at the bottleneck", "Cola en el cuello de botella"}, Text{
		"How much waits in the queue during a test? The added delay times the rate. Much more than the bandwidth-delay product is bufferbloat.",
		"¿Cuánto espera en la cola durante una prueba? El retardo añadido por el caudal. Mucho más que el producto de ancho de banda por retardo es exceso de búfer.",
	})
}

func transferTimeRatio() Panel {
	return overTime("transfer-time-ratio", Number, ofTests("transfer_time_ratio"), Text{"Transfer time ratio", "Razón de tiempo de transferencia"}, Text{
		"How much longer does a transfer take than the capacity allows (RFC 6349)? 1 is ideal. It needs the path's capacity in the site file.",
		"¿Cuánto más tarda una transferencia de lo que permite la capacidad (RFC 6349)? 1 es lo ideal. Requiere la capacidad del trayecto en el archivo del sitio.",
	})
}

func efficiency() Panel {
	return overTime("efficiency", Percent, ofTests("efficiency_pct"), Text{"TCP efficiency", "Eficiencia de TCP"}, Text{
		"What share of the bytes did not have to be sent again (RFC 6349)? 100 % is ideal.",
		"¿Qué parte de los bytes no hubo que reenviar (RFC 6349)? El 100 % es lo ideal.",
	})
}

func bufferDelay() Panel {
	return overTime("buffer-delay", Percent, ofTests("buffer_delay_pct"), Text{"Buffer delay", "Retardo de búfer"}, Text{
		"By how much does the round trip rise during a test (RFC 6349)? 0 % is ideal, and 100 % doubles it.",
		"¿Cuánto sube la ida y vuelta durante una prueba (RFC 6349)? El 0 % es lo ideal, y el 100 % la duplica.",
	})
}

func roundTripAgainstRate() Panel {
	return Panel{
		ID: "rtt-against-throughput", Kind: XY, Scope: OfPath, Unit: Milliseconds, X: rate(),
		Title: Text{"Round trip against throughput", "Ida y vuelta frente a caudal"},
		Description: Text{
			"At what rate does the path begin to queue? One dot for each of a direction's last 1,000 tests, of every profile and sweep. Where the dots turn upwards, the path is full.",
			"¿A qué caudal empieza a haber colas? Un punto por cada una de las últimas 1000 pruebas de un sentido, de todo perfil y barrido. Donde los puntos suben, el trayecto está lleno.",
		},
		Queries: bothWays(Dots, `SELECT "bps", "loaded_rtt_median_ms" AS "value" FROM "throughput" WHERE $way AND "loaded_rtt_median_ms" > 0 AND $timeFilter ORDER BY time DESC LIMIT 1000`),
	}
}
