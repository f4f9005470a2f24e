// Methods, an embedded generic queue, a heap of turns, a Stringer and errors.
package main

import (
	"container/heap"
	"errors"
	"fmt"
	"slices"
)

type Heading int

const (
	East Heading = iota
	South
	West
	North
)

func (h Heading) String() string { return [...]string{"east", "south", "west", "north"}[h] }

type Point struct{ Row, Col int }

func (p Point) Step(h Heading) Point {
	switch h {
	case East, West:
		p.Col += 1 - int(h)
	default:
		p.Row += 2 - int(h)
	}
	return p
}

type Queue[T comparable] struct{ items []T }

func (q *Queue[T]) Push(v T)    { q.items = append(q.items, v) }
func (q *Queue[T]) Pop() (v T)  { v, q.items = q.items[0], q.items[1:]; return }
func (q Queue[T]) Has(v T) bool { return slices.Contains(q.items, v) }

type Turn struct {
	at   int
	side string
}

type Turns []Turn

func (t Turns) Len() int           { return len(t) }
func (t Turns) Less(i, j int) bool { return t[i].at < t[j].at }
func (t Turns) Swap(i, j int)      { t[i], t[j] = t[j], t[i] }
func (t *Turns) Push(x any)        { *t = append(*t, x.(Turn)) }
func (t *Turns) Pop() (x any)      { *t, x = (*t)[:len(*t)-1], (*t)[len(*t)-1]; return }

var ErrWall = errors.New("wall")

type Bite struct{ Point }

func (b *Bite) Error() string { return fmt.Sprintf("bite at %+v", b.Point) }

type Game struct {
	Queue[Point]
	turns     Turns
	apples    []Point
	head      Point
	heading   Heading
	n, second int
}

func (g *Game) Tick() (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("heading %v: %w", g.heading, err)
		}
	}()
	g.second++
	switch g.head = g.head.Step(g.heading); {
	case g.head.Row < 1, g.head.Col < 1, g.head.Row > g.n, g.head.Col > g.n:
		return ErrWall
	case g.Has(g.head):
		return &Bite{g.head}
	}
	g.Push(g.head)
	if i := slices.Index(g.apples, g.head); i >= 0 {
		g.apples = slices.Delete(g.apples, i, i+1)
	} else {
		g.Pop()
	}
	if g.turns.Len() > 0 && g.turns[0].at == g.second {
		g.heading = (g.heading + map[string]Heading{"D": 1, "L": 3}[heap.Pop(&g.turns).(Turn).side]) % 4
	}
	return
}

func main() {
	g := Game{head: Point{1, 1}}
	g.Push(g.head)
	var count int
	fmt.Scan(&g.n, &count)
	g.apples = make([]Point, count)
	for i := range g.apples {
		fmt.Scan(&g.apples[i].Row, &g.apples[i].Col)
	}
	fmt.Scan(&count)
	for range count {
		var t Turn
		fmt.Scan(&t.at, &t.side)
		heap.Push(&g.turns, t)
	}
	var err error
	for err == nil {
		err = g.Tick()
	}
	var bite *Bite
	fmt.Println(g.second, err, errors.Is(err, ErrWall), errors.As(err, &bite), g.Queue)
}
