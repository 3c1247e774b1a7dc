package row

import "slices"

// Rows widens a list of one measurement's rows.
func Rows[T Row](list []T) []Row {
	rows := make([]Row, len(list))
	for i, r := range list {
		rows[i] = r
	}
	return rows
}

// Only picks one measurement's rows out of a mixed list.
func Only[T Row](rows []Row) []T {
	var list []T
	for _, r := range rows {
		if match, is := r.(T); is {
			list = append(list, match)
		}
	}
	return list
}

// SortByTime puts the oldest row first, and keeps the order of rows of one time.
func SortByTime[T Row](rows []T) {
	slices.SortStableFunc(rows, func(a, b T) int { return a.At().Compare(b.At()) })
}
