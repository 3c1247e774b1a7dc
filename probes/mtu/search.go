// Package mtu finds the largest packet that crosses a direction, by trying sizes,
// so that it does not depend on the ICMP errors that a black hole withholds.
package mtu

import "slices"

// search gives the largest size that arrives, from one that does up to a limit.
func search(arrives func(size int) (bool, error), fits, limit int) (int, error) {
	for tooBig, size := limit+1, limit; tooBig-fits > 1; size = nextSize(fits, tooBig) {
		arrived, err := arrives(size)
		switch {
		case err != nil:
			return 0, err
		case arrived:
			fits = size
		default:
			tooBig = size
		}
	}
	return fits, nil
}

// nextSize tries the MTUs of common links and tunnels first, since each failure costs a wait.
func nextSize(fits, tooBig int) int {
	common := []int{1280, 1400, 1420, 1450, 1476, 1492, 1500, 4470, 9000}
	between := slices.DeleteFunc(slices.Clone(common), func(size int) bool { return size <= fits || size >= tooBig })
	switch {
	case slices.Contains(between, 1500):
		return 1500
	case slices.Contains(common, fits):
		return fits + 1
	case len(between) > 0:
		return between[len(between)/2]
	}
	return (fits + tooBig) / 2
}
