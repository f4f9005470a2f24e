package trait

import (
	"fmt"
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/internal/text"
)

// table lists the traits. Of two that fit equally well, the earlier is taken.
var table = slices.Concat(endings(), turning(), eating(), travel(), sizes())

func flag(says, hint text.Phrase, is func(*play) bool, args ...any) trait {
	message := text.NewMessage(says, args...)
	return trait{says: func(int) text.Message { return message }, hint: hint, of: func(p *play) int { return max(0, sign(is(p))) }}
}

// ending is a flag on what ends the game.
func ending(says, hint text.Phrase, causes ...core.Cause) trait {
	return flag(says, hint, func(p *play) bool { return slices.Contains(causes, p.end.Cause) })
}

// event is a flag on any second that the snake survives, and the one before it.
func event(says, hint text.Phrase, is func(before, now core.Step) bool, args ...any) trait {
	return flag(says, hint, func(p *play) bool { return p.ever(is) }, args...)
}

func measure(says, hint text.Phrase, toward adjuster, of func(*play) int) trait {
	return trait{says: func(short int) text.Message { return text.NewMessage(says, short) }, hint: hint, of: of, toward: toward}
}

// capacity is a measure whose hint blames an array or a loop. Nobody writes one for fewer
// than nine, so a lower threshold only marks where some kind of move first becomes possible.
func capacity(says, hint text.Phrase, toward adjuster, of func(*play) int) trait {
	t := measure(says, hint, toward, of)
	t.least = 10
	return t
}

// Letters are the sides as the input writes them.
var Letters = [...]string{core.Left: "L", core.Right: "D"}

func endings() []trait {
	traits := []trait{
		ending("the snake should hit its own body", bodyTest, core.Body),
		flag("the snake should hit its body on a cell that it entered by eating an apple", markOnEating,
			func(p *play) bool { return p.bitten != nil && p.bitten.Ate }),
		flag("the snake should hit its body on a cell that it entered without eating", markOnMoving,
			func(p *play) bool { return p.bitten != nil && !p.bitten.Ate }),
		flag("the snake should hit the very end of its tail", tailOrder,
			func(p *play) bool { return p.bitten != nil && p.last-p.bitten.Second == p.end.Length }),
		flag("the snake should hit its body, but not the end of its tail", bodyTest,
			func(p *play) bool { return p.bitten != nil && p.last-p.bitten.Second < p.end.Length }),
		flag("the snake should hit its body on (1,1)", startCell, func(p *play) bool { return p.end.Cell == p.steps[0].Head }),
		flag("the snake should hit a wall", wallTest, func(p *play) bool { return p.end.Cause != core.Body }),
		ending("the snake should hit the right or the bottom wall", wallTest, core.RightWall, core.BottomWall),
		ending("the snake should hit the left or the top wall", wallTest, core.LeftWall, core.TopWall),
		flag("the game goes on after its last listed turn", afterTurns, func(p *play) bool { return p.last > p.lastListed() }),
		flag("the game ends before all its turns are made", leaveLoops, func(p *play) bool { return len(p.made) < len(p.turns) }),
		flag("the game ends in the second of a listed turn", turnOrder,
			func(p *play) bool { return len(p.made) < len(p.turns) && p.turns[len(p.made)].Second == p.last }),
		flag("the fatal move comes straight after a turn", turnOrder, func(p *play) bool { return p.last == p.lastTurn+1 }),
		flag("the last leg crosses the whole board", loopBound, func(p *play) bool { return p.last-p.lastTurn == p.n }),
	}
	for wall := core.RightWall; wall <= core.TopWall; wall++ {
		traits = append(traits, flag("the snake should hit the %v", wallTest, func(p *play) bool { return p.end.Cause == wall }, wall))
	}
	return traits
}

func turning() []trait {
	traits := []trait{
		flag("the snake turns", turnTable, func(p *play) bool { return len(p.made) > 0 }),
		flag("the snake turns on L", turnTable,
			func(p *play) bool {
				return slices.ContainsFunc(p.made, func(t turn) bool { return t.letter == core.Left })
			}),
		flag("the snake turns after its first move", turnOrder, func(p *play) bool { return len(p.made) > 0 && p.made[0].second == 1 }),
		event("the snake turns in two seconds in a row", turnOrder, func(a, b core.Step) bool { return a.Turn != 0 && b.Turn != 0 }),
	}
	for side := core.Left; side <= core.Right; side++ {
		for h := core.East; h <= core.North; h++ {
			makes := func(p *play) bool { return p.firstTurn(h, side) != nil }
			traits = append(traits, flag("the snake turns on %s while heading %v", turnTable, makes, Letters[side], h))
		}
	}
	for h := core.South; h <= core.North; h++ {
		traits = append(traits, event("the snake is heading %v at some time", stepTable, func(_, b core.Step) bool { return b.Heading == h }, h))
	}
	return append(traits,
		measure("the turns on L come to outnumber those on D by more than %v", remainder, leading(core.Left),
			func(p *play) int { return p.lead(core.Left) }),
		measure("the turns on D come to outnumber those on L by more than %v", remainder, leading(core.Right),
			func(p *play) int { return p.lead(core.Right) }),
	)
}

func eating() []trait {
	return []trait{
		flag("there is no apple", readApples, func(p *play) bool { return len(p.apples) == 0 }),
		flag("the snake eats an apple", growing, func(p *play) bool { return len(p.meals) > 0 }),
		flag("there is an apple", readApples, func(p *play) bool { return len(p.apples) > 0 }),
		flag("the snake eats every apple", growing, func(p *play) bool { return len(p.meals) == len(p.apples) }),
		event("the first move eats an apple", firstMove, func(_, b core.Step) bool { return b.Second == 1 && b.Ate }),
		event("the first move eats no apple", firstMove, func(_, b core.Step) bool { return b.Second == 1 && !b.Ate }),
		event("the snake eats and turns in the same second", turnOnApple, func(_, b core.Step) bool { return b.Ate && b.Turn != 0 }),
		event("the snake eats straight after a turn", turnOnApple, func(a, b core.Step) bool { return a.Turn != 0 && b.Ate }),
		event("the snake eats in two seconds in a row", growing, func(a, b core.Step) bool { return a.Ate && b.Ate }),
		flag("the apples are not eaten in the order of the input", appleOrder,
			func(p *play) bool { return !slices.Equal(p.meals, p.apples[:min(len(p.meals), len(p.apples))]) }),
		flag("an apple lies in the last row or column", arraySize, func(p *play) bool { return p.onFarEdge(farthest(p.apples...)) }),
		flag("the snake eats in the last row or column", arraySize, func(p *play) bool { return p.onFarEdge(farthest(p.meals...)) }),
		flag("the head comes back to the cell of an eaten apple", clearing,
			func(p *play) bool { return slices.ContainsFunc(p.returns, func(s *core.Step) bool { return s.Ate }) }),
	}
}

func travel() []trait {
	return []trait{
		flag("the head comes back to a cell that the snake has left", clearing, func(p *play) bool { return len(p.returns) > 0 }),
		flag("the head comes to a cell where it has been before", keeping, (*play).revisits),
		flag("the head comes back to (1,1)", startCell, func(p *play) bool { return slices.Contains(p.returns, &p.steps[0]) }),
		flag("the head enters the cell that the tail has just left", tailOrder, func(p *play) bool {
			return p.ever(func(a, b core.Step) bool { return a.Second >= a.Length && p.steps[a.Second-a.Length].Head == b.Head })
		}),
		flag("the head reaches the last row or column", wallTest, func(p *play) bool { return p.onFarEdge(p.reach) }),
		flag("the head reaches the last row", wallTest, func(p *play) bool { return p.reach.Row == p.n }),
		flag("the head reaches the last column", wallTest, func(p *play) bool { return p.reach.Col == p.n }),
		event("the head moves into the first column", wallTest, func(_, b core.Step) bool { return b.Head.Col == 1 }),
	}
}

func sizes() []trait {
	overArea := trait{hint: loopBound, of: func(p *play) int { return p.last - p.n*p.n }}
	overArea.toward = func(s core.Scenario, more int) []core.Scenario { return endingAt(s, s.Size()*s.Size()+more) }
	overArea.says = func(more int) text.Message {
		return text.NewMessage("the game lasts more than %v seconds", strings.TrimSuffix(fmt.Sprintf("N²%+d", more), "+0"))
	}
	return []trait{
		flag("N is 2", arraySize, func(p *play) bool { return p.n == 2 }),
		flag("N is 100", arraySize, func(p *play) bool { return p.n == 100 }),
		capacity("the game lasts more than %v seconds", loopBound, lasting, func(p *play) int { return p.last }),
		overArea,
		capacity("the last leg lasts more than %v seconds", loopBound, lastLeg, func(p *play) int { return p.last - p.lastTurn }),
		capacity("N is more than %v", arraySize, resized, func(p *play) int { return p.n }),
		capacity("more than %v apples are listed", listSize, withApples, func(p *play) int { return len(p.apples) }),
		capacity("more than %v turns are listed", listSize, withTurns, func(p *play) int { return len(p.turns) }),
		capacity("the snake makes more than %v turns", listSize, withTurns, func(p *play) int { return len(p.made) }),
		capacity("the snake grows longer than %v cells", bodySize, grown, func(p *play) int { return p.end.Length }),
		capacity("a turn is listed after second %v", turnTimes, turningAt, (*play).lastListed),
		capacity("the snake turns after second %v", turnTimes, turningAt, func(p *play) int { return p.lastTurn }),
		capacity("the head goes past row %v", arraySize, resized, func(p *play) int { return p.reach.Row }),
		capacity("the head goes past column %v", arraySize, resized, func(p *play) int { return p.reach.Col }),
		capacity("an apple's row or column is more than %v", readApples, appleAt,
			func(p *play) int { far := farthest(p.apples...); return max(far.Row, far.Col) }),
		capacity("an apple's row is more than %v", readApples, appleAt, func(p *play) int { return farthest(p.apples...).Row }),
		capacity("an apple's column is more than %v", readApples, appleAt, func(p *play) int { return farthest(p.apples...).Col }),
	}
}
