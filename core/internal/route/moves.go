// Package route designs games by where the head goes, for the judge and for lab's searches.
package route

import "snakelab/core"

var moves = [...]core.Point{core.East: {Col: 1}, core.South: {Row: 1}, core.West: {Col: -1}, core.North: {Row: -1}}

// Ahead returns the cell that lies so many moves from p, with no notice taken of walls.
func Ahead(p core.Point, h core.Heading, count int) core.Point {
	return core.Point{Row: p.Row + count*moves[h].Row, Col: p.Col + count*moves[h].Col}
}

// Turned returns the heading after a turn.
func Turned(h core.Heading, side core.Side) core.Heading {
	if side == core.Left {
		return (h + 3) % 4
	}
	return (h + 1) % 4
}

// Opposite returns the other side.
func Opposite(side core.Side) core.Side { return core.Left + core.Right - side }
