package shift

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	numeral = regexp.MustCompile(`^[-+−]?[\d.,][\d.,' \x{a0}\x{202f}]*([eE][-+]?\d+)?\s*%?$`)
	// decimalComma and decimalPoint match only what cannot be read the other way.
	decimalComma = regexp.MustCompile(`,(\d{1,2}|\d{4,})(\D|$)|\.\d{3}[,.]|(^\D?0|\d{4}),`)
	decimalPoint = regexp.MustCompile(`^[^.]*\.(\d{1,2}|\d{4,})([^\d.]|$)|,\d{3}[,.]|(^\D?0|\d{4})\.`)

	missing = []string{"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
)

// numberReader reads a column's numbers by the decimal mark that the column as a whole shows.
func numberReader(records []record, column int) (func(string) (float64, error), error) {
	marks := []string{",", ""}
	withComma := slices.IndexFunc(records, func(r record) bool { return strings.Contains(r.cell(column), ",") })
	if withComma >= 0 {
		shows := func(mark *regexp.Regexp) bool {
			return slices.ContainsFunc(records, func(r record) bool { return mark.MatchString(r.cell(column)) })
		}
		comma, point := shows(decimalComma), shows(decimalPoint)
		if r := records[withComma]; comma == point {
			return nil, fmt.Errorf("line %d: the comma in %q could mark decimals or thousands; save the numbers like 1234.5", r.line, r.cell(column))
		}
		if comma {
			marks = []string{".", "", ",", "."}
		}
	}
	plain := strings.NewReplacer(append(marks, "'", "", " ", "", "\u00a0", "", "\u202f", "", "%", "", "−", "-")...)
	return func(text string) (float64, error) {
		if slices.Contains(missing, strings.ToLower(text)) {
			return math.NaN(), nil
		}
		value, err := strconv.ParseFloat(plain.Replace(text), 64)
		if err == nil && !(math.Abs(value) < 1e100) {
			err = strconv.ErrRange
		}
		return value, err
	}, nil
}
