package flows

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"longhaul/internal/shipped"
)

// upgrade replaces each tab that still is as it was installed, and notes that in
// installed. An edited or deleted tab stays so, as do the operator's own.
func upgrade(running []Node, installed, ships Tabs) (upgraded []Node, kept []string) {
	part := func(name string) (tab, others []Node) {
		return split(running, slices.Concat(installed[name], ships[name]))
	}
	kept = shipped.Upgrade(installed, ships, func(name string, version []Node) bool {
		tab, _ := part(name)
		return alike(tab, version)
	}, func(name string) {
		_, others := part(name)
		running = slices.Concat(others, ships[name])
	})
	return running, kept
}

// split parts the nodes that a file has, or that lie on one of its tabs, from the rest.
func split(nodes, file []Node) (inside, outside []Node) {
	ids := map[any]bool{}
	for _, node := range file {
		ids[node["id"]] = true
	}
	for _, node := range nodes {
		if ids[node["id"]] || ids[node["z"]] {
			inside = append(inside, node)
		} else {
			outside = append(outside, node)
		}
	}
	return inside, outside
}

func alike(a, b []Node) bool { return reflect.DeepEqual(meaning(a), meaning(b)) }

// meaning leaves out what any Deploy rewrites: order, positions and empty properties.
func meaning(nodes []Node) map[string]Node {
	byID := map[string]Node{}
	for _, node := range nodes {
		node = maps.Clone(node)
		maps.DeleteFunc(node, func(key string, value any) bool {
			return slices.Contains([]string{"x", "y", "w", "h"}, key) ||
				slices.Contains([]string{"", "false", "<nil>", "[]", "[[]]", "map[]"}, fmt.Sprint(value))
		})
		byID[fmt.Sprint(node["id"])] = node
	}
	return byID
}
