package judge

import (
	"strings"

	"snakelab/core"
	"snakelab/internal/text"
)

// Describe says in a sentence what a program with one misreading does. Of any other rules it says nothing.
func Describe(misreading core.Rules, korean bool) string {
	sentence, _, _ := strings.Cut(Options{Korean: korean}.Language().Say(explanations[misreading]), "\n")
	return sentence
}

// explanations has two sentences for each misreading: what the program does, and what the rule is.
var explanations = map[core.Rules]text.Phrase{
	core.TurnEarly:      "The program turns before the move of second X.\nThe snake first makes that move and then turns, so a turn shows in second X+1.",
	core.TurnLate:       "The program turns one second late, after the move of second X+1.\nThe snake turns as second X ends, so move X+1 already goes the new way.",
	core.TurnGaps:       "The program takes X for the time since the previous turn.\nX counts from the start of the game, so a leg lasts X minus the previous X.",
	core.StopAtLastTurn: "The program stops when it has no turns left.\nAfter the last turn the snake goes straight on until it hits a wall or itself.",
	core.TailIsFree:     "The program lets the head enter the cell that the tail is about to leave.\nThe head moves first, while the tail is still there, so that move ends the game.",
	core.ApplesStay:     "The program leaves an eaten apple on the board, where it feeds the snake again.\nAn apple is gone once it is eaten, so remove it in that second.",
	core.StartUnmarked:  "The program does not count the starting cell (1,1) as snake.\nThe tail stays there while the snake eats, so mark it before the first move.",
	core.ZeroBased:      "The program puts each apple one row too low and one column too far right.\nThe input counts from 1, so on a board that counts from 0, subtract 1 from both.",
	core.SwapRowCol:     "The program reads an apple's column as its row, and its row as its column.\nThe first number is the row, and the snake starts by moving along row 1.",
	core.SwapLeftRight:  "The program turns right on L and left on D.\nSides are the snake's own: heading right, D takes it down and L takes it up.",
	core.OneShort:       "The program answers the last second that the snake survives.\nThe fatal move takes a second too, so count it before testing for a collision.",
}

// twins list the mistakes that give the very answers of these misreadings. A snake that starts
// heading down plays the right game mirrored in the diagonal, with its apples and its sides exchanged.
var twins = map[core.Rules]struct{ name, mistakes text.Phrase }{
	core.SwapRowCol | core.SwapLeftRight: {"or it starts heading down", "- The snake starts heading down, and not right along row 1.\n- Both swap-row-col and swap-left-right, as described below."},
	core.SwapRowCol:                      {"or swapped step tables", "- Swapped step tables: the steps for rows and for columns (dx and dy) are exchanged.\n- An apple's row and column are exchanged, as described below."},
	core.SwapLeftRight:                   {"or up and down swapped", "- Up and down are exchanged in the step table: a step down must add 1 to the row.\n- L and D are exchanged, as described below."},
}
