package emoji

import (
	"image"
	"math"

	"mancalabot/mancala"
)

var (
	white     = rgb{255, 255, 255}
	shadow    = rgb{30, 15, 6}
	paleWood  = rgb{214, 158, 94}
	darkWood  = rgb{160, 102, 50}
	pitFloor  = rgb{88, 51, 26}
	gold      = rgb{255, 216, 64}
	emptyInk  = rgb{196, 158, 116}
	sideColor = [2]rgb{mancala.A: {52, 134, 240}, mancala.B: {232, 62, 58}}
)

func (e Emoji) draw() (*image.RGBA, error) {
	c := canvas{image.NewRGBA(image.Rect(0, 0, size, size))}
	var err error
	switch e.kind {
	case blank:
	case plankEnd:
		e.drawPlank(c)
		e.drawArrow(c)
	case store:
		e.drawPlank(c)
		err = e.drawStore(c)
	case pit, playedPit, capturedPit:
		e.drawPlank(c)
		err = e.drawPit(c)
	case tuzdyk:
		e.drawPlank(c)
		e.drawTuzdyk(c)
	case label, playedLabel:
		err = e.drawLabel(c)
	}
	return c.RGBA, err
}

// turn maps a coordinate of A's half of the board to e's: B's half is A's
// turned half way round.
func (e Emoji) turn(v float64) float64 {
	if e.side == mancala.B {
		return size - v
	}
	return v
}

// emblem is the side's shape, round for A and square for B, so that the sides
// differ for those who cannot tell their colours apart.
func (e Emoji) emblem(y, r float64) shape {
	if e.side == mancala.B {
		return box(mid, y, r-1, r-1, r*0.42)
	}
	return disc(mid, y, r)
}

// drawPlank draws a length of the side's half of the board. It runs off the
// tile wherever another tile follows.
func (e Emoji) drawPlank(c canvas) {
	centre, reach := float64(mid), float64(size)
	switch e.kind {
	case store:
		centre = 0
	case plankEnd:
		centre = size
	default:
		reach *= 2
	}
	plank := box(e.turn(centre), mid, reach, mid, 40)
	c.fill(plank, func(x, y float64) rgb {
		bevel := clamp(1 + plank.distance(x, y)/6)
		return wood(x, y).mix(white.mix(shadow, y/mid), 0.45*bevel)
	})
}

// wood repeats every tile along the grain, so that neighbours join unseen.
func wood(x, y float64) rgb {
	along := 2 * math.Pi * x / size
	across := y + 2.2*math.Sin(along+y/19)
	grain := 0.24*math.Sin(across/3.1) + 0.16*math.Sin(across/1.15)
	return paleWood.mix(darkWood, 0.22+grain+y/size*0.4)
}

// drawArrow inlays the direction of sowing.
func (e Emoji) drawArrow(c canvas) {
	tail, barb, tip := e.turn(38), e.turn(72), e.turn(98)
	lines := []shape{stroke(tail, mid, tip, mid, 8), stroke(barb, mid-26, tip, mid, 8), stroke(barb, mid+26, tip, mid, 8)}
	for _, line := range lines {
		c.fill(line.grow(3), flat(pitFloor))
	}
	for _, line := range lines {
		c.fill(line, enamel(sideColor[e.side]))
	}
}

func enamel(col rgb) shader {
	return func(_, y float64) rgb { return col.mix(white, (mid-y)/250).mix(shadow, (y-mid)/200) }
}

// carve hollows out s, lit from above.
func carve(c canvas, s shape, floor rgb) {
	c.wash(s.grow(3), func(_, y float64) rgb { return pitFloor.mix(rgb{255, 226, 176}, y/size) }, 0.8, 2)
	c.fill(s, func(x, y float64) rgb {
		return floor.mix(shadow, 0.7*clamp(1+s.distance(x, y-9)/24))
	})
}

func (e Emoji) drawPit(c canvas) error {
	hollow := e.emblem(mid, 56)
	count := numeral{n: e.n, y: 55, height: 56, maxWidth: 82, ink: white, edge: shadow}
	if e.n == 0 {
		count.y, count.height, count.ink, count.edge = mid, 48, emptyInk, pitFloor.mix(shadow, 0.3)
	}
	carve(c, hollow, pitFloor)
	switch e.kind {
	case capturedPit:
		drawBurst(c)
		count.ink, count.edge = shadow, gold
	case playedPit:
		c.fill(hollow.grow(6), flat(gold))
		c.fill(hollow.grow(-5), flat(shadow))
		c.wash(hollow.grow(-14), flat(pitFloor), 1, 16)
		if e.n == 0 {
			count.ink = gold
		}
	default:
	}
	drawSeeds(c, e.n, sideColor[e.side])
	if e.n > 5 { // These reach up beside the count, and would blur it when small.
		c.wash(box(mid, 50, 44, 34, 28), flat(shadow), 0.6, 16)
	}
	return c.write(count)
}

func (e Emoji) drawStore(c canvas) error {
	col := sideColor[e.side]
	carve(c, e.emblem(mid, 58), col.mix(shadow, 0.08))
	drawSeeds(c, min(e.n, 3), rgb{250, 186, 70})
	count := numeral{n: e.n, y: 56, height: 58, maxWidth: 90, ink: white, edge: col.mix(shadow, 0.72)}
	if e.n == 0 {
		count.y = mid
	}
	return c.write(count)
}

// drawTuzdyk gives a pit the colour and shape of its owner's store, and the cross that players write for it.
func (e Emoji) drawTuzdyk(c canvas) {
	const thickness = 9
	owner := Emoji{side: e.side.Other()}
	c.fill(owner.emblem(mid, 62), flat(white))
	c.fill(owner.emblem(mid, 55), enamel(sideColor[owner.side]))
	c.fill(stroke(44, 44, 84, 84, thickness), flat(white))
	c.fill(stroke(44, 84, 84, 44, thickness), flat(white))
}

// drawBurst marks a capture with a star.
func drawBurst(c canvas) {
	star := shape{c.Rect, func(x, y float64) float64 {
		spike := math.Abs(math.Remainder(math.Atan2(x-mid, y-mid)*10/(2*math.Pi), 1))
		return (length(x-mid, y-mid) - 62 + 44*spike) * 0.6
	}}
	c.fill(star.grow(2), flat(shadow))
	c.fill(star, func(x, y float64) rgb { return gold.mix(rgb{255, 112, 24}, (length(x-mid, y-mid)-28)/24) })
}

// drawSeeds lays seeds round the rim from the bottom, leaving the middle to the
// count. Those that do not fit make a second layer, and any more lie hidden.
func drawSeeds(c canvas, n int, col rgb) {
	const perLayer = 11
	for layer := range 2 {
		seeds := min(n-layer*perLayer, perLayer)
		for i := range seeds {
			sin, cos := math.Sincos((float64(i) - float64(seeds-1)/2) * 2 * math.Pi / perLayer)
			rim := 42 - 8*float64(layer)
			drawSeed(c, mid+rim*sin, mid+rim*cos, col.mix(white, 0.09*float64(i*2%3)))
		}
	}
}

func drawSeed(c canvas, cx, cy float64, col rgb) {
	const r = 11.5
	c.wash(disc(cx+1, cy+2, r+1), flat(shadow), 0.7, 4)
	c.fill(disc(cx, cy, r), func(x, y float64) rgb {
		fromLight := length(x-cx+3, y-cy+4) / r
		return col.mix(white, 0.35-0.6*fromLight).mix(shadow, 0.6*(fromLight-0.7))
	})
	c.wash(disc(cx-3.5, cy-4.5, 2.8), flat(white), 0.9, 2)
}

// drawLabel draws a pit's number on a badge of its own, which reads the same
// on any background. It is smaller than a count, and sits close to its pit.
func (e Emoji) drawLabel(c canvas) error {
	y := e.turn(44)
	col := sideColor[e.side].mix(shadow, 0.22)
	number := numeral{n: e.n, y: y, height: 44, maxWidth: size, ink: white, edge: col}
	badge := e.emblem(y, 35)
	if e.kind == playedLabel {
		col, number.ink, number.edge = gold, shadow, gold
		badge = e.emblem(y, 39)
		c.fill(badge.grow(4), flat(darkWood))
	}
	c.fill(badge, flat(col))
	return c.write(number)
}
