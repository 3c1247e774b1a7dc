// Package shipped decides which of the files that come with the program an upgrade may replace.
package shipped

import (
	"maps"
	"reflect"
	"slices"
)

// Upgrade replaces each item that has a new version, or none any more, and notes that in installed.
// An item that is neither as it was installed nor as it now ships has been edited: it is kept, and named.
func Upgrade[T any](installed, ships map[string]T, is func(name string, version T) bool, replace func(name string)) (kept []string) {
	names := slices.Concat(slices.Collect(maps.Keys(installed)), slices.Collect(maps.Keys(ships)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		switch {
		case reflect.DeepEqual(installed[name], ships[name]):
		case is(name, installed[name]) || is(name, ships[name]):
			replace(name)
			installed[name] = ships[name]
		default:
			kept = append(kept, name)
		}
	}
	return kept
}
