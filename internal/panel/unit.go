package panel

import (
	"strconv"
	"time"

	"longhaul/internal/unit"
)

// Unit is what a value counts, by Grafana's name for it.
type Unit string

// The units. A column with none holds text.
const (
	Rate         Unit = "bps"
	Milliseconds Unit = "ms"
	Seconds      Unit = "s"
	Percent      Unit = "percent"
	Bytes        Unit = "bytes"
	Number       Unit = "none"
	Moment       Unit = "dateTimeAsIso" // epoch milliseconds
)

// Format writes a value for a person, with moments in the given zone.
func (u Unit) Format(value float64, zone *time.Location) string {
	switch u {
	case Rate:
		return unit.Rate(value).String()
	case Milliseconds:
		return unit.Number(value) + " ms"
	case Seconds:
		return unit.Duration(time.Duration(value) * time.Second).String()
	case Percent:
		return unit.Percent(value).String()
	case Bytes:
		return unit.Size(value).String()
	case Moment:
		return time.UnixMilli(int64(value)).In(zone).Format("2006-01-02 15:04")
	}
	if whole := int64(value); float64(whole) == value {
		return strconv.FormatInt(whole, 10)
	}
	return unit.Number(value)
}
