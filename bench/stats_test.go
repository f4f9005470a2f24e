package bench

import (
	"math"
	"math/rand/v2"
	"testing"
)

// A machine makes up the samples of entrants that play side by side. Its speed
// drifts by a third, and in each half millisecond it may pause for a time slice.
type machine struct {
	*rand.Rand
	pauses float64
}

// rows returns a row for each cost, which gives the time of an entrant's nth sample in milliseconds.
func (m machine) rows(costs ...func(n int) float64) Result {
	const rounds, blocks, sweeps = 10, 25, 4
	rows := make(Result, len(costs))
	for i := range rows {
		rows[i] = Row{SweepGames: blocks, SweepSamples: blocks, Copies: rounds, Rounds: make([][]float64, rounds)}
	}
	for n := range rounds * blocks * sweeps {
		drift, round := 1.3+0.3*math.Sin(float64(n)/37), n/(blocks*sweeps)
		for i, cost := range costs {
			took := cost(n) * drift * (1 + 0.1*m.Float64())
			for range int(math.Round(cost(n) / 0.5)) {
				if m.Float64() < m.pauses {
					took += 3 + 4*m.Float64()
				}
			}
			rows[i].Rounds[round] = append(rows[i].Rounds[round], took/1000)
		}
	}
	return rows
}

func steady(int) float64 { return 0.5 }

func TestRatiosOnAMadeUpMachine(t *testing.T) {
	for name, test := range map[string]struct {
		cost            func(n int) float64
		low, high, busy float64
	}{
		"a twin":                       {steady, 0.98, 1.02, 0.3},
		"5% more in every game":        {func(int) float64 { return 0.525 }, 1.03, 1.07, 0.3},
		"every twentieth game twice":   {func(n int) float64 { return 0.5 * float64(1+n%20/19) }, 1.02, 1.07, 0.1},
		"a rare long pause of its own": {func(n int) float64 { return 0.5 + 24.5*float64(n%49/48) }, 1.9, 2.1, 0},
		"one game that is always slow": {func(n int) float64 { return 0.5 + 12.5*float64(n%25/24) }, 1.7, 2.3, 0.3},
	} {
		for _, pauses := range []float64{0, test.busy} {
			for seed := range uint64(20) {
				rows := machine{rand.New(rand.NewPCG(seed, 0)), pauses}.rows(steady, test.cost)
				got := rows[1].Against(rows[0])
				if got.Value < test.low || got.Value > test.high || got.Differs() != (test.low > 1) {
					t.Errorf("%s, with %v paused, seed %d: got %+v", name, pauses, seed, got)
				}
			}
		}
	}
}

func TestTimesStandInTheirRatioAndKeepTheBaselinesOwnPauses(t *testing.T) {
	pausing := func(n int) float64 { return 0.5 + 24.5*float64(n%49/48) }
	figures := machine{rand.New(rand.NewPCG(1, 0)), 0}.rows(pausing, steady)
	summarize(figures)
	slow, fast := figures[0].Seconds.Value, figures[1].Seconds.Value
	if math.Abs(fast/slow/figures[1].Ratio.Value-1) > 1e-9 || fast < 0.5e-3 || slow < 1e-3 {
		t.Errorf("got %v and %v, in the ratio %v", slow, fast, figures[1].Ratio)
	}
}

func TestCodeThatNeverMovedHasAWiderInterval(t *testing.T) {
	rows := machine{rand.New(rand.NewPCG(1, 0)), 0}.rows(steady, func(int) float64 { return 0.515 })
	moved := rows[1].Against(rows[0])
	rows[0].Copies = 0
	if stayed := rows[1].Against(rows[0]); !moved.Differs() || stayed.Differs() {
		t.Errorf("3%% reads as %+v between copies, and as %+v against an engine", moved, stayed)
	}
}

func TestSummarize(t *testing.T) {
	// The logarithms are 1, 2 and 3: their mean is 2, with a standard error of 1/√3 and t = 4.303.
	got := Summarize([]float64{math.E, math.Exp(2), math.Exp(3)})
	if math.Abs(math.Log(got.Value)-2) > 1e-9 || math.Abs(math.Log(got.High)-4.4843) > 1e-3 || math.Abs(math.Log(got.Low)+0.4843) > 1e-3 {
		t.Errorf("got %+v", got)
	}
	for degrees, want := range map[int]float64{10: 2.228, 20: 2.086, 60: 2.000, 1000: 1.962} {
		if got := student(degrees); math.Abs(got/want-1) > 0.005 {
			t.Errorf("t at %d degrees is %v, want %v", degrees, got, want)
		}
	}
}
