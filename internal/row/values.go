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
