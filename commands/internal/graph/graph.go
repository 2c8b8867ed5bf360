// Package graph owns the picture of a game's advantage, move by move.
package graph

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"mancalabot/mancala/engine"
)

// A phone shows the picture about 250 px wide, a third of its size, so everything is drawn large.
const (
	width, height = 750, 480
	textSize      = 32
	markRadius    = 22
	sideMark      = 15 // half the width of a player's mark
	markSpacing   = 2*markRadius + 12
)

var (
	plot = image.Rect(84, 54, width-30, height-96)

	background = color.RGBA{0x1E, 0x1F, 0x22, 0xFF}
	grid       = color.RGBA{0x45, 0x47, 0x4E, 0xFF}
	ink        = color.RGBA{0xF2, 0xF3, 0xF5, 0xFF}
	blue       = color.RGBA{0x55, 0xA0, 0xFF, 0xFF}
	red        = color.RGBA{0xFF, 0x66, 0x60, 0xFF}
	gold       = color.RGBA{0xFF, 0xD2, 0x3F, 0xFF}
)

// Mark returns the letter that the i-th decisive move bears in the picture.
func Mark(i int) string { return string(rune('A' + i)) }

type canvas struct {
	*image.RGBA
	face   font.Face
	scores []engine.Score
	top    int // the margin at the plot's upper edge
}

// Advantage draws the report of a game of at least one move as a PNG. The first player's lead is above the
// axis, exact values are solid and estimates striped.
func Advantage(report engine.Report) ([]byte, error) {
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: textSize, DPI: 72})
	if err != nil {
		return nil, err
	}
	c := canvas{RGBA: image.NewRGBA(image.Rect(0, 0, width, height)), face: face, scores: report.Scores, top: 4}
	for _, s := range c.scores {
		c.top = max(c.top, (max(s.Seeds, -s.Seeds)+3)/4*4)
	}
	c.fill(c.Rect, background)
	c.axes()
	c.curve()
	c.marks(report.Decisive)
	var out bytes.Buffer
	err = png.Encode(&out, c.RGBA)
	return out.Bytes(), err
}

func (c canvas) x(ply int) float64 {
	return float64(plot.Min.X) + float64(plot.Dx()*ply)/float64(len(c.scores)-1)
}

func (c canvas) y(seeds float64) float64 {
	return float64(plot.Min.Y) + float64(plot.Dy())*(1-seeds/float64(c.top))/2
}

func (c canvas) axes() {
	for seeds := -c.top; seeds <= c.top; seeds += c.top / 2 {
		y := int(c.y(float64(seeds)))
		c.fill(image.Rect(plot.Min.X, y-1, plot.Max.X, y+1), grid)
		c.text(strconv.Itoa(max(seeds, -seeds)), plot.Min.X-16, y, 1, ink)
	}
	// The picture holds no words, so each half is labelled with the mark of the player who leads there.
	c.disc(float64(plot.Min.X+sideMark), float64(plot.Min.Y-28), sideMark, blue)
	c.fill(image.Rect(plot.Min.X, plot.Max.Y+12, plot.Min.X+2*sideMark, plot.Max.Y+12+2*sideMark), red)

	moves := len(c.scores) - 1
	step := 5 * (moves/25 + 1)
	for ply := step; ply <= moves; ply += step {
		x := int(c.x(ply))
		c.fill(image.Rect(x-1, plot.Min.Y, x+1, plot.Max.Y), grid)
		c.text(strconv.Itoa(ply), x, height-28, 0.5, ink)
	}
}

// curve shades between the axis and the line, a column at a time, and then draws the line.
func (c canvas) curve() {
	axis := int(c.y(0))
	for x := plot.Min.X; x < plot.Max.X; x++ {
		at := float64((x-plot.Min.X)*(len(c.scores)-1)) / float64(plot.Dx())
		ply, part := math.Modf(at)
		from, to := c.scores[int(ply)], c.scores[int(ply)+1]
		edge := int(c.y(float64(from.Seeds) + part*float64(to.Seeds-from.Seeds)))
		shade := blue
		if edge > axis {
			shade = red
		}
		for y := min(edge, axis); y < max(edge, axis); y++ {
			if from.Exact && to.Exact || (x+y)%18 < 7 {
				c.SetRGBA(x, y, shade)
			}
		}
	}
	for ply := range len(c.scores) - 1 {
		x0, y0 := c.x(ply), c.y(float64(c.scores[ply].Seeds))
		dx, dy := c.x(ply+1)-x0, c.y(float64(c.scores[ply+1].Seeds))-y0
		for t, length := 0.0, math.Hypot(dx, dy); t <= length; t++ {
			c.disc(x0+dx*t/length, y0+dy*t/length, 3, ink)
		}
	}
}

// marks letters the decisive moves. A mark that would touch an earlier one moves up or down, on a stem,
// and so stays over its move's number.
func (c canvas) marks(plies []int) {
	var placed []image.Point
	for _, ply := range plies {
		point := image.Pt(int(c.x(ply+1)), int(c.y(float64(c.scores[ply+1].Seeds))))
		at := clearOf(placed, point)
		c.fill(image.Rect(at.X-2, at.Y, at.X+2, point.Y), gold)
		c.disc(float64(point.X), float64(point.Y), 6, gold)
		placed = append(placed, at)
	}
	for i, at := range placed {
		c.disc(float64(at.X), float64(at.Y), markRadius+3, background)
		c.disc(float64(at.X), float64(at.Y), markRadius, gold)
		c.text(Mark(i), at.X, at.Y, 0.5, background)
	}
}

// clearOf returns the nearest place in the plot, straight above or below a point, that has room for a mark.
func clearOf(marks []image.Point, point image.Point) image.Point {
	for shift := range plot.Dy() {
		for _, y := range []int{point.Y - shift, point.Y + shift} {
			touches := func(m image.Point) bool { return math.Hypot(float64(m.X-point.X), float64(m.Y-y)) < markSpacing }
			if y >= plot.Min.Y && y <= plot.Max.Y && !slices.ContainsFunc(marks, touches) {
				return image.Pt(point.X, y)
			}
		}
	}
	return point
}

func (c canvas) fill(r image.Rectangle, colour color.RGBA) {
	draw.Draw(c.RGBA, r, image.NewUniform(colour), image.Point{}, draw.Src)
}

func (c canvas) disc(cx, cy, radius float64, colour color.RGBA) {
	for y := int(cy - radius); y <= int(cy+radius); y++ {
		for x := int(cx - radius); x <= int(cx+radius); x++ {
			if math.Hypot(float64(x)+0.5-cx, float64(y)+0.5-cy) <= radius {
				c.SetRGBA(x, y, colour)
			}
		}
	}
}

// text writes s centred on y. An anchor of 0 starts it at x, and 1 ends it there.
func (c canvas) text(s string, x, y int, anchor float64, colour color.RGBA) {
	d := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(colour), Face: c.face}
	d.Dot = fixed.P(x-int(anchor*float64(d.MeasureString(s).Round())), y+textSize*3/8)
	d.DrawString(s)
}
