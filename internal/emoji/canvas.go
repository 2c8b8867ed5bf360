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

const (
	size = 128
	mid  = size / 2
)

// rgb is a colour with channels from 0 to 255.
type rgb struct{ r, g, b float64 }

// mix returns the colour t of the way from c to d, stopping at either.
func (c rgb) mix(d rgb, t float64) rgb {
	t = clamp(t)
	return rgb{c.r + (d.r-c.r)*t, c.g + (d.g-c.g)*t, c.b + (d.b-c.b)*t}
}

func clamp(v float64) float64 { return max(0, min(v, 1)) }

// A shape gives each point's distance outside its edge, negative within.
// Distances make smooth edges, outlines and shadows alike.
type shape struct {
	bounds   image.Rectangle
	distance func(x, y float64) float64
}

// A shader gives the colour at a point.
type shader func(x, y float64) rgb

func flat(c rgb) shader { return func(_, _ float64) rgb { return c } }

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

// box is a rectangle that reaches w and h from its centre, with corners of radius r.
func box(cx, cy, w, h, r float64) shape {
	return shape{
		image.Rect(int(cx-w)-1, int(cy-h)-1, int(cx+w)+1, int(cy+h)+1),
		func(x, y float64) float64 {
			dx, dy := math.Abs(x-cx)-w+r, math.Abs(y-cy)-h+r
			if dx > 0 && dy > 0 {
				return length(dx, dy) - r
			}
			return max(dx, dy) - r
		},
	}
}

func disc(cx, cy, r float64) shape { return box(cx, cy, r, r, r) }

// stroke is a line with round ends that reaches r to each side.
func stroke(x0, y0, x1, y1, r float64) shape {
	dx, dy := x1-x0, y1-y0
	return shape{
		image.Rect(int(x0), int(y0), int(x1), int(y1)).Inset(-int(r) - 1),
		func(x, y float64) float64 {
			t := clamp(((x-x0)*dx + (y-y0)*dy) / (dx*dx + dy*dy))
			return length(x-x0-t*dx, y-y0-t*dy) - r
		},
	}
}

func (s shape) grow(by float64) shape {
	return shape{
		s.bounds.Inset(-int(by) - 1),
		func(x, y float64) float64 { return s.distance(x, y) - by },
	}
}

type canvas struct{ *image.RGBA }

func (c canvas) fill(s shape, paint shader) { c.wash(s, paint, 1, 1) }

// wash paints s at the given opacity, fading over blur pixels at its edge.
func (c canvas) wash(s shape, paint shader, opacity, blur float64) {
	area := s.bounds.Inset(-int(blur)).Intersect(c.Rect)
	for py := area.Min.Y; py < area.Max.Y; py++ {
		for px := area.Min.X; px < area.Max.X; px++ {
			x, y := float64(px)+0.5, float64(py)+0.5
			if cover := clamp(0.5 - s.distance(x, y)/blur); cover > 0 {
				c.blend(px, py, paint(x, y), cover*opacity)
			}
		}
	}
}

func (c canvas) blend(x, y int, col rgb, opacity float64) {
	pixel := c.Pix[c.PixOffset(x, y):]
	for i, v := range [4]float64{col.r, col.g, col.b, 255} {
		pixel[i] = uint8(v*opacity + float64(pixel[i])*(1-opacity) + 0.5)
	}
}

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
