package main

import (
	"path/filepath"
	"reflect"
	"testing"

	"mancalabot/mancala"
)

func TestListedScoresAreEven(t *testing.T) {
	starts, err := readList("../../fair_starts.txt")
	if err != nil {
		t.Fatal(err)
	}
	if embedded := len(mancala.FairStarts(mancala.Classic)) + len(mancala.FairStarts(mancala.Kalah)); len(starts) != embedded {
		t.Errorf("%d starts are listed, and %d embedded", len(starts), embedded)
	}
	for _, s := range starts {
		if s.Games < 400 || s.Score < 45 || s.Score > 55 {
			t.Errorf("%+v is not 45 to 55%% in at least 400 games", s)
		}
	}
}

func TestFilesReadBack(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	want := progress{
		Tried:  map[mancala.Rules]int{mancala.Classic: 3, mancala.Kalah: 7},
		Starts: []start{{mancala.Kalah, "4,4,3,4,4,4/0/4,4,4,5,4,4/0 a", 49.125, 400}},
	}
	if err := want.write(file); err != nil {
		t.Fatal(err)
	}
	if got, err := readProgress(file); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("progress = %+v, %v; want %+v", got, err, want)
	}
	if err := writeList(file, want.Starts); err != nil {
		t.Fatal(err)
	}
	if got, err := readList(file); err != nil || !reflect.DeepEqual(got, want.Starts) {
		t.Errorf("list = %+v, %v; want %+v", got, err, want.Starts)
	}
}
