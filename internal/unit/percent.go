package unit

import "fmt"

// Percent runs from 0 to 100.
type Percent float64

// Set reads 0.1% or 0.1, which are the same.
func (p *Percent) Set(text string) error {
	value, err := scaled(text, "a percentage; write it like 0.1%", map[string]float64{"": 1, "%": 1})
	if value > 100 {
		return fmt.Errorf("%q is more than 100%%; write a percentage like 0.1%%", text)
	}
	*p = Percent(value)
	return err
}

// Fraction runs from 0 to 1.
func (p Percent) Fraction() float64 { return float64(p) / 100 }

func (p Percent) String() string { return Number(float64(p)) + " %" }

// Type names the value in a flag's help.
func (Percent) Type() string { return "percent" }

// MarshalText loses no digits, unlike String.
func (p Percent) MarshalText() ([]byte, error) { return []byte(exact(float64(p))), nil }

// UnmarshalText reads what Set reads.
func (p *Percent) UnmarshalText(text []byte) error { return p.Set(string(text)) }
