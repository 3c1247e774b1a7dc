package site

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

var members sync.Map

// membersOf lists the members of a struct that are keys of the file.
func membersOf(goType reflect.Type) []reflect.StructField {
	if known, has := members.Load(goType); has {
		return known.([]reflect.StructField)
	}
	keyed := slices.DeleteFunc(reflect.VisibleFields(goType), func(member reflect.StructField) bool {
		return keyOf(member) == "" || keyOf(member) == "-"
	})
	members.Store(goType, keyed)
	return keyed
}

func keyOf(member reflect.StructField) string {
	key, _, _ := strings.Cut(member.Tag.Get("json"), ",")
	return key
}

func rangeOf(tag reflect.StructTag) (least, most int64, bounded bool) {
	if text := tag.Get("range"); text != "" {
		_, err := fmt.Sscanf(text, "%d,%d", &least, &most)
		bounded = err == nil
	}
	return least, most, bounded
}
