package home

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// Format is the version of all that a stack stores: its files, the hub's state and the rows.
// It goes up with any change that an older program would misread.
const Format = 1

// FormatFile holds the format of the state folder. A folder without one has format 1.
func (h Home) FormatFile() string { return h.Path("format") }

// CheckFormat refuses what a newer program has stored.
func CheckFormat(what string, format int) error {
	if format <= Format {
		return nil
	}
	return fmt.Errorf("%s has format %d, from a newer longhaul, and this one reads only up to format %d; upgrade longhaul (nothing was changed)",
		what, format, Format)
}

func (h Home) checkFormat() error {
	text, err := os.ReadFile(h.FormatFile())
	if err != nil {
		return nil // there is no state, or none that this user could harm
	}
	format, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil {
		return fmt.Errorf("%s should hold the number of the state's format, such as %d; put it back", h.FormatFile(), Format)
	}
	return CheckFormat(h.State, format)
}
