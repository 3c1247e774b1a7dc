// Package due keeps, on disk, when each scheduled measurement last had its turn.
package due

import (
	"cmp"
	"slices"
	"time"

	"longhaul/internal/home"
	"longhaul/internal/site"
)

// Task is something to do at intervals.
type Task[T any] struct {
	Key   string
	Every site.Every
	Work  T
}

// Book holds one probe's turns. Only one process uses a book at a time.
type Book[T any] struct {
	path  string
	turns map[string]time.Time
}

// Open starts afresh where the book is missing or torn, which only makes everything due.
func Open[T any](h home.Home, probe string) *Book[T] {
	b := &Book[T]{path: h.Node("due", probe+".json")}
	if home.ReadJSON(b.path, &b.turns) != nil || b.turns == nil {
		b.turns = map[string]time.Time{}
	}
	return b
}

// step stretches an interval of over an hour by a 24th, so that turns move round the clock.
func step(every site.Every) time.Duration {
	if every.Std() > time.Hour {
		return every.Std() + every.Std()/24
	}
	return every.Std()
}

// next is zero for a task that has never run, or that last ran before the clock was set back.
func (b *Book[T]) next(task Task[T], now time.Time) time.Time {
	last, ran := b.turns[task.Key]
	if !ran || last.After(now.Add(step(task.Every))) {
		return time.Time{}
	}
	return last.Add(step(task.Every))
}

// Due lists the tasks whose turn has come, the longest overdue first, and otherwise as given.
func (b *Book[T]) Due(tasks []Task[T], now time.Time) []Task[T] {
	due := slices.DeleteFunc(slices.Clone(tasks), func(task Task[T]) bool {
		early := min(task.Every.Std()/4, 2*time.Second) // a tick is never quite on time
		return task.Every == site.Off || b.next(task, now).After(now.Add(early))
	})
	slices.SortStableFunc(due, func(a, c Task[T]) int { return cmp.Compare(b.next(a, now).Unix(), b.next(c, now).Unix()) })
	return due
}

// Take uses up the turns of tasks. A late task keeps its rhythm, and missed turns are not made up.
func (b *Book[T]) Take(now time.Time, tasks ...Task[T]) error {
	if len(tasks) == 0 {
		return nil
	}
	for _, task := range tasks {
		turn := b.next(task, now)
		if !turn.Add(step(task.Every)).After(now) {
			turn = now
		}
		b.turns[task.Key] = turn
	}
	return home.WriteJSON(b.path, b.turns)
}
