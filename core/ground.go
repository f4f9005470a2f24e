package core

// This file holds the stepper's storage, which knows nothing of the rule.

// A cell is what lies on one square of the board.
type cell struct {
	holds thing
	snake uint8 // a count, because misreadings let the snake overlap itself
}

type thing uint8

const (
	nothing thing = iota
	apple
	rock
)

// The ground gives each cell a place in one list. A small board has all of them, row by
// row. A larger one gains a tile of 8 x 8 when the game first touches it, so that its
// memory follows the apples and the seconds, and not the area.
type ground struct {
	cells []cell
	width int // of a row on a small board, and 0 on a larger one

	tiles   map[Point]int // the number of each tile, by its top left cell
	corners []Point       // and the other way round
	recent  int           // the tile last asked for, in which the next cell most often lies
}

const (
	largestFlat = 127
	tileSide    = 8
	tileCells   = tileSide * tileSide
)

func newGround(n int) ground {
	if n <= largestFlat {
		return ground{cells: make([]cell, (n+1)*(n+1)), width: n + 1}
	}
	return ground{cells: make([]cell, tileCells), tiles: map[Point]int{{}: 0}, corners: []Point{{}}}
}

// at returns a cell. The pointer holds until the next call of at or place.
func (g *ground) at(p Point) *cell {
	place := g.place(p)
	return &g.cells[place]
}

func (g *ground) place(p Point) int {
	if g.width == 0 {
		return g.placeInTile(p)
	}
	return p.Row*g.width + p.Col
}

func (g *ground) placeInTile(p Point) int {
	row, col := p.Row%tileSide, p.Col%tileSide
	if corner := (Point{p.Row - row, p.Col - col}); corner != g.corners[g.recent] {
		var known bool
		if g.recent, known = g.tiles[corner]; !known {
			g.recent, g.tiles[corner] = len(g.corners), len(g.corners)
			g.corners = append(g.corners, corner)
			g.cells = append(g.cells, make([]cell, tileCells)...)
		}
	}
	return g.recent*tileCells + row*tileSide + col
}

// straight returns how many cells of an n x n board lie ahead of p in its tile, and how far apart their places are.
func (g *ground) straight(p, move Point, n int) (cells, stride int) {
	at, first, last, width := p.Row*move.Row+p.Col*move.Col, 1, n, g.width // at is negative going up or left
	if width == 0 {
		corner := max(at, -at) / tileSide * tileSide
		first, last, width = max(first, corner), min(last, corner+tileSide-1), tileSide
	}
	if at < 0 {
		last = -first
	}
	return last - at, move.Row*width + move.Col
}

// point is the reverse of place.
func (g *ground) point(place int) Point {
	if g.width != 0 {
		return Point{place / g.width, place % g.width}
	}
	corner := g.corners[place/tileCells]
	return Point{corner.Row + place%tileCells/tileSide, corner.Col + place%tileSide}
}

// A trail is the head's place in each of the latest seconds: a ring whose size is a power of two.
type trail []int

func newTrail() trail { return make(trail, 16) }

func (t trail) at(second int) *int { return &t[second&(len(t)-1)] }

// keep makes room for a snake of the given length, which has grown by one, and for its next move.
func (t *trail) keep(length int) {
	if length == len(*t) {
		*t = append(*t, *t...) // in two copies, each place is where the wider mask looks for it
	}
}
