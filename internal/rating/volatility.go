package rating

import "math"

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
