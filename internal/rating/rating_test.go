package rating

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestGlickmansWorkedExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.Update(
		Result{Rating{1400, 30, 0.06}, 1},
		Result{Rating{1550, 100, 0.06}, 0},
		Result{Rating{1700, 300, 0.06}, 0},
	)
	// The paper rounds at each step, so its last digits can be one out.
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v, want 1464.06, 151.52, 0.05999", got)
	}
}

func TestIdlenessOnlyWidensTheDeviation(t *testing.T) {
	r := Rating{1700, 50, 0.06}
	for periods, want := range map[float64]float64{-1: 50, 0: 50, 1: 51.07, 100: 115.60, 1e6: 350} {
		got := r.Idle(periods)
		if math.Abs(got.Deviation-want) > 0.01 || got.Value != r.Value || got.Volatility != r.Volatility {
			t.Errorf("after %v periods: got %+v, want deviation %v", periods, got, want)
		}
	}
	if r.Update() != r.Idle(1) {
		t.Errorf("a period without games gave %+v", r.Update())
	}
}

func TestPlayingNarrowsTheDeviation(t *testing.T) {
	r := Initial()
	for game := range 20 {
		if game < 5 && r.Deviation <= 110 {
			t.Fatalf("%+v is settled after %d games", r, game)
		}
		r = r.Update(Result{r, 0.5})
	}
	if r.Deviation > 110 || r.Value != 1500 {
		t.Errorf("20 draws with an equal gave %+v", r)
	}
}

func TestResultsMoveRatingsTheRightWayAndStayFinite(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(spread float64) Rating {
		return Rating{1500 + spread*random.NormFloat64(), 20 + 330*random.Float64(), 0.03 + 0.1*random.Float64()}
	}
	for _, spread := range []float64{100, 1000, 100_000} {
		for range 2000 {
			r, opponent := draw(spread), draw(spread)
			win, loss := r.Update(Result{opponent, 1}), r.Update(Result{opponent, 0})
			if win.Value <= r.Value || loss.Value >= r.Value {
				t.Fatalf("%+v against %+v: win %+v, loss %+v", r, opponent, win, loss)
			}
			for _, got := range []Rating{win, loss, r.Update(Result{opponent, 0.5})} {
				sane := math.Abs(got.Value-r.Value) < 1000 && got.Deviation > 0 && got.Deviation <= 350 && got.Volatility > 0 && got.Volatility < 1
				if !sane {
					t.Fatalf("%+v against %+v: got %+v", r, opponent, got)
				}
			}
		}
	}
}

func TestVolatilitySearchEndsWellWithinItsBound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		sigma, phi, v := 0.03+0.1*random.Float64(), 2*random.Float64(), 4*math.Exp(13*random.Float64())
		delta := v * (2*random.Float64() - 1)
		if next, steps := volatility(sigma, phi, v, delta); steps > maxSteps/2 || math.IsNaN(next) {
			t.Fatalf("volatility(%v, %v, %v, %v) = %v in %d steps", sigma, phi, v, delta, next, steps)
		}
	}
}
