package emoji

import (
	"bytes"
	"image"
	"image/png"
	"regexp"
	"testing"

	"mancalabot/mancala"
)

func TestNamesAreUniqueValidAndLeaveRoomForNewArt(t *testing.T) {
	valid := regexp.MustCompile(`^[a-z0-9_]{2,32}$`)
	seen := map[string]bool{}
	for _, e := range All() {
		if !valid.MatchString(e.Name()) || seen[e.Name()] {
			t.Errorf("name %q is invalid or repeated", e.Name())
		}
		seen[e.Name()] = true
	}
	if 3*len(seen) > 2000 {
		t.Errorf("three versions of %d emoji exceed Discord's 2,000", len(seen))
	}
}

func encode(tb testing.TB, e Emoji) []byte {
	tb.Helper()
	data, err := e.PNG()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestEveryPictureIsSmallSquareAndItsOwn(t *testing.T) {
	t.Parallel()
	seen := map[string]string{}
	for _, e := range All() {
		data := encode(t, e)
		got, err := png.DecodeConfig(bytes.NewReader(data))
		if err != nil || got.Width != 128 || got.Height != 128 || len(data) > 48<<10 {
			t.Errorf("%s is %dx%d in %d bytes, error %v", e.Name(), got.Width, got.Height, len(data), err)
		}
		if twin, ok := seen[string(data)]; ok {
			t.Errorf("%s looks the same as %s", e.Name(), twin)
		}
		seen[string(data)] = e.Name()
	}
}

func TestPicturesAreTheSameEveryTime(t *testing.T) {
	e := Emoji{pit, mancala.B, 17}
	if first, second := encode(t, e), encode(t, e); !bytes.Equal(first, second) {
		t.Error("two drawings differ")
	}
}

// fingerprint sums each channel, weighted by place so that moving things shows.
func fingerprint(img *image.RGBA) (sums [4]int) {
	for i, v := range img.Pix {
		x, y := i/4%size, i/4/size
		sums[i%4] += int(v) * (1 + x/5%3 + y/7%4)
	}
	return sums
}

func TestArtChangesOnlyWithItsVersion(t *testing.T) {
	// Processors that fuse multiplication and addition round a few pixels differently.
	const tolerance = 500
	recorded := map[string][4]int{
		"ea0_1":  {8767682, 6786480, 4927215, 13565331},
		"sb20_1": {8576766, 5447768, 4432173, 13567172},
		"pa4_1":  {6657794, 5345756, 4330266, 14035200},
		"pb15_1": {7309177, 5034999, 3999623, 14035200},
		"qa0_1":  {8275535, 6217801, 2493330, 14035200},
		"xb0_1":  {9709567, 6442042, 2380716, 14035200},
		"ta0_1":  {12431676, 7459114, 7033980, 14035200},
		"la3_1":  {1170929, 1828816, 2706931, 3425206},
		"mb6_1":  {4908892, 3980812, 1268922, 6042300},
	}
	for _, e := range []Emoji{
		{plankEnd, mancala.A, 0}, {store, mancala.B, 20}, {pit, mancala.A, 4}, {pit, mancala.B, 15},
		{playedPit, mancala.A, 0}, {capturedPit, mancala.B, 0}, {label, mancala.A, 3}, {playedLabel, mancala.B, 6},
		{tuzdyk, mancala.A, 0},
	} {
		img, err := e.draw()
		if err != nil {
			t.Fatal(err)
		}
		got, want := fingerprint(img), recorded[e.Name()]
		for i := range got {
			if max(got[i]-want[i], want[i]-got[i]) > tolerance {
				t.Errorf("the art changed: raise artVersion, then record %q: %#v", e.Name(), got)
				break
			}
		}
	}
}

func BenchmarkPNG(b *testing.B) {
	for b.Loop() {
		encode(b, Emoji{pit, mancala.A, 12})
	}
}
