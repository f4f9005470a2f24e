package judge

import "slices"

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func mapped[T, U any](items []T, to func(T) U) []U {
	list := make([]U, len(items))
	for i, item := range items {
		list[i] = to(item)
	}
	return list
}

func count[T any](items []T, is func(T) bool) int { return len(filter(items, is)) }

func all[T any](items []T, is func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !is(item) })
}

// spread returns up to n of the items, evenly spaced.
func spread[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	chosen := make([]T, n)
	for i := range chosen {
		chosen[i] = items[i*len(items)/n]
	}
	return chosen
}
