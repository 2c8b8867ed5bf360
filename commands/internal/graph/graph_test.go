package graph

import (
	"bytes"
	"image/color"
	"image/png"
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
