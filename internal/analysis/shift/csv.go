package shift

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"longhaul/internal/unit"
)

// MaxSamples bounds a saved series.
const MaxSamples = 1_000_000

// Sample is one data row of a saved series. Its Value is NaN where it is missing.
type Sample struct {
	Row   int
	Time  string
	Value float64
}

type record struct {
	line  int
	cells []string
}

func (r record) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// ParseCSV reads a table of times and values as spreadsheets save it, and gives its
// samples in time order. The values are in the named column, else in "value", else in the only other one.
func ParseCSV(text, column string) ([]Sample, error) {
	records, err := split(text)
	if err != nil {
		return nil, err
	}
	records, times, values, err := findColumns(records, column)
	if err != nil {
		return nil, err
	}
	if records, err = timed(records, times, values); err != nil {
		return nil, err
	}
	number, err := numberReader(records, values)
	if err != nil {
		return nil, err
	}
	samples := make([]Sample, len(records))
	for i, r := range records {
		samples[i] = Sample{Row: i, Time: r.cell(times)}
		if samples[i].Value, err = number(r.cell(values)); err != nil {
			return nil, fmt.Errorf("line %d: %q is not a number; leave a missing value empty, and give no unit", r.line, r.cell(values))
		}
	}
	return inTimeOrder(samples), nil
}

// timed leaves out remarks, repeated headers and the totals at the end, which have no time.
func timed(records []record, times, values int) (kept []record, err error) {
	var stray *record
	for _, r := range records {
		switch {
		case times < 0 || timeLike.MatchString(r.cell(times)):
			if kept = append(kept, r); stray != nil {
				return nil, fmt.Errorf("line %d: %q is not a time; give each value its time", stray.line, stray.cell(times))
			}
		case numeral.MatchString(r.cell(values)):
			stray = &r
		}
	}
	if len(kept) == 0 {
		return nil, errors.New("there are no rows of time,value; write times like 2027-05-10 13:00, or as numbers")
	}
	return kept, nil
}

// split takes for the separator the one that is on the most lines. A comma loses a tie, since it may mark decimals.
func split(text string) ([]record, error) {
	lines := strings.SplitN(text, "\n", 200)
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = slices.MaxFunc([]rune{'\t', ';', '|', ','}, func(a, b rune) int { return linesWith(lines, a) - linesWith(lines, b) })
	reader.Comment, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = '#', -1, true, reader.Comma != '\t'
	var records []record
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return records, nil
		}
		if err != nil {
			return nil, err
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if line, _ := reader.FieldPos(0); strings.Join(cells, "") != "" {
			records = append(records, record{line, cells})
		}
		if len(records) > MaxSamples+100 {
			return nil, fmt.Errorf("there are more than %d rows; split the file", MaxSamples)
		}
	}
}

func linesWith(lines []string, separator rune) (count int) {
	for _, line := range lines {
		if strings.ContainsRune(line, separator) {
			count += 10
		}
	}
	if separator == ',' {
		return count * 2 / 3
	}
	return count
}

var (
	timeName = regexp.MustCompile(`(?i)^(time|timestamp|date|datetime|epoch|fecha|hora)\b`)
	timeLike = regexp.MustCompile(`^(\d|\pL{3,9}[ ,.]+\d{1,2}\b)`)
)

// findColumns gives the records below the header, if there is one. With a lone column, times is -1.
func findColumns(records []record, column string) (data []record, times, values int, err error) {
	isValues := func(name string) bool { return strings.EqualFold(name, cmp.Or(column, "value")) }
	first := slices.IndexFunc(records, func(r record) bool { return slices.ContainsFunc(r.cells, isValues) }) + 1
	if first == 0 {
		first = slices.IndexFunc(records, func(r record) bool { return slices.ContainsFunc(r.cells, numeral.MatchString) })
	}
	if first < 0 {
		return nil, 0, 0, errors.New("there are no rows of time,value with a number in them")
	}
	var header record
	for _, r := range records[:first] {
		if !slices.ContainsFunc(r.cells, timeLike.MatchString) {
			header = r
		}
	}
	data = slices.DeleteFunc(records, func(r record) bool { return r.line <= header.line })
	if len(data) == 0 {
		return nil, 0, 0, errors.New("there is a header, but no rows below it")
	}
	times, values = slices.IndexFunc(header.cells, timeName.MatchString), slices.IndexFunc(header.cells, isValues)
	width := max(len(header.cells), len(data[0].cells))
	if times < 0 && width > 1 && values != 0 {
		times = 0
	}
	if values >= 0 {
		if i := slices.IndexFunc(data, func(r record) bool { return strings.Join(r.cells[min(len(r.cells), len(header.cells)):], "") != "" }); i >= 0 {
			return nil, 0, 0, fmt.Errorf("line %d has more cells than the header; put a number with a comma in quotes", data[i].line)
		}
		return data, times, values, nil
	}
	var numeric []int
	for i := range width {
		if i != times && slices.ContainsFunc(data, func(r record) bool { return numeral.MatchString(r.cell(i)) }) {
			numeric = append(numeric, i)
		}
	}
	if len(numeric) != 1 || column != "" {
		return nil, 0, 0, fmt.Errorf("cannot tell which column holds the values (the header is %q); name it with --column", strings.Join(header.cells, ", "))
	}
	return data, times, numeric[0], nil
}

// inTimeOrder leaves the order of the file where a time cannot be read.
func inTimeOrder(samples []Sample) []Sample {
	moments := make([]float64, len(samples))
	for i, sample := range samples {
		var err error
		if moments[i], err = strconv.ParseFloat(sample.Time, 64); err != nil {
			moment, err := unit.Moment(sample.Time, time.UTC)
			if err != nil {
				return samples
			}
			moments[i] = float64(moment.UnixMilli())
		}
	}
	slices.SortStableFunc(samples, func(a, b Sample) int { return cmp.Compare(moments[a.Row], moments[b.Row]) })
	return samples
}
