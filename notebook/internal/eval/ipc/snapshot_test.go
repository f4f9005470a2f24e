package ipc

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

type idle struct{ Interpreter }

func (idle) Alone() bool { return true }

func (idle) Library(any) string { return "" }

func snapshotOf[T any](t *testing.T, variable *T) *Snapshot {
	t.Helper()
	s, err := TakeSnapshot(idle{}, []string{"v"}, []any{variable})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func carry[T any](t *testing.T, from, to *T) {
	t.Helper()
	if err := snapshotOf(t, from).Restore([]any{to}, nil); err != nil {
		t.Fatal(err)
	}
}

type item struct {
	Name  string
	Marks [3]int
	Next  *item
}

// A tangle is full of references into itself, and into arrays that nothing holds whole.
type tangle struct {
	Own     [4]item
	Windows [][]item
	Numbers [][]int
	Cells   []*int
	Names   map[*item]*string
}

func (g *tangle) fill(random *rand.Rand) {
	arrays := [][]item{g.Own[:], make([]item, 6), make([]item, 6)}
	some := func() *item { array := arrays[random.IntN(3)]; return &array[random.IntN(len(array))] }
	g.Names = map[*item]*string{}
	for range random.IntN(5) {
		array := arrays[random.IntN(3)]
		from := random.IntN(len(array))
		to := from + random.IntN(len(array)-from+1)
		g.Windows = append(g.Windows, array[from:from+random.IntN(to-from+1):to])
		g.Numbers = append(g.Numbers, some().Marks[random.IntN(4):])
		g.Cells = append(g.Cells, &some().Marks[random.IntN(3)])
		some().Next, g.Names[some()] = some(), &some().Name
	}
}

// scribble writes through every reference, so that any two which no longer share memory end up different.
func (g *tangle) scribble() (seen []int) {
	for _, window := range append(g.Windows, g.Own[:]) {
		for i := range window[:cap(window)] {
			it := &window[:cap(window)][i]
			it.Marks[i%3] += 7
			if name := g.Names[it]; name != nil {
				*name += strings.Repeat("x", i+1)
			}
			if it.Next != nil {
				it.Next.Marks[0] = 2*it.Next.Marks[0] + 1
			}
			seen = append(seen, len(window), len(it.Name), it.Marks[0], it.Marks[1], it.Marks[2])
		}
	}
	for i, numbers := range g.Numbers {
		*g.Cells[i] = 3**g.Cells[i] + 1
		seen = append(append(seen, *g.Cells[i]), numbers...)
	}
	return seen
}

func TestSharingIsKept(t *testing.T) {
	t.Parallel()
	for seed := range uint64(500) {
		var original, restored tangle
		original.fill(rand.New(rand.NewPCG(seed, 0)))
		carry(t, &original, &restored)
		if seed%50 == 0 {
			runtime.GC()
		}
		for range 2 {
			if got, want := restored.scribble(), original.scribble(); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: got %v, want %v", seed, got, want)
			}
		}
	}
}

func TestOddValuesAreExact(t *testing.T) {
	t.Parallel()
	type odd struct {
		Zero  float64
		Nans  map[float64]string
		Units []struct{}
		Unit  *struct{}
		Text  string
	}
	original := odd{math.Copysign(0, -1), map[float64]string{math.NaN(): "a"}, make([]struct{}, 3, 5), &struct{}{}, "\xff"}
	original.Nans[math.NaN()] = "b"
	var got odd
	carry(t, &original, &got)
	if !math.Signbit(got.Zero) || len(got.Nans) != 2 || len(got.Units) != 3 || cap(got.Units) != 5 || got.Unit == nil || got.Text != "\xff" {
		t.Errorf("got %v", got)
	}
}

func TestRowsOfOneArrayAreWrittenOnce(t *testing.T) {
	t.Parallel()
	const n = 1000
	cells, rows := make([]byte, n*n), make([][]byte, n)
	for i := range rows {
		rows[n-1-i] = cells[i*n : (i+1)*n]
	}
	if size := len(snapshotOf(t, &rows).Data); size > n*n+20*n {
		t.Errorf("they take %d bytes", size)
	}
}

func TestEqualValuesHaveEqualData(t *testing.T) {
	t.Parallel()
	data := func(last int) []byte {
		table := map[string][]int{}
		for i := range 50 {
			table[strings.Repeat("k", i)] = []int{i, last}
		}
		return snapshotOf(t, &table).Data
	}
	if one, same, other := data(1), data(1), data(2); !bytes.Equal(one, same) || bytes.Equal(one, other) {
		t.Error("the data do not follow the values")
	}
}

func TestAnotherLayoutIsRefused(t *testing.T) {
	t.Parallel()
	from, to := []int32{1}, []int64{}
	if err := snapshotOf(t, &from).Restore([]any{&to}, nil); err == nil || !strings.Contains(err.Error(), "int64 has another layout") {
		t.Errorf("got %v", err)
	}
}
