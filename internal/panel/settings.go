package panel

func audit() Panel {
	return Panel{
		ID: "audit", Kind: Table, Scope: OfNode,
		Title: Text{"Audit", "Auditoría"},
		Empty: Text{"No finding.", "Ningún hallazgo."},
		Description: Text{
			"Is the host set up for its paths? What the last audit found, faults before advice. longhaul audit prints the sysctl.d file that mends them.",
			"¿Está el equipo ajustado para sus trayectos? Lo que halló la última auditoría, los fallos antes que los consejos. longhaul audit imprime el archivo de sysctl.d que los corrige.",
		},
		Queries: only(`SELECT "setting", "severity", ` + sentence + ` FROM (SELECT last("severity") AS "severity", last("summary") AS "summary", ` +
			`last("phrase") AS "phrase", last("figures") AS "figures" FROM "finding" WHERE $node AND time <= $end GROUP BY "setting") WHERE "severity" != 'ok'`),
		Columns: []Column{words("severity", "Severity", "Gravedad"), words("setting", "Setting", "Ajuste"), words(SentenceColumn, "Finding", "Hallazgo")},
		Order:   Order{By: "severity", Descending: true},
	}
}

func settings() Panel {
	return Panel{
		ID: "settings", Kind: Table, Scope: OfNode,
		Title: Text{"Settings", "Ajustes"},
		Description: Text{
			"How is the host set up? The last reading of each setting that bears on throughput.",
			"¿Cómo está ajustado el equipo? La última lectura de cada ajuste que afecta al caudal.",
		},
		Queries: only(`SELECT "group", "value" FROM "setting" WHERE $node AND time <= $end GROUP BY "name"` + newest),
		Columns: []Column{words("group", "Group", "Grupo"), words("name", "Setting", "Ajuste"), words("value", "Value", "Valor")},
		Order:   Order{By: "group"},
	}
}

func diskTests() Panel {
	return Panel{
		ID: "disk-tests", Kind: Matrix, Scope: OfNode, Unit: Rate,
		Title: Text{"Disk tests", "Pruebas de disco"},
		Description: Text{
			"Can the disk keep up with the network? The period's median rate of reads past the cache, and of synced writes, for each block size.",
			"¿Puede el disco seguir el ritmo de la red? La tasa mediana del periodo de las lecturas sin caché, y de las escrituras sincronizadas, por tamaño de bloque.",
		},
		Queries: only(`SELECT median("bps") AS "bps", last("block_bytes") AS "block_bytes" FROM "disk_test" WHERE $node AND "ok" = 1 AND $timeFilter GROUP BY "operation", "block"`),
		Columns: []Column{figure("block_bytes", Bytes, "Block", "Bloque"), words("operation", "Operation", "Operación"), rate()},
	}
}

func hostChanges() Panel {
	return Panel{
		ID: "host-changes", Kind: Table, Scope: OfNode,
		Title: Text{"What changed", "Qué cambió"},
		Empty: noEvents(),
		Description: Text{
			"Did someone change this host? Its last hundred events: settings with their old and new values, silences and notes.",
			"¿Alguien cambió este equipo? Sus últimos cien eventos: ajustes con su valor anterior y el nuevo, silencios y notas.",
		},
		Queries: events("$node"),
		Columns: []Column{when(), words("kind", "Kind", "Tipo"), words(SentenceColumn, "What", "Qué")},
	}
}
