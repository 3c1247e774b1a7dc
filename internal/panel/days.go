package panel

import "longhaul/internal/site"

func dayTypes() Dashboard {
	return Dashboard{ID: "days", Title: Text{"Day types", "Tipos de día"}, Scope: OfPath, Range: 28 * day, Rows: []Row{
		across(9, rateByHour(out()), rateByHour(back()), roundTripByHour()),
		across(9, weekOverWeek(out()), weekOverWeek(back())),
		across(14, heatMap(out())),
		across(14, heatMap(back())),
	}}
}

func hourOfDay() Column { return figure("hour", Number, "Local hour", "Hora local") }

func byHour(field, where string) string {
	return `SELECT median("` + field + `") AS "value" FROM "derived"."local_sample" WHERE ` + where + ` GROUP BY "hour"`
}

func byDayType(field, where string) []Query {
	curve := func(dayType site.DayType, name Text) Query {
		return Query{Text: byHour(field, where+` AND "day_type" = '`+string(dayType)+`' AND $timeFilter`), Name: name, Colour: DayColour(dayType)}
	}
	return []Query{
		curve(site.Workday, Text{"workdays", "días laborables"}),
		curve(site.Weekend, Text{"weekends", "fines de semana"}),
		curve(site.Holiday, Text{"holidays", "festivos"}),
	}
}

func rateByHour(w way) Panel {
	return Panel{
		ID: "hours-" + w.id, Kind: XY, Scope: OfPath, Unit: Rate, X: hourOfDay(),
		Title: w.title("Throughput by hour", "Caudal por hora"),
		Description: Text{
			"When is it slow? The median of all routine tests in each local hour, outside maintenance. A sag on workdays alone is other people's traffic.",
			"¿Cuándo va lento? La mediana de todas las pruebas de rutina en cada hora local, fuera de mantenimiento. Una caída solo en días laborables es tráfico ajeno.",
		},
		Queries: byDayType("bps", w.where+" AND $profile"),
	}
}

func roundTripByHour() Panel {
	return Panel{
		ID: "hours-rtt", Kind: XY, Scope: OfPath, Unit: Milliseconds, X: hourOfDay(),
		Title: Text{"Round trip by hour", "Ida y vuelta por hora"},
		Description: Text{
			"When do queues build? For each local hour, the median day's mean idle round trip. A hump where throughput sags confirms congestion.",
			"¿Cuándo se forman colas? Para cada hora local, la ida y vuelta media en reposo del día mediano. Una joroba donde cae el caudal confirma la congestión.",
		},
		Queries: byDayType("rtt_ms", `$both AND "profile" = ''`),
	}
}

func weekOverWeek(w way) Panel {
	week := func(span string) string {
		return byHour("bps", w.where+` AND $profile AND "day_type" = 'workday' AND `+span)
	}
	return Panel{
		ID: "weeks-" + w.id, Kind: XY, Scope: OfPath, Unit: Rate, X: hourOfDay(),
		Title: w.title("Last 7 days against the 7 before", "Últimos 7 días frente a los 7 anteriores"),
		Description: Text{
			"Is it getting worse? The median by local hour on workdays, so that a holiday flatters neither week. In Grafana it ignores the time picker.",
			"¿Está empeorando? La mediana por hora local en días laborables, para que un festivo no favorezca a ninguna semana. En Grafana ignora el selector de tiempo.",
		},
		Queries: []Query{
			{Text: week(`time >= $end - 14d AND time < $end - 7d`), Name: Text{"the week before", "la semana anterior"}, Colour: Grey, Style: Dashed},
			{Text: week(`time >= $end - 7d AND time < $end`), Name: Text{"the last 7 days", "los últimos 7 días"}, Colour: w.colour},
		},
	}
}

func heatMap(w way) Panel {
	return Panel{
		ID: "heat-" + w.id, Kind: Matrix, Scope: OfPath, Unit: Rate,
		Title: w.title("Throughput by day and hour", "Caudal por día y hora"),
		Description: Text{
			"Is a slow spell a habit or an accident? Each cell is the best routine test of a local hour, and bluer is faster. A faint column comes every day; a faint row was one bad day. An hour with no test is empty.",
			"¿Un periodo lento es costumbre o accidente? Cada celda es la mejor prueba de rutina de una hora local, y más azul es más rápido. Una columna pálida se repite a diario; una fila pálida fue un mal día. Una hora sin prueba queda vacía.",
		},
		Queries: only(`SELECT "date", "hour", "bps" FROM "derived"."local_sample" WHERE ` + w.where + ` AND $profile AND "profile" != '' AND $timeFilter`),
		Columns: []Column{words("date", "Day", "Día"), words("hour", "Hour", "Hora"), rate()},
	}
}
