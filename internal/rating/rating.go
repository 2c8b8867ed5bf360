// Package rating owns the arithmetic of Glicko-2, as Mark Glickman describes it
// in "Example of the Glicko-2 system".
package rating

import (
	"math"
)

const (
	initialValue      = 1500
	initialDeviation  = 350
	initialVolatility = 0.06

	tau   = 0.5      // how fast volatility may change
	scale = 173.7178 // rating points in one unit of the Glicko-2 scale

	// maxOdds caps the log-odds of a result, about 2,400 points of difference, so
	// that no game is ever certain and the variance stays finite.
	maxOdds = 14
)

// Rating is an estimate of a player's strength. Begin with [Initial].
type Rating struct {
	Value      float64 `json:"value"`
	Deviation  float64 `json:"deviation"`
	Volatility float64 `json:"volatility"`
}

// Result is one game, against an opponent as they were rated before it.
type Result struct {
	Opponent Rating
	Score    float64 // 1 for a win, 0.5 for a draw, 0 for a loss
}

// Initial returns the rating of a player who has not played.
func Initial() Rating {
	return Rating{Value: initialValue, Deviation: initialDeviation, Volatility: initialVolatility}
}

// Idle returns r after that many rating periods without a game. Only the
// deviation grows, and never beyond a new player's.
func (r Rating) Idle(periods float64) Rating {
	if periods > 0 {
		r.Deviation = min(math.Hypot(r.Deviation, scale*r.Volatility*math.Sqrt(periods)), initialDeviation)
	}
	return r
}

// Update returns r after one rating period with those results. As in
// [Rating.Idle], the deviation never exceeds a new player's.
func (r Rating) Update(results ...Result) Rating {
	if len(results) == 0 {
		return r.Idle(1)
	}
	var information, surprise float64
	for _, result := range results {
		phi := result.Opponent.Deviation / scale
		g := 1 / math.Sqrt(1+3*phi*phi/(math.Pi*math.Pi))
		odds := max(-maxOdds, min(g*(r.Value-result.Opponent.Value)/scale, maxOdds))
		expected := 1 / (1 + math.Exp(-odds))
		information += g * g * expected * (1 - expected)
		surprise += g * (result.Score - expected)
	}

	phi := r.Deviation / scale
	sigma, _ := volatility(r.Volatility, phi, 1/information, surprise/information)
	phi = min(1/math.Sqrt(1/(phi*phi+sigma*sigma)+information), initialDeviation/scale)
	return Rating{
		Value:      r.Value + scale*phi*phi*surprise,
		Deviation:  min(scale*phi, initialDeviation),
		Volatility: sigma,
	}
}

const (
	tolerance = 1e-6
	maxSteps  = 100 // far more than a search needs; it ends even on nonsense
)

// volatility is step 5 of Glickman's description, in his names. It finds the new
// sigma by the Illinois method, and says how many steps that took.
func volatility(sigma, phi, v, delta float64) (next float64, steps int) {
	origin := math.Log(sigma * sigma)
	excess := delta*delta - phi*phi - v
	f := func(x float64) float64 {
		ex := math.Exp(x)
		spread := phi*phi + v + ex
		return ex*(excess-ex)/(2*spread*spread) - (x-origin)/(tau*tau)
	}

	// The first term of f is above -1/2, so with tau below 2 one step down
	// always brackets the root.
	a, b := origin, origin-tau
	if excess > 0 {
		b = math.Log(excess)
	}
	fa, fb := f(a), f(b)
	for ; math.Abs(b-a) > tolerance && steps < maxSteps; steps++ {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2), steps
}
