package emoji

import (
	"image"
	"math"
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
