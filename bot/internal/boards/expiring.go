package boards

import (
	"maps"
	"sync"
	"time"
)

// expiring is a map whose entries expire. It is safe for concurrent use, and the zero value is ready to use.
type expiring[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]entry[V]
	swept   time.Time
}

type entry[V any] struct {
	value V
	until time.Time
}

func (e *expiring[K, V]) put(key K, value V, now time.Time, life time.Duration) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.entries == nil {
		e.entries = map[K]entry[V]{}
	}
	e.entries[key] = entry[V]{value, now.Add(life)}
	if now.Sub(e.swept) > time.Minute {
		e.swept = now
		maps.DeleteFunc(e.entries, func(_ K, old entry[V]) bool { return !now.Before(old.until) })
	}
}

func (e *expiring[K, V]) get(key K, now time.Time) (V, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.entries[key].value, now.Before(e.entries[key].until)
}

func (e *expiring[K, V]) drop(key K) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.entries, key)
}

// change edits a key's value, if it has one. The entry still expires at the same time.
func (e *expiring[K, V]) change(key K, edit func(*V)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if found, ok := e.entries[key]; ok {
		edit(&found.value)
		e.entries[key] = found
	}
}

// keys lists the keys that have not expired and for whose values chosen returns true.
func (e *expiring[K, V]) keys(now time.Time, chosen func(V) bool) (keys []K) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for key, found := range e.entries {
		if now.Before(found.until) && chosen(found.value) {
			keys = append(keys, key)
		}
	}
	return keys
}
