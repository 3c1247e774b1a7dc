package phrase

import (
	"fmt"
	"reflect"
	"strings"
	"text/template"
	"time"

	"longhaul/internal/row"
	"longhaul/internal/unit"
)

// functions are what a wording may call. Each takes a figure as it was made and
// as it comes back from JSON, so figures are plain numbers and not unit types.
func (v Voice) functions() template.FuncMap {
	return template.FuncMap{
		"number": numeric(unit.Number),
		"rate":   numeric(func(bps float64) string { return unit.Rate(bps).String() }),
		"size":   numeric(func(bytes float64) string { return unit.Size(bytes).String() }),
		"ms":     numeric(func(ms float64) string { return unit.Number(ms) + " ms" }),
		"pct":    numeric(func(pct float64) string { return unit.Percent(pct).String() }),
		"span": numeric(func(seconds float64) string {
			return unit.Duration(time.Duration(seconds) * time.Second).String()
		}),
		"time": numeric(func(epoch float64) string {
			return time.Unix(int64(epoch), 0).In(v.Zone).Format("2006-01-02 15:04 MST")
		}),
		"list": v.list,
		"say":  func(key string, figures map[string]any) (string, error) { return v.render(key, row.Figures(figures)) },
		"repeat": func(summary, key string, figures any) string {
			named, _ := figures.(map[string]any) // none comes back from JSON as null
			return v.Repeat(row.Sentence{Summary: summary, Phrase: key, Figures: named})
		},
	}
}

func numeric(format func(float64) string) func(any) (string, error) {
	return func(figure any) (string, error) {
		value := reflect.Indirect(reflect.ValueOf(figure))
		if !value.CanFloat() && !value.CanInt() {
			return "", fmt.Errorf("%v is not a number", figure)
		}
		return format(value.Convert(reflect.TypeFor[float64]()).Float()), nil
	}
}

// list joins items as prose: a, b and c.
func (v Voice) list(items any) string {
	var words []string
	if value := reflect.ValueOf(items); value.Kind() == reflect.Slice {
		for i := range value.Len() {
			words = append(words, fmt.Sprint(value.Index(i).Interface()))
		}
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + v.Say("site.and", nil) + " " + words[last]
}
