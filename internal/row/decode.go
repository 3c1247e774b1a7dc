package row

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"time"

	"github.com/influxdata/line-protocol/v2/lineprotocol"
)

// Decode reads line protocol into rows, as values. It passes over measurements
// and columns that are not declared. After a bad line it goes on, and reports the first.
func Decode(lines []byte) ([]Row, error) {
	var rows []Row
	var failed error
	decoder := lineprotocol.NewDecoderWithBytes(lines)
	for decoder.Next() {
		name, err := decoder.Measurement()
		if table := tables[string(name)]; table != nil {
			var r Row
			if r, err = table.decodeLine(decoder); err == nil {
				rows = append(rows, r)
			}
		}
		failed = cmp.Or(failed, err)
	}
	return rows, failed
}

func (t *Table) decodeLine(decoder *lineprotocol.Decoder) (Row, error) {
	var names []string
	var values []any
	for {
		key, value, err := decoder.NextTag()
		if err != nil {
			return nil, err
		}
		if key == nil {
			break
		}
		names, values = append(names, string(key)), append(values, string(value))
	}
	for {
		key, value, err := decoder.NextField()
		if err != nil {
			return nil, err
		}
		if key == nil {
			break
		}
		names, values = append(names, string(key)), append(values, value.Interface())
	}
	at, err := decoder.Time(lineprotocol.Nanosecond, time.Time{})
	if err != nil {
		return nil, err
	}
	return t.Reader(names)(at, values)
}

// Reader returns a function that makes a row from values in the order of names.
// A value is a string, bool, int64 or float64, or nil when absent.
func (t *Table) Reader(names []string) func(at time.Time, values []any) (Row, error) {
	columns := make([]*Column, len(names))
	declared := t.Columns()
	for i, name := range names {
		for j := range declared {
			if declared[j].Name == name && !declared[j].ok {
				columns[i] = &declared[j]
				break
			}
		}
	}
	stamp, _ := t.goType.FieldByName("Stamp")
	return func(at time.Time, values []any) (Row, error) {
		target := reflect.New(t.goType).Elem()
		target.FieldByIndex(stamp.Index).Addr().Interface().(*Stamp).Time = at.UTC()
		for i, column := range columns {
			if column == nil || values[i] == nil {
				continue
			}
			if err := column.set(target.FieldByIndex(column.index), values[i]); err != nil {
				return nil, fmt.Errorf("%s.%s: %w", t.Name, column.Name, err)
			}
		}
		return target.Interface().(Row), nil
	}
}

func (c *Column) set(member reflect.Value, value any) error {
	if member.Kind() == reflect.Pointer {
		member.Set(reflect.New(member.Type().Elem()))
		member = member.Elem()
	}
	switch value := value.(type) {
	case string:
		if c.text {
			return member.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(value))
		}
		if c.Type == String || c.Type == Tag {
			member.SetString(value)
			return nil
		}
	case bool:
		if c.Type == Boolean {
			member.SetBool(value)
			return nil
		}
	case int64:
		if c.Type == Integer {
			member.SetInt(value)
			return nil
		}
	case float64:
		if c.Type == Float {
			member.SetFloat(value)
			return nil
		}
	}
	return fmt.Errorf("%v is not of type %s", value, c.Type)
}
