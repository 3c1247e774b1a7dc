package row

import (
	"encoding"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync"
	"unicode"

	"github.com/influxdata/line-protocol/v2/lineprotocol"
)

// maxStringBytes keeps a field below InfluxDB's limit of 64 KB.
const maxStringBytes = 60_000

// Encode is the one way that rows become line protocol. It leaves out absent
// fields and those that are not finite, since one such line would cost Telegraf
// a probe's whole output. A row that cannot be written is left out and reported.
func Encode(rows ...Row) ([]byte, error) {
	var lines []byte
	var encoder lineprotocol.Encoder
	var failed error
	for _, r := range rows {
		encoder.Reset()
		if err := encodeRow(&encoder, r); err != nil {
			failed = fmt.Errorf("writing a %s row: %w", r.Measurement(), err)
			continue
		}
		lines = append(lines, encoder.Bytes()...)
	}
	return lines, failed
}

func encodeRow(encoder *lineprotocol.Encoder, r Row) error {
	value := reflect.Indirect(reflect.ValueOf(r))
	encoder.StartLine(r.Measurement())
	for _, column := range tables[r.Measurement()].Columns() {
		member := reflect.Indirect(value.FieldByIndex(column.index))
		switch {
		case !member.IsValid():
		case column.Type == Tag:
			if text := oneLine(member.String()); text != "" {
				encoder.AddTag(column.Name, text)
			}
		default:
			field, present, err := column.value(member)
			if err != nil {
				return err
			}
			if present {
				encoder.AddField(column.Name, field)
			}
		}
	}
	encoder.EndLine(r.At())
	return encoder.Err()
}

func (c Column) value(member reflect.Value) (value lineprotocol.Value, present bool, err error) {
	switch {
	case c.ok && Status(member.String()) == OK:
		return lineprotocol.IntValue(1), true, nil
	case c.ok:
		return lineprotocol.IntValue(0), true, nil
	case c.Type == Float:
		value, present = lineprotocol.FloatValue(member.Float())
		return value, present, nil
	case c.Type == Integer:
		return lineprotocol.IntValue(member.Int()), true, nil
	case c.Type == Boolean:
		return lineprotocol.BoolValue(member.Bool()), true, nil
	}
	text := member.String()
	if c.text {
		marshalled, err := member.Interface().(encoding.TextMarshaler).MarshalText()
		if err != nil {
			return value, false, err
		}
		text = string(marshalled)
	}
	value, present = lineprotocol.StringValue(oneLine(text[:min(len(text), maxStringBytes)]))
	return value, present && text != "", nil
}

// oneLine replaces control characters, which InfluxDB and Telegraf unescape differently.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Printer writes rows from any goroutine, never splitting a line.
type Printer struct {
	Out  io.Writer
	lock sync.Mutex
}

// Print writes all the rows that can be written.
func (p *Printer) Print(rows ...Row) error {
	lines, failed := Encode(rows...)
	p.lock.Lock()
	defer p.lock.Unlock()
	if _, err := p.Out.Write(lines); err != nil {
		return err
	}
	return failed
}
