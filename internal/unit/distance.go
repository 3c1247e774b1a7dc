package unit

// Distance is kilometres.
type Distance float64

// Set reads 8376 km or 5200 mi. A bare number is kilometres.
func (d *Distance) Set(text string) error {
	value, err := scaled(text, "a distance; write it like 8376 km",
		map[string]float64{"": 1, "km": 1, "mi": 1.609344, "miles": 1.609344})
	*d = Distance(value)
	return err
}

func (d Distance) String() string { return Number(float64(d)) + " km" }

// Type names the value in a flag's help.
func (Distance) Type() string { return "distance" }

// MarshalText loses no digits, unlike String.
func (d Distance) MarshalText() ([]byte, error) { return []byte(exact(float64(d))), nil }

// UnmarshalText reads what Set reads.
func (d *Distance) UnmarshalText(text []byte) error { return d.Set(string(text)) }
