package emoji

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

var typeface = sync.OnceValues(func() (*sfnt.Font, error) { return sfnt.Parse(gobold.TTF) })

// numeral is a number to be written across the middle of a tile.
type numeral struct {
	n         int
	y         float64 // of its centre
	height    float64
	maxWidth  float64 // a wider number is condensed
	ink, edge rgb
}

func (c canvas) write(num numeral) error {
	mask, err := num.mask()
	if err != nil {
		return err
	}
	c.stamp(mask, num.edge, 5.5, 12)
	c.stamp(mask, num.ink, 1.2, 4)
	return nil
}

// stamp paints mask at several points on a circle, which thickens it by radius.
func (c canvas) stamp(mask *image.Alpha, col rgb, radius float64, points int) {
	src := image.NewUniform(color.RGBA{uint8(col.r), uint8(col.g), uint8(col.b), 255})
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(points))
		offset := image.Pt(int(math.Round(radius*cos)), int(math.Round(radius*sin)))
		draw.DrawMask(c.RGBA, c.Rect, src, image.Point{}, mask, offset, draw.Over)
	}
}

func (num numeral) mask() (*image.Alpha, error) {
	outline, err := digits(num.n)
	if err != nil {
		return nil, err
	}
	b := outline.Bounds()
	scaleY := num.height / float64(b.Max.Y-b.Min.Y)
	scaleX := min(scaleY, num.maxWidth/float64(b.Max.X-b.Min.X))
	r := vector.NewRasterizer(size, size)
	for _, seg := range outline {
		var x, y [3]float32
		for i, p := range seg.Args {
			x[i] = float32(mid + scaleX*float64(p.X-(b.Min.X+b.Max.X)/2))
			y[i] = float32(num.y + scaleY*float64(p.Y-(b.Min.Y+b.Max.Y)/2))
		}
		switch seg.Op {
		case sfnt.SegmentOpMoveTo:
			r.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			r.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			r.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			r.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	mask := image.NewAlpha(r.Bounds())
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask, nil
}

// digits returns the outline of n. The font's zero is slashed and reads as an
// eight when small, so a letter O narrowed to a digit's width stands in for it.
func digits(n int) (sfnt.Segments, error) {
	f, err := typeface()
	if err != nil {
		return nil, fmt.Errorf("parse font: %w", err)
	}
	const em, pitch = fixed.Int26_6(100 << 6), fixed.Int26_6(57 << 6)
	var outline sfnt.Segments
	for place, digit := range strings.ReplaceAll(strconv.Itoa(n), "0", "O") {
		index, err := f.GlyphIndex(nil, digit)
		if err != nil {
			return nil, fmt.Errorf("find %q: %w", digit, err)
		}
		advance, err := f.GlyphAdvance(nil, index, em, font.HintingNone)
		if err != nil {
			return nil, fmt.Errorf("measure %q: %w", digit, err)
		}
		glyph, err := f.LoadGlyph(nil, index, em, nil)
		if err != nil {
			return nil, fmt.Errorf("load %q: %w", digit, err)
		}
		for _, seg := range glyph {
			for i, p := range seg.Args {
				seg.Args[i].X = p.X*pitch/advance + fixed.Int26_6(place)*pitch
			}
			outline = append(outline, seg)
		}
	}
	return outline, nil
}
