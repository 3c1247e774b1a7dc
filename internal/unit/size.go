package unit

import (
	"math"
	"strconv"
	"strings"
)

// Size is bytes. K and KiB are 1024 bytes, as in iperf3; KB is 1000, as in RFC 6349.
type Size int64

// Common sizes.
const (
	KiB Size = 1 << 10
	MiB Size = 1 << 20
	GiB Size = 1 << 30
)

const sizeExample = "a size; write it like 512K, 512 KiB or 4 MB"

// Set reads 512K, 512 KiB or 4 MB. A bare number is bytes, and auto is zero.
func (s *Size) Set(text string) error {
	if strings.EqualFold(strings.TrimSpace(text), "auto") {
		*s = 0
		return nil
	}
	number, suffix, err := split(text, sizeExample)
	if err != nil {
		return err
	}
	power, suffix := prefix(suffix)
	base := 1024.0
	switch strings.ToLower(suffix) {
	case "", "i", "ib":
	case "b", "byte", "bytes":
		base = 1000
	default:
		return unreadable(text, sizeExample)
	}
	value, err := bounded(text, number*math.Pow(base, power))
	*s = Size(math.Round(value))
	return err
}

// String is exact in binary units where the size is a small whole number of
// them, and otherwise rounded in decimal units.
func (s Size) String() string {
	if count, name := s.binary(); name != "B" && count < 10000 {
		return s.Exact()
	}
	return prefixed(float64(s), "B", "KB", "MB", "GB", "TB", "PB")
}

// Exact prints the size so that Set reads the same number back.
func (s Size) Exact() string {
	count, name := s.binary()
	return strconv.FormatInt(count, 10) + " " + name
}

func (s Size) binary() (int64, string) {
	count, names := int64(s), []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for len(names) > 1 && count != 0 && count%1024 == 0 {
		count, names = count/1024, names[1:]
	}
	return count, names[0]
}

// Type names the value in a flag's help.
func (Size) Type() string { return "size" }

// MarshalText loses no digits, unlike String.
func (s Size) MarshalText() ([]byte, error) { return []byte(s.Exact()), nil }

// UnmarshalText reads what Set reads.
func (s *Size) UnmarshalText(text []byte) error { return s.Set(string(text)) }
