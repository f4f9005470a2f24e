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
	return trait{says: says, args: args, hint: hint, of: func(p *play) int { return max(0, sign(is(p))) }}
}

func measure(says, hint text.Phrase, toward adjuster, of func(*play) int) trait {
	return trait{says: says, hint: hint, of: of, toward: toward}
}

// capacity is a measure whose hint blames an array or a loop. Nobody writes one for fewer
// than nine, so a lower threshold only marks where some kind of move first becomes possible.
func capacity(says, hint text.Phrase, toward adjuster, of func(*play) int) trait {
	return trait{says: says, hint: hint, of: of, toward: toward, least: 10}
}

// Headings name each heading.
var Headings = [...]text.Phrase{core.East: "heading right", core.South: "heading down", core.West: "heading left", core.North: "heading up"}

// Walls name the wall that each heading leads to.
var Walls = [...]text.Phrase{core.East: "the right wall", core.South: "the bottom wall", core.West: "the left wall", core.North: "the top wall"}

func endings() []trait {
	traits := []trait{
		flag("the snake should hit its own body", bodyTest, func(p *play) bool { return p.endsOn(core.Body) }),
		flag("the snake should hit its body on a cell that it entered by eating an apple", markOnEating,
			func(p *play) bool { step, ok := p.bitten(); return ok && step.Ate }),
		flag("the snake should hit its body on a cell that it entered without eating", markOnMoving,
			func(p *play) bool { step, ok := p.bitten(); return ok && !step.Ate }),
		flag("the snake should hit the very end of its tail", tailOrder,
			func(p *play) bool { step, ok := p.bitten(); return ok && p.last-step.Second == p.end.Length }),
		flag("the snake should hit its body, but not the end of its tail", bodyTest,
			func(p *play) bool { step, ok := p.bitten(); return ok && p.last-step.Second < p.end.Length }),
		flag("the snake should hit its body on (1,1)", startCell,
			func(p *play) bool { return p.end.Cell == p.alive[0].Head }),
		flag("the snake should hit a wall", wallTest,
			func(p *play) bool { return !p.endsOn(core.Body) }),
		flag("the snake should hit the right or the bottom wall", wallTest,
			func(p *play) bool { return p.endsOn(core.RightWall, core.BottomWall) }),
		flag("the snake should hit the left or the top wall", wallTest,
			func(p *play) bool { return p.endsOn(core.LeftWall, core.TopWall) }),
		flag("the game goes on after its last listed turn", afterTurns,
			func(p *play) bool { return p.last > p.lastListed() }),
		flag("the game ends before all its turns are made", leaveLoops,
			func(p *play) bool { return len(p.made) < len(p.turns) }),
		flag("the game ends in the second of a listed turn", turnOrder,
			func(p *play) bool { return len(p.made) < len(p.turns) && p.turns[len(p.made)].Second == p.last }),
		flag("the fatal move comes straight after a turn", turnOrder,
			func(p *play) bool { return p.last == p.lastTurn()+1 }),
		flag("the last leg crosses the whole board", loopBound,
			func(p *play) bool { return p.last-p.lastTurn() == p.n }),
	}
	for h, wall := range Walls {
		traits = append(traits, flag("the snake should hit %s", wallTest, func(p *play) bool { return p.endsOn(core.RightWall + core.Cause(h)) }, wall))
	}
	return traits
}

func turning() []trait {
	traits := []trait{
		flag("the snake turns", turnTable, func(p *play) bool { return len(p.made) > 0 }),
		flag("the snake turns on L", turnTable,
			func(p *play) bool { return p.makes(func(t turn) bool { return t.letter == core.Left }) }),
		flag("the snake turns after its first move", turnOrder,
			func(p *play) bool { return len(p.made) > 0 && p.made[0].second == 1 }),
		flag("the snake turns in two seconds in a row", turnOrder,
			func(p *play) bool { return p.ever(func(a, b core.Step) bool { return a.Turn != 0 && b.Turn != 0 }) }),
	}
	for i, letter := range []string{"L", "D"} {
		for h, heading := range Headings {
			isCase := func(t turn) bool { return t.letter == core.Left+core.Side(i) && t.from == core.Heading(h) }
			traits = append(traits, flag("the snake turns on %s while %s", turnTable, func(p *play) bool { return p.makes(isCase) }, letter, heading))
		}
	}
	for h := core.South; h <= core.North; h++ {
		traits = append(traits, flag("the snake is %s at some time", stepTable,
			func(p *play) bool { return p.ever(func(_, now core.Step) bool { return now.Heading == h }) }, Headings[h]))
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
		flag("the first move eats an apple", firstMove, func(p *play) bool { return len(p.alive) > 1 && p.alive[1].Ate }),
		flag("the first move eats no apple", firstMove, func(p *play) bool { return len(p.alive) > 1 && !p.alive[1].Ate }),
		flag("the snake eats and turns in the same second", turnOnApple,
			func(p *play) bool { return p.ever(func(_, now core.Step) bool { return now.Ate && now.Turn != 0 }) }),
		flag("the snake eats straight after a turn", turnOnApple,
			func(p *play) bool { return p.ever(func(a, b core.Step) bool { return a.Turn != 0 && b.Ate }) }),
		flag("the snake eats in two seconds in a row", growing,
			func(p *play) bool { return p.ever(func(a, b core.Step) bool { return a.Ate && b.Ate }) }),
		flag("the apples are not eaten in the order of the input", appleOrder,
			func(p *play) bool { return !slices.Equal(p.meals, p.apples[:min(len(p.meals), len(p.apples))]) }),
		flag("an apple lies in the last row or column", arraySize,
			func(p *play) bool { return slices.ContainsFunc(p.apples, p.onFarEdge) }),
		flag("the snake eats in the last row or column", arraySize,
			func(p *play) bool { return slices.ContainsFunc(p.meals, p.onFarEdge) }),
		flag("the head comes back to the cell of an eaten apple", clearing,
			func(p *play) bool { return p.returnsTo(func(s core.Step) bool { return s.Ate }) }),
	}
}

func travel() []trait {
	return []trait{
		flag("the head comes back to a cell that the snake has left", clearing, (*play).crosses),
		flag("the head comes to a cell where it has been before", keeping, (*play).revisits),
		flag("the head comes back to (1,1)", startCell,
			func(p *play) bool { return p.returnsTo(func(s core.Step) bool { return s.Second == 0 }) }),
		flag("the head enters the cell that the tail has just left", tailOrder, func(p *play) bool {
			return p.ever(func(a, b core.Step) bool { return a.Second >= a.Length && p.alive[a.Second-a.Length].Head == b.Head })
		}),
		flag("the head reaches the last row or column", wallTest,
			func(p *play) bool { return p.onFarEdge(p.reach()) }),
		flag("the head reaches the last row", wallTest,
			func(p *play) bool { return p.reach().Row == p.n }),
		flag("the head reaches the last column", wallTest,
			func(p *play) bool { return p.reach().Col == p.n }),
		flag("the head moves into the first column", wallTest,
			func(p *play) bool { return p.ever(func(_, now core.Step) bool { return now.Head.Col == 1 }) }),
	}
}

func sizes() []trait {
	overArea := measure("the game lasts more than %v seconds", loopBound,
		func(s core.Scenario, v int) []core.Scenario { return endingAt(s, s.Size()*s.Size()+v) },
		func(p *play) int { return p.last - p.n*p.n })
	overArea.spell = area
	return []trait{
		flag("N is 2", arraySize, func(p *play) bool { return p.n == 2 }),
		flag("N is 100", arraySize, func(p *play) bool { return p.n == 100 }),
		capacity("the game lasts more than %v seconds", loopBound, lasting, func(p *play) int { return p.last }),
		overArea,
		capacity("the last leg lasts more than %v seconds", loopBound, lastLeg, func(p *play) int { return p.last - p.lastTurn() }),
		capacity("N is more than %v", arraySize, resized, func(p *play) int { return p.n }),
		capacity("more than %v apples are listed", listSize, withApples, func(p *play) int { return len(p.apples) }),
		capacity("more than %v turns are listed", listSize, withTurns, func(p *play) int { return len(p.turns) }),
		capacity("the snake makes more than %v turns", listSize, withTurns, func(p *play) int { return len(p.made) }),
		capacity("the snake grows longer than %v cells", bodySize, grown, func(p *play) int { return p.end.Length }),
		capacity("a turn is listed after second %v", turnTimes, turningAt, (*play).lastListed),
		capacity("the snake turns after second %v", turnTimes, turningAt, (*play).lastTurn),
		capacity("the head goes past row %v", arraySize, resized, func(p *play) int { return p.reach().Row }),
		capacity("the head goes past column %v", arraySize, resized, func(p *play) int { return p.reach().Col }),
		capacity("an apple's row or column is more than %v", readApples, appleAt,
			func(p *play) int { far := farthest(p.apples); return max(far.Row, far.Col) }),
		capacity("an apple's row is more than %v", readApples, appleAt, func(p *play) int { return farthest(p.apples).Row }),
		capacity("an apple's column is more than %v", readApples, appleAt, func(p *play) int { return farthest(p.apples).Col }),
	}
}

// area spells N² with something added.
func area(plus int) string { return strings.TrimSuffix(fmt.Sprintf("N²%+d", plus), "+0") }
