package row

import "reflect"

// Values gives a row's time, tags and fields by their stored names, for JSON.
func Values(r Row) map[string]any {
	values, value := map[string]any{"time": r.At()}, reflect.Indirect(reflect.ValueOf(r))
	for _, column := range tables[r.Measurement()].Columns() {
		if member := reflect.Indirect(value.FieldByIndex(column.index)); member.IsValid() {
			if field, present, err := column.value(member); present && err == nil {
				values[column.Name] = field.Interface()
			}
		}
	}
	return values
}

// Tags gives a row's tags by their stored names.
func Tags(r Row) map[string]string {
	tags, value := map[string]string{}, reflect.Indirect(reflect.ValueOf(r))
	for _, column := range tables[r.Measurement()].Columns() {
		if column.Type == Tag {
			tags[column.Name] = value.FieldByIndex(column.index).String()
		}
	}
	return tags
}

// NodeTags lists the tags whose values are nodes' names.
func NodeTags() []string { return []string{"src", "dst", "node"} }
