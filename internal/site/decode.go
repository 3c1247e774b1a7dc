package site

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxValues bounds what aliases can expand to.
const maxValues = 1_000_000

// decoder fills a Site from YAML nodes, noting each value's line and going on past mistakes.
type decoder struct {
	*checker
	values int
}

func (d *decoder) decode(node *yaml.Node, target reflect.Value, key string, tag reflect.StructTag) {
	if d.values++; d.values == maxValues {
		d.failAt(node.Line, "the file expands to more than %d values; use fewer aliases", maxValues)
	}
	if d.values >= maxValues {
		return
	}
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
		applyDefaults(target)
	}
	d.lines[target.Addr().Interface()] = node.Line
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	switch {
	case node.Tag == "!!null":
	case isScalar(target.Type()):
		d.scalar(node, target, key, tag)
	case target.Kind() == reflect.Slice:
		d.list(node, target, key, tag)
	case node.Kind != yaml.MappingNode:
		d.failAt(node.Line, "%s takes keys with values; write each on an indented line below it, as key: value", key)
	default:
		d.mapping(node, target, key, 0)
	}
}

func applyDefaults(target reflect.Value) {
	if target.Kind() != reflect.Struct {
		return
	}
	for member, value := range target.Fields() {
		if member.IsExported() {
			applyDefaults(value)
		}
	}
	if section, has := target.Addr().Interface().(interface{ defaults() }); has {
		section.defaults()
	}
}

func isScalar(goType reflect.Type) bool {
	return reflect.PointerTo(goType).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) ||
		!slices.Contains([]reflect.Kind{reflect.Struct, reflect.Map, reflect.Slice}, goType.Kind())
}

// list takes a lone value as a list of one.
func (d *decoder) list(node *yaml.Node, target reflect.Value, key string, tag reflect.StructTag) {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	items = slices.DeleteFunc(slices.Clone(items), func(item *yaml.Node) bool { return item.Tag == "!!null" })
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, item := range items {
		d.decode(item, target.Index(i), key, tag)
	}
}

const maxMergeDepth = 8

func (d *decoder) mapping(node *yaml.Node, target reflect.Value, key string, depth int) {
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[0].Tag != "!!merge" {
			continue
		}
		if merged := pair[1].Alias; merged != nil && merged.Kind == yaml.MappingNode && depth < maxMergeDepth && d.values < maxValues {
			d.values++
			d.mapping(merged, target, key, depth+1)
		} else {
			d.failAt(pair[0].Line, "<< cannot merge this; give it one alias of other keys, as in <<: *name")
		}
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		name, value := pair[0], pair[1]
		spelled := name.Value
		if target.Kind() == reflect.Struct {
			spelled = strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(spelled))
		}
		switch {
		case name.Tag == "!!merge":
		case seen[spelled] != 0:
			d.failAt(name.Line, "%s is also on line %d; keep one of the two", name.Value, seen[spelled])
		case target.Kind() == reflect.Map:
			d.entry(name, value, target)
		default:
			d.member(name, value, target, spelled, key)
		}
		seen[spelled] = name.Line
	}
}

func (d *decoder) entry(name, value *yaml.Node, target reflect.Value) {
	if target.IsNil() {
		target.Set(reflect.MakeMap(target.Type()))
	}
	entry := reflect.New(target.Type().Elem()).Elem()
	d.decode(value, entry, name.Value, "")
	d.lines[entry.Interface()] = name.Line
	target.SetMapIndex(reflect.ValueOf(name.Value), entry)
}

func (d *decoder) member(name, value *yaml.Node, target reflect.Value, spelled, parent string) {
	var keys []string
	for _, member := range membersOf(target.Type()) {
		if keyOf(member) == spelled {
			d.decode(value, target.FieldByIndex(member.Index), spelled, member.Tag)
			return
		}
		keys = append(keys, keyOf(member))
	}
	if !d.full() {
		d.failAt(name.Line, "unknown key %q in %s; %s", name.Value, parent, Suggest(spelled, keys))
	}
}

func (d *decoder) scalar(node *yaml.Node, target reflect.Value, key string, tag reflect.StructTag) {
	if node.Kind != yaml.ScalarNode {
		d.failAt(node.Line, "%s takes one value; write it as %s: value", key, key)
		return
	}
	err := setScalar(target, strings.TrimSpace(node.Value))
	if err == nil {
		err = constrain(target, tag)
	}
	if err != nil {
		d.failAt(node.Line, "%s: %v", key, err)
	}
}

var truths = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

func setScalar(target reflect.Value, text string) error {
	if reader, reads := target.Addr().Interface().(encoding.TextUnmarshaler); reads {
		return reader.UnmarshalText([]byte(text))
	}
	switch target.Kind() {
	case reflect.Bool:
		truth, known := truths[strings.ToLower(text)]
		if !known {
			return fmt.Errorf("%q is neither true nor false; write one of the two", text)
		}
		target.SetBool(truth)
	case reflect.Int:
		number, err := strconv.Atoi(text)
		if err != nil {
			return fmt.Errorf("%q is not a whole number; write digits only", text)
		}
		target.SetInt(int64(number))
	default:
		target.SetString(text)
	}
	return nil
}

// constrain applies a member's enum tag, in any letter case, or its range tag.
func constrain(value reflect.Value, tag reflect.StructTag) error {
	if enum := tag.Get("enum"); enum != "" {
		choices, word := strings.Split(enum, ","), strings.ToLower(value.String())
		if !slices.Contains(choices, word) {
			return fmt.Errorf("%q is not a choice; %s", value.String(), Suggest(word, choices))
		}
		value.SetString(word)
	}
	if least, most, bounded := rangeOf(tag); bounded && (value.Int() < least || value.Int() > most) {
		return fmt.Errorf("%d is out of range; use %d to %d", value.Int(), least, most)
	}
	return nil
}
