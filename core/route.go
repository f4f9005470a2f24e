package core

import (
	"strings"
	"unicode"

	"snakelab/internal/text"
)

// arrows holds the character of each heading, as a printed board has it.
const arrows = ">v<^"

var otherArrows = strings.NewReplacer("→", ">", "↓", "v", "←", "<", "↑", "^", "V", "v")

// Route returns the game on an n x n board whose head takes the given route, a move a second,
// and then goes straight on. The moves are the arrows > v < ^, and spaces and commas are
// passed over. The game has no apples. It is invalid if no snake could take the route:
// the first move is to the right, none turns back, and only the last may hit the wall.
func Route(n int, route string) Scenario {
	if board := Board(n); board.Err() != nil {
		return board
	}
	var turns []Turn
	head, heading, second := start, East, 0
	for _, arrow := range otherArrows.Replace(route) {
		if unicode.IsSpace(arrow) || arrow == ',' {
			continue
		}
		next := Heading(strings.IndexRune(arrows, arrow))
		switch {
		case next < 0:
			return invalid(text.Errorf("move %d is %q, which is none of the arrows > v < ^", second+1, arrow))
		case checkOnBoard("the head", n, head) != nil:
			return invalid(text.Errorf("move %d hits the wall at %v, so no move can follow it", second, head))
		case next == heading:
		case second == 0:
			return invalid(text.Errorf("the first move must be >: the snake starts heading right, and turns only after a move"))
		case next == (heading+quarters[Left])%4:
			turns = append(turns, Turn{second, Left})
		case next == (heading+quarters[Right])%4:
			turns = append(turns, Turn{second, Right})
		default:
			return invalid(text.Errorf("move %d turns back from %v to %v, but a turn is a quarter turn", second+1, heading, next))
		}
		head, heading, second = Point{head.Row + moves[next].Row, head.Col + moves[next].Col}, next, second+1
	}
	return New(n, nil, turns)
}
