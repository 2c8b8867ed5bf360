package view

import (
	"fmt"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// ClockName returns the time for a move in words.
func ClockName(c match.Clock) string {
	const day = 24 * time.Hour
	switch d := c.Duration(); {
	case d >= day:
		return words.Count(int(d/day), "day")
	case d >= time.Hour:
		return words.Count(int(d/time.Hour), "hour")
	default:
		return words.Count(int(d/time.Minute), "minute")
	}
}

// Relative returns a time that Discord keeps counting down by itself, as "in 2 hours".
func Relative(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }
