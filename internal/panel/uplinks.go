package panel

func uplinks() Dashboard {
	return Dashboard{ID: "uplinks", Title: Text{"Uplinks", "Enlaces de salida"}, Scope: OfUplink, Range: day, Rows: []Row{
		across(9, utilisation(), uplinkErrors()),
		across(11, protocols(), talkers()),
	}}
}

func ofUplink(value string, name Text, colour Colour) Query {
	return Query{Text: `SELECT ` + value + ` AS "value" FROM "uplink" WHERE $uplink` + buckets, Name: name, Colour: colour}
}

func utilisation() Panel {
	return Panel{
		ID: "uplink-utilisation", Kind: Lines, Scope: OfUplink, Unit: Percent,
		Title: Text{"Utilisation", "Utilización"},
		Description: Text{
			"Is our own uplink the bottleneck? Its mean load by SNMP, as a share of its capacity. If it is high while every path sags, the cause is at home.",
			"¿Es nuestro propio enlace el cuello de botella? Su carga media por SNMP, como parte de su capacidad. Si es alta mientras todos los trayectos caen, la causa está en casa.",
		},
		Queries: []Query{ofUplink(`mean("out_pct")`, Text{"out", "salida"}, Out), ofUplink(`mean("in_pct")`, Text{"in", "entrada"}, Back)},
	}
}

func uplinkErrors() Panel {
	return Panel{
		ID: "uplink-errors", Kind: Lines, Scope: OfUplink, Unit: Number,
		Title: Text{"Errors and discards", "Errores y descartes"},
		Description: Text{
			"Does the uplink drop packets? Packets in each step of time, in and out together. Errors mean a bad cable or optic; discards mean a full queue.",
			"¿El enlace descarta paquetes? Paquetes en cada intervalo, de entrada y de salida. Los errores indican un cable o una óptica en mal estado; los descartes, una cola llena.",
		},
		Queries: []Query{
			ofUplink(`sum("in_errors") + sum("out_errors")`, Text{"errors", "errores"}, Bad),
			ofUplink(`sum("in_discards") + sum("out_discards")`, Text{"discards", "descartes"}, Warning),
		},
	}
}

func protocols() Panel {
	return Panel{
		ID: "uplink-protocols", Kind: Lines, Scope: OfUplink, Unit: Bytes,
		Title: Text{"Traffic by protocol", "Tráfico por protocolo"},
		Description: Text{
			"What fills the uplink? Bytes in each step of time, both ways together, from NetFlow or IPFIX. Our own tests are iperf3.",
			"¿Qué llena el enlace? Bytes en cada intervalo, en ambos sentidos, según NetFlow o IPFIX. Nuestras pruebas son iperf3.",
		},
		Queries: []Query{{
			Text: `SELECT sum("bytes") AS "value" FROM "uplink_protocol" WHERE $uplink` + bucketsBy("protocol"),
			Long: `SELECT sum("bytes") AS "value" FROM "derived"."protocol_hour" WHERE $uplink` + bucketsBy("protocol"),
			Name: Text{EN: "[[tag_protocol]]"},
		}},
	}
}

func talkers() Panel {
	return Panel{
		ID: "uplink-talkers", Kind: Table, Scope: OfUplink,
		Title: Text{"Top talkers", "Mayores emisores"},
		Description: Text{
			"Who fills the uplink? The pair of hosts that last held each of the ten ranks in the period. To see an earlier peak, end the period at it.",
			"¿Quién llena el enlace? El par de equipos que ocupó por última vez cada uno de los diez puestos en el periodo. Para ver un pico anterior, termine el periodo en él.",
		},
		Queries: only(`SELECT "source", "destination", "bps", "share_pct" FROM "uplink_talker" WHERE $uplink AND $timeFilter GROUP BY "rank"` + newest),
		Columns: []Column{
			when(), words("source", "Source", "Origen"), words("destination", "Destination", "Destino"),
			figure("bps", Rate, "Rate", "Tasa"), figure("share_pct", Percent, "Share", "Parte"),
		},
		Order: Order{By: "rank"},
	}
}
