package mancala

import (
	"slices"
	"testing"
)

func TestSowLoopsRoundOneRow(t *testing.T) {
	for _, c := range []struct {
		row         []int
		pit, stored int
		want        []int
	}{
		{[]int{4, 4, 4, 4, 4, 4}, 1, 1, []int{5, 0, 4, 4, 5, 5}},
		{[]int{5, 0, 4, 4, 5, 5}, 5, 0, []int{6, 1, 5, 5, 6, 0}},
		{[]int{8, 8, 8, 8}, 0, 2, []int{1, 9, 10, 10}},
		{[]int{5}, 0, 3, []int{2}},
		{[]int{1, 0}, 1, 0, []int{1, 0}},
	} {
		row := slices.Clone(c.row)
		if stored := Sow(row, c.pit); stored != c.stored || !slices.Equal(row, c.want) {
			t.Errorf("Sow(%v, %d) = %d, %v; want %d, %v", c.row, c.pit, stored, row, c.stored, c.want)
		}
	}
}

func TestSow2SkipsTheirStore(t *testing.T) {
	for _, c := range []struct {
		our, their         []int
		pit, stored        int
		wantOur, wantTheir []int
	}{
		{[]int{4, 10, 4, 4, 4, 4}, []int{4, 4, 4, 4, 4, 4}, 1, 1, []int{5, 0, 4, 4, 5, 5}, []int{5, 5, 5, 5, 5, 5}},
		{[]int{9, 8, 7}, []int{3, 4, 5}, 0, 2, []int{1, 9, 8}, []int{4, 5, 7}},
		{[]int{0, 0, 0}, []int{4, 0, 0}, 3, 1, []int{1, 1, 1}, []int{0, 0, 0}},
		{[]int{3}, make([]int, 20), 0, 1, []int{0}, append(make([]int, 18), 1, 1)},
	} {
		our, their := slices.Clone(c.our), slices.Clone(c.their)
		stored := Sow2(our, their, c.pit)
		if stored != c.stored || !slices.Equal(our, c.wantOur) || !slices.Equal(their, c.wantTheir) {
			t.Errorf("%+v: got %d, %v, %v", c, stored, our, their)
		}
	}
}

func TestSliceAndConcatReturnCopies(t *testing.T) {
	v := []int{1, 2, 3, 4, 5, 6}
	for _, c := range []struct{ got, want []int }{
		{Slice(v, 2, 5), []int{3, 4, 5}},
		{Slice(v, 0, 6), []int{1, 2, 3, 4, 5, 6}},
		{Slice(v, 3, 4), []int{4}},
		{Slice(v, 6, 6), nil},
		{Concat(v[:2], v[4:]), []int{1, 2, 5, 6}},
		{Concat(nil, v[:1]), []int{1}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
		clear(c.got)
	}
	if !slices.Equal(v, []int{1, 2, 3, 4, 5, 6}) {
		t.Errorf("the argument became %v", v)
	}
}

func TestBadIndexPanicsAndChangesNothing(t *testing.T) {
	row := []int{1, 2, 3, 4}
	for name, call := range map[string]func(){
		"Sow below":      func() { Sow(row, -1) },
		"Sow above":      func() { Sow(row, 4) },
		"Sow2 above":     func() { Sow2(row[:2], row[2:], 4) },
		"Slice past len": func() { Slice(row[:2], 0, 3) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if r := recover(); r == nil || !slices.Equal(row, []int{1, 2, 3, 4}) {
					t.Errorf("panic %v, row %v", r, row)
				}
			}()
			call()
		})
	}
}
