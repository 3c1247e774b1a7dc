package site

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Section is a set of keys, with the places in the file where it can stand.
type Section struct {
	Places []string
	Keys   []Key

	goType reflect.Type
}

// Key describes one key, for the reference page.
type Key struct{ Name, Takes, Doc string }

// Title lists the section's places, in Markdown.
func (s Section) Title() string {
	if s.Places[0] == "" {
		return "Top level"
	}
	return "`" + strings.Join(s.Places, "`, `") + "`"
}

// Sections describes the whole file, from the top down.
func Sections() []*Section {
	var sections []*Section
	var visit func(goType reflect.Type, place string)
	visit = func(goType reflect.Type, place string) {
		known := slices.IndexFunc(sections, func(section *Section) bool { return section.goType == goType })
		switch {
		case goType.Kind() == reflect.Pointer:
			visit(goType.Elem(), place)
		case isScalar(goType):
		case goType.Kind() == reflect.Map:
			visit(goType.Elem(), place+".NAME")
		case goType.Kind() == reflect.Slice:
			visit(goType.Elem(), place+"[]")
		case known >= 0:
			sections[known].Places = append(sections[known].Places, place)
		default:
			section := &Section{Places: []string{place}, goType: goType}
			sections = append(sections, section)
			for _, member := range membersOf(goType) {
				section.Keys = append(section.Keys, Key{keyOf(member), takes(member.Type, member.Tag), member.Tag.Get("doc")})
				visit(member.Type, strings.TrimPrefix(place+"."+keyOf(member), "."))
			}
		}
	}
	visit(reflect.TypeFor[Site](), "")
	return sections
}

func takes(goType reflect.Type, tag reflect.StructTag) string {
	least, most, bounded := rangeOf(tag)
	switch {
	case goType.Kind() == reflect.Pointer:
		return takes(goType.Elem(), tag)
	case !isScalar(goType) && goType.Kind() == reflect.Slice:
		return "list: " + takes(goType.Elem(), tag)
	case !isScalar(goType):
		return "keys"
	case tag.Get("enum") != "":
		return strings.ReplaceAll(tag.Get("enum"), ",", ", ")
	case bounded:
		return fmt.Sprintf("%d to %d", least, most)
	}
	if plain, has := plainTypes[goType.Name()]; has {
		return plain
	}
	return strings.ToLower(goType.Name())
}

var plainTypes = map[string]string{"bool": "true, false", "string": "text", "int": "number", "Every": "duration, off"}
