package site

import (
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // a node may have no zone files

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// Zone is a time zone by its IANA name.
type Zone struct{ *time.Location }

// UnmarshalText refuses Local, which differs between a site's machines.
func (z *Zone) UnmarshalText(text []byte) error {
	name := string(text)
	titled := strings.ReplaceAll(cases.Title(language.English).String(strings.ReplaceAll(name, "_", " ")), " ", "_")
	for _, spelling := range []string{name, titled, strings.ToUpper(name)} {
		if location, err := time.LoadLocation(spelling); err == nil && location != time.Local {
			z.Location = location
			return nil
		}
	}
	return fmt.Errorf("%q is not a time zone; use an IANA name such as America/Mexico_City or UTC", name)
}
