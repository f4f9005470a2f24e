package trait

import "snakelab/internal/text"

// A hint states the rule and says where to look.
const (
	bodyTest     text.Phrase = "Look at the test for the body, and at whether every apple makes the snake grow: each cell from head to tail must block."
	keeping      text.Phrase = "Only then do the body and the apples matter, so look at those: the snake grows by one in the second that it eats, and otherwise frees its oldest cell."
	markOnEating text.Phrase = "Look at the branch that eats: the apple's cell must be marked as snake too."
	markOnMoving text.Phrase = "Look at the branch that finds no apple: the head's new cell must be marked as snake."
	tailOrder    text.Phrase = "Look at when the tail moves: after the test for a collision, and within the same second."
	startCell    text.Phrase = "Look at the starting cell: it is snake from the start, and free once the tail has left it."
	wallTest     text.Phrase = "Look at the test for the walls: rows and columns 1 to N are inside, and it must come before the board is indexed."
	afterTurns   text.Phrase = "Look at what happens when no turn is left: the snake goes straight on until it dies."
	leaveLoops   text.Phrase = "Look at how the game ends: it must leave every loop at once, and ignore the turns that are left."
	turnOrder    text.Phrase = "Look at the order within a second: move, test for a collision, eat, and only then turn."
	loopBound    text.Phrase = "Look for a loop or an array that ends too soon: only a collision ends the game, which may last 10,000 seconds."
	turnTable    text.Phrase = "Look at how a turn changes the heading: D goes round right, down, left, up, and L the other way."
	stepTable    text.Phrase = "Look at the step for that heading, and at the turns that lead to it."
	remainder    text.Phrase = "Look at how the heading wraps round: in most languages the remainder of -1 by 4 is not 3."
	readApples   text.Phrase = "Look at how the apples are read and stored: there are 0 to 100, in rows and columns 1 to N."
	growing      text.Phrase = "Look at the branch that eats: the apple goes, the head moves in, and the tail stays."
	firstMove    text.Phrase = "Look at how the game starts: one cell on (1,1), heading right, and second 1 is like any other."
	turnOnApple  text.Phrase = "Look for an else or a continue between eating and turning: neither may skip the other."
	appleOrder   text.Phrase = "Look at how an apple is found and removed: the input lists them in any order."
	clearing     text.Phrase = "Look at what the snake leaves behind: a cell is empty once the tail has left it."
	arraySize    text.Phrase = "Look at the sizes of the arrays and at their indexes: N is from 2 to 100, and the input counts from 1."
	listSize     text.Phrase = "Look at how the list is read and stored: there may be 100 apples and 100 turns."
	bodySize     text.Phrase = "Look at how the body is stored: the snake may be 101 cells long, and the tail follows the head's path."
	turnTimes    text.Phrase = "Look at how X is read and stored: it is a number of up to five digits."
)
