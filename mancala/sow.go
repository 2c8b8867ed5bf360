package mancala

// Sow lifts the seeds in row[pit] and drops them one by one: towards index 0,
// into the store beyond it, then on from the highest index, for as many laps as
// they last. It changes row and returns the number of seeds stored.
//
// An empty pit changes nothing. Like any index out of range, a pit outside the
// row panics, leaving the row as it was.
func Sow(row []int, pit int) int {
	seeds := row[pit]
	row[pit] = 0
	stored := 0
	for ; seeds > 0; seeds-- {
		pit--
		if pit >= 0 {
			row[pit]++
		} else {
			stored++
			pit = len(row)
		}
	}
	return stored
}

// Sow2 is [Sow] on two rows: down our row, into our store, down their row and
// past their store. It changes both rows and returns the number of seeds stored.
//
// An index past the end of our goes on into their, so len(our) sows their[0].
// A pit outside both rows panics, leaving them as they were.
func Sow2(our, their []int, pit int) int {
	both := Concat(our, their)
	stored := Sow(both, pit)
	copy(our, Slice(both, 0, len(our)))
	copy(their, Slice(both, len(our), len(both)))
	return stored
}

// Slice returns a copy of v from start up to, but excluding, end.
// It panics unless 0 <= start <= end <= len(v).
func Slice(v []int, start, end int) []int {
	return Concat(v[start:end:len(v)], nil)
}

// Concat returns a new slice that holds a followed by b.
func Concat(a, b []int) []int {
	// A constant capacity lets the compiler keep any real board off the heap.
	return append(append(make([]int, 0, 2*MaxPits), a...), b...)
}
