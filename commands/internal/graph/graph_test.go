package graph

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"testing"

	"mancalabot/mancala/engine"
)

func TestLeadIsShadedOnItsSideAndEstimatesAreStriped(t *testing.T) {
	data, err := Advantage(engine.Report{Scores: []engine.Score{{Seeds: 8}, {Seeds: 8}, {Seeds: -8, Exact: true}, {Seeds: -8, Exact: true}}})
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	// share returns how many of 100 pixels in a line have a colour.
	share := func(x, y int, want color.RGBA) (n int) {
		for i := range 100 {
			if color.RGBAModel.Convert(picture.At(x+i, y)) == want {
				n++
			}
		}
		return n
	}
	early, late, axis := plot.Min.X+20, plot.Max.X-120, plot.Min.Y+plot.Dy()/2
	if n := share(early, axis-40, blue); n < 20 || n > 60 {
		t.Errorf("an estimated lead for blue is %d%% shaded, want stripes", n)
	}
	if n := share(late, axis+40, red); n != 100 {
		t.Errorf("an exact lead for red is %d%% shaded, want solid", n)
	}
	if n := share(early, axis+40, red) + share(late, axis-40, blue); n != 0 {
		t.Error("the side that is behind is shaded")
	}
}

func TestNoMarkHidesAnother(t *testing.T) {
	// wholeMarks counts the places where a mark's gold rim is unbroken.
	wholeMarks := func(picture image.Image) (n int) {
		whole := func(x, y int) bool {
			for angle := 0.0; angle < 2*math.Pi; angle += 0.1 {
				sin, cos := math.Sincos(angle)
				if picture.At(x+int(cos*(markRadius-1)), y+int(sin*(markRadius-1))) != gold {
					return false
				}
			}
			return true
		}
		var found []image.Rectangle
		for x := plot.Min.X; x <= plot.Max.X; x++ {
			for y := plot.Min.Y; y <= plot.Max.Y; y++ {
				if !slices.ContainsFunc(found, image.Pt(x, y).In) && whole(x, y) {
					found = append(found, image.Rect(x, y, x, y).Inset(-5))
				}
			}
		}
		return len(found)
	}
	for _, seeds := range [][3]int{{0, 0, 0}, {1, -1, 1}, {20, 20, 20}, {-20, -19, -20}} {
		report := engine.Report{Scores: make([]engine.Score, 61), Decisive: []int{57, 58, 59}}
		report.Scores[0].Seeds = 20
		for i, ply := range report.Decisive {
			report.Scores[ply+1].Seeds = seeds[i]
		}
		data, err := Advantage(report)
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		if n := wholeMarks(picture); n != 3 {
			t.Errorf("at leads of %v, %d of 3 marks are whole", seeds, n)
		}
	}
}
