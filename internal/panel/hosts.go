package panel

func hosts() Dashboard {
	return Dashboard{ID: "hosts", Title: Text{"Hosts", "Equipos"}, Scope: OfNode, Range: day, Rows: []Row{
		across(6, audit()),
		across(8, nicTraffic(), nicErrors(), retransmissions()),
		across(8, processor(), diskTraffic(), diskSpace()),
		across(11, settings(), diskTests()),
		across(6, hostChanges()),
	}}
}

func ofHost(id string, unit Unit, title, description Text, queries ...Query) Panel {
	return Panel{ID: id, Kind: Lines, Scope: OfNode, Unit: unit, Title: title, Description: description, Queries: queries}
}

// perSecond is the growth of a counter, which leaves out the step back at a reboot.
func perSecond(counter string) string { return `non_negative_derivative(last("` + counter + `"), 1s)` }

func perDevice(value, measurement, tag string, name Text) Query {
	device := "[[tag_" + tag + "]] "
	return Query{
		Text: `SELECT ` + value + ` AS "value" FROM "` + measurement + `" WHERE $node` + bucketsBy(tag),
		Name: Text{device + name.EN, device + name.ES},
	}
}

func nicTraffic() Panel {
	return ofHost("nic-traffic", Rate, Text{"Network traffic", "Tráfico de red"}, Text{
		"Was the host carrying other transfers? Each interface's mean rate, our own tests included. A test that shares the interface reads low.",
		"¿Llevaba el equipo otras transferencias? La tasa media de cada interfaz, con nuestras pruebas incluidas. Una prueba que comparte la interfaz da una cifra baja.",
	},
		perDevice("8 * "+perSecond("bytes_sent"), "host_nic", "interface", Text{"sent", "enviado"}),
		perDevice("8 * "+perSecond("bytes_recv"), "host_nic", "interface", Text{"received", "recibido"}))
}

func nicErrors() Panel {
	both := func(counter string) string { return perSecond(counter+"_in") + " + " + perSecond(counter+"_out") }
	return ofHost("nic-errors", Number, Text{"Errors and drops a second", "Errores y descartes por segundo"}, Text{
		"Does the host itself lose packets? Errors mean a bad cable or optic. Drops during tests mean short rings or a busy core.",
		"¿Pierde paquetes el propio equipo? Los errores indican un cable o una óptica en mal estado. Los descartes durante las pruebas, anillos cortos o un núcleo ocupado.",
	},
		perDevice(both("err"), "host_nic", "interface", Text{"errors", "errores"}),
		perDevice(both("drop"), "host_nic", "interface", Text{"drops", "descartes"}))
}

func retransmissions() Panel {
	return ofHost("retransmissions", Percent, Text{"TCP retransmissions", "Retransmisiones de TCP"}, Text{
		"Do the host's real transfers suffer too? The share of all its TCP segments that were sent again.",
		"¿Sufren también las transferencias reales del equipo? La parte de todos sus segmentos TCP que se reenvió.",
	}, Query{
		Text: `SELECT 100 * ` + perSecond("TcpRetransSegs") + ` / ` + perSecond("TcpOutSegs") + ` AS "value" FROM "host_tcp" WHERE $node` + buckets,
		Name: Text{"sent again", "reenviados"}, Colour: Plain,
	})
}

func processor() Panel {
	share := func(value string, name Text) Query {
		return Query{Text: `SELECT ` + value + ` AS "value" FROM "host_cpu" WHERE $node` + buckets, Name: name}
	}
	return ofHost("cpu", Percent, Text{"CPU", "CPU"}, Text{
		"Was the host short of CPU? The mean of all cores, so one full core among many hides here; netdata shows each core by the second.",
		"¿Le faltaba CPU al equipo? La media de todos los núcleos, así que uno lleno entre muchos no se ve aquí; netdata muestra cada núcleo por segundo.",
	},
		share(`100 - mean("usage_idle")`, Text{"not idle", "ocupada"}),
		share(`mean("usage_softirq")`, Text{"handling packets", "procesando paquetes"}),
		share(`mean("usage_iowait")`, Text{"waiting for disks", "esperando a los discos"}))
}

func diskTraffic() Panel {
	return ofHost("disk-traffic", Rate, Text{"Disk traffic", "Tráfico de disco"}, Text{
		"Were the disks at work? Each disk's mean rate, in bits so that it compares with the network's.",
		"¿Trabajaban los discos? La tasa media de cada disco, en bits para compararla con la de la red.",
	},
		perDevice("8 * "+perSecond("read_bytes"), "host_diskio", "name", Text{"read", "leído"}),
		perDevice("8 * "+perSecond("write_bytes"), "host_diskio", "name", Text{"written", "escrito"}))
}

func diskSpace() Panel {
	return Panel{
		ID: "disk-space", Kind: Table, Scope: OfNode,
		Title: Text{"Disk space", "Espacio en disco"},
		Description: Text{
			"Is a file system filling up? The period's last reading of each, the fullest first.",
			"¿Se está llenando un sistema de archivos? La última lectura del periodo de cada uno, el más lleno primero.",
		},
		Queries: only(`SELECT "used_percent", "free" FROM "host_disk" WHERE $node AND $timeFilter GROUP BY "path"` + newest),
		Columns: []Column{words("path", "Mount point", "Punto de montaje"), figure("used_percent", Percent, "Used", "Usado"), figure("free", Bytes, "Free", "Libre"), when()},
		Order:   Order{By: "used_percent", Descending: true},
	}
}
