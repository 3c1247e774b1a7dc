package panel

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

func (p Panel) series(v View, answers [][]Result) []Series {
	var all []Series
	for i, answer := range answers {
		query := p.Queries[i]
		var names []string
		named := map[string][]record{}
		for _, result := range answer {
			name := v.Say(query.Name)
			for key, value := range result.Tags {
				name = strings.ReplaceAll(name, "[[tag_"+key+"]]", value)
			}
			if named[name] == nil {
				names = append(names, name)
			}
			named[name] = append(named[name], records([]Result{result})...)
		}
		for _, name := range names {
			series := p.points(named[name], query.Style)
			series.Name, series.Colour = name, cmp.Or(query.Colour, Palette(len(all)))
			if slices.ContainsFunc(series.Y, func(y float64) bool { return !math.IsNaN(y) }) {
				all = append(all, series)
			}
		}
	}
	return all
}

func (p Panel) points(points []record, style Style) Series {
	points = slices.DeleteFunc(points, func(point record) bool { return math.IsNaN(p.x(point)) })
	slices.SortStableFunc(points, func(a, b record) int { return cmp.Compare(p.x(a), p.x(b)) })
	series := Series{Style: style}
	for _, point := range points {
		series.X = append(series.X, p.x(point))
		if style == Band {
			series.Low, series.Y = append(series.Low, point.number("low")), append(series.Y, point.number("high"))
		} else {
			series.Y = append(series.Y, point.number("value"))
		}
	}
	return series
}

// x reads a tag, such as the hour, as a number.
func (p Panel) x(point record) float64 {
	if p.Kind != XY {
		return point.number(TimeColumn) / 1e3
	}
	if tag, is := point[p.X.Name].(string); is {
		if x, err := strconv.ParseFloat(tag, 64); err == nil {
			return x
		}
	}
	return point.number(p.X.Name)
}
