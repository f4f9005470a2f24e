package trait

import (
	"fmt"
	"slices"

	"snakelab/core"
	"snakelab/core/judge/internal/prose"
)

// table lists the traits. Of two that fit equally well, the earlier is taken.
var table = slices.Concat(broad(), endings(), turning(), eating(), travel(), sizes())

func flag(en, ko string, hint prose.Phrase, is func(*play) bool) trait {
	return trait{says: prose.Phrase{en, ko}, hint: hint, of: func(p *play) int { return max(0, sign(is(p))) }}
}

func measure(en, ko string, hint prose.Phrase, toward steering, of func(*play) int) trait {
	return trait{says: prose.Phrase{en, ko}, hint: hint, of: of, toward: toward}
}

var koreanHeadings = [...]string{core.East: "오른쪽", core.South: "아래쪽", core.West: "왼쪽", core.North: "위쪽"}

// Heading names a heading in both languages.
func Heading(h core.Heading) prose.Phrase { return prose.Phrase{h.String(), koreanHeadings[h]} }

// broad are the flags without which the body can make no difference, so that many mistakes need them.
func broad() []trait {
	return []trait{
		flag("the snake should hit its own body", "뱀이 자기 몸에 부딪혀 끝나야 함", bodyTest,
			func(p *play) bool { return p.endsOn(core.Body) }),
		flag("the head comes to a cell where it has been before", "머리가 전에 지났던 칸으로 다시 감", keeping,
			func(p *play) bool { return p.endsOn(core.Body) || p.returnsTo(func(core.Step) bool { return true }) }),
	}
}

func endings() []trait {
	traits := []trait{
		flag("the snake should hit its body on a cell that it entered by eating an apple", "뱀이 사과를 먹으며 들어간 칸의 몸에 부딪혀 끝나야 함", markOnEating,
			func(p *play) bool { step, ok := p.bitten(); return ok && step.Ate }),
		flag("the snake should hit its body on a cell that it entered without eating", "뱀이 사과 없이 들어간 칸의 몸에 부딪혀 끝나야 함", markOnMoving,
			func(p *play) bool { step, ok := p.bitten(); return ok && !step.Ate }),
		flag("the snake should hit the very end of its tail", "뱀이 꼬리 끝에 부딪혀 끝나야 함", tailOrder,
			func(p *play) bool { step, ok := p.bitten(); return ok && p.last-step.Second == p.end.Length }),
		flag("the snake should hit its body, but not the end of its tail", "뱀이 꼬리 끝이 아닌 몸에 부딪혀 끝나야 함", bodyTest,
			func(p *play) bool { step, ok := p.bitten(); return ok && p.last-step.Second < p.end.Length }),
		flag("the snake should hit its body on (1,1)", "뱀이 (1,1)에 있는 몸에 부딪혀 끝나야 함", startCell,
			func(p *play) bool { return p.end.Cell == p.alive[0].Head }),
		flag("the snake should hit a wall", "뱀이 벽에 부딪혀 끝나야 함", wallTest,
			func(p *play) bool { return !p.endsOn(core.Body) }),
		flag("the snake should hit the right or the bottom wall", "뱀이 오른쪽이나 아래쪽 벽에 부딪혀 끝나야 함", wallTest,
			func(p *play) bool { return p.endsOn(core.RightWall, core.BottomWall) }),
		flag("the snake should hit the left or the top wall", "뱀이 왼쪽이나 위쪽 벽에 부딪혀 끝나야 함", wallTest,
			func(p *play) bool { return p.endsOn(core.LeftWall, core.TopWall) }),
		flag("the game goes on after its last listed turn", "입력의 마지막 방향 전환 뒤에도 게임이 이어짐", afterTurns,
			func(p *play) bool { return p.last > p.lastListed() }),
		flag("the game ends before all its turns are made", "방향 전환을 다 하기 전에 게임이 끝남", leaveLoops,
			func(p *play) bool { return len(p.made) < len(p.turns) }),
		flag("the game ends in the second of a listed turn", "방향 전환이 예정된 바로 그 초에 게임이 끝남", turnOrder,
			func(p *play) bool { return len(p.made) < len(p.turns) && p.turns[len(p.made)].Second == p.last }),
		flag("the fatal move comes straight after a turn", "방향을 바꾼 직후의 이동에서 게임이 끝남", turnOrder,
			func(p *play) bool { return p.last == p.lastTurn()+1 }),
		flag("the last leg crosses the whole board", "마지막 직진 구간이 보드 전체를 가로지름", loopBound,
			func(p *play) bool { return p.last-p.lastTurn() == p.n }),
	}
	for h, ko := range koreanHeadings {
		wall := core.RightWall + core.Cause(h)
		traits = append(traits, flag(fmt.Sprint("the snake should hit the ", wall), "뱀이 "+ko+" 벽에 부딪혀 끝나야 함", wallTest,
			func(p *play) bool { return p.endsOn(wall) }))
	}
	return traits
}

func turning() []trait {
	traits := []trait{
		flag("the snake turns", "뱀이 방향을 바꿈", turnTable, func(p *play) bool { return len(p.made) > 0 }),
		flag("the snake turns on L", "뱀이 L 회전을 함", turnTable,
			func(p *play) bool { return p.makes(func(t turn) bool { return t.letter == core.Left }) }),
		flag("the snake turns after its first move", "뱀이 첫 이동 직후에 방향을 바꿈", turnOrder,
			func(p *play) bool { return len(p.made) > 0 && p.made[0].second == 1 }),
		flag("the snake turns in two seconds in a row", "뱀이 2초 연속으로 방향을 바꿈", turnOrder,
			func(p *play) bool { return p.ever(func(a, b core.Step) bool { return a.Turn != 0 && b.Turn != 0 }) }),
	}
	for i, letter := range []string{"L", "D"} {
		side := core.Left + core.Side(i)
		for h, ko := range koreanHeadings {
			from := core.Heading(h)
			traits = append(traits, flag(fmt.Sprintf("the snake turns on %s while heading %v", letter, from), ko+"으로 가던 뱀이 "+letter+" 회전을 함", turnEntry(from, side, letter),
				func(p *play) bool { return p.makes(func(t turn) bool { return t.letter == side && t.from == from }) }))
		}
	}
	for h := core.South; h <= core.North; h++ {
		traits = append(traits, flag(fmt.Sprint("the snake heads ", h, " at some time"), "뱀이 "+koreanHeadings[h]+"으로 향하는 때가 있음", stepTable,
			func(p *play) bool { return p.ever(func(_, now core.Step) bool { return now.Heading == h }) }))
	}
	return append(traits,
		measure("the turns on L come to outnumber those on D by more than %s", "L 회전이 D 회전보다 %s번 넘게 많아짐", remainder, leading(core.Left),
			func(p *play) int { return p.lead(core.Left) }),
		measure("the turns on D come to outnumber those on L by more than %s", "D 회전이 L 회전보다 %s번 넘게 많아짐", remainder, leading(core.Right),
			func(p *play) int { return p.lead(core.Right) }),
	)
}

func eating() []trait {
	return []trait{
		flag("there is no apple", "사과가 하나도 없음", readApples, func(p *play) bool { return len(p.apples) == 0 }),
		flag("the snake eats an apple", "뱀이 사과를 먹음", growing, func(p *play) bool { return len(p.meals) > 0 }),
		flag("there is an apple", "사과가 있음", readApples, func(p *play) bool { return len(p.apples) > 0 }),
		flag("the snake eats every apple", "뱀이 사과를 모두 먹음", growing, func(p *play) bool { return len(p.meals) == len(p.apples) }),
		flag("the first move eats an apple", "첫 이동에서 사과를 먹음", firstMove, func(p *play) bool { return len(p.alive) > 1 && p.alive[1].Ate }),
		flag("the first move eats no apple", "첫 이동에서 사과를 먹지 않음", firstMove, func(p *play) bool { return len(p.alive) > 1 && !p.alive[1].Ate }),
		flag("the snake eats and turns in the same second", "사과를 먹는 초에 방향도 바꿈", turnOnApple,
			func(p *play) bool { return p.ever(func(_, now core.Step) bool { return now.Ate && now.Turn != 0 }) }),
		flag("the snake eats straight after a turn", "방향을 바꾼 직후에 사과를 먹음", turnOnApple,
			func(p *play) bool { return p.ever(func(a, b core.Step) bool { return a.Turn != 0 && b.Ate }) }),
		flag("the snake eats in two seconds in a row", "2초 연속으로 사과를 먹음", growing,
			func(p *play) bool { return p.ever(func(a, b core.Step) bool { return a.Ate && b.Ate }) }),
		flag("the apples are not eaten in the order of the input", "사과를 입력 순서와 다르게 먹음", appleOrder,
			func(p *play) bool { return !slices.Equal(p.meals, p.apples[:min(len(p.meals), len(p.apples))]) }),
		flag("an apple lies in the last row or column", "마지막 행이나 열에 사과가 있음", arraySize,
			func(p *play) bool { return slices.ContainsFunc(p.apples, p.onFarEdge) }),
		flag("the snake eats in the last row or column", "마지막 행이나 열에서 사과를 먹음", arraySize,
			func(p *play) bool { return slices.ContainsFunc(p.meals, p.onFarEdge) }),
		flag("the head comes back to the cell of an eaten apple", "사과를 먹었던 칸에 머리가 다시 들어감", clearing,
			func(p *play) bool { return p.returnsTo(func(s core.Step) bool { return s.Ate }) }),
	}
}

func travel() []trait {
	return []trait{
		flag("the head comes back to a cell that the snake has left", "뱀이 떠난 칸에 머리가 다시 들어감", clearing,
			func(p *play) bool { return p.returnsTo(func(core.Step) bool { return true }) }),
		flag("the head comes back to (1,1)", "머리가 (1,1)에 다시 들어감", startCell,
			func(p *play) bool { return p.returnsTo(func(s core.Step) bool { return s.Second == 0 }) }),
		flag("the head enters the cell that the tail has just left", "꼬리가 방금 떠난 칸에 머리가 들어감", tailOrder, func(p *play) bool {
			return p.ever(func(a, b core.Step) bool { return a.Second >= a.Length && p.alive[a.Second-a.Length].Head == b.Head })
		}),
		flag("the head reaches the last row or column", "머리가 마지막 행이나 열에 들어감", wallTest,
			func(p *play) bool { return p.onFarEdge(p.reach()) }),
		flag("the head reaches the last row", "머리가 마지막 행에 들어감", wallTest,
			func(p *play) bool { return p.reach().Row == p.n }),
		flag("the head reaches the last column", "머리가 마지막 열에 들어감", wallTest,
			func(p *play) bool { return p.reach().Col == p.n }),
		flag("the head moves into the first column", "머리가 첫 열로 들어감", wallTest,
			func(p *play) bool { return p.ever(func(_, now core.Step) bool { return now.Head.Col == 1 }) }),
	}
}

func sizes() []trait {
	overArea := measure("the game lasts more than %s seconds", "게임이 %s초 넘게 이어짐", loopBound,
		func(s core.Scenario, v int) []core.Scenario { return endingAt(s, s.Size()*s.Size()+v) },
		func(p *play) int { return p.last - p.n*p.n })
	overArea.spell = Area
	return []trait{
		flag("N is 2", "N이 2임", arraySize, func(p *play) bool { return p.n == 2 }),
		flag("N is 100", "N이 100임", arraySize, func(p *play) bool { return p.n == 100 }),
		measure("the game lasts more than %s seconds", "게임이 %s초 넘게 이어짐", loopBound, lasting, func(p *play) int { return p.last }),
		overArea,
		measure("the last leg lasts more than %s seconds", "마지막 직진 구간이 %s초보다 긺", loopBound, lastLeg, func(p *play) int { return p.last - p.lastTurn() }),
		measure("N is more than %s", "N이 %s보다 큼", arraySize, resized, func(p *play) int { return p.n }),
		measure("more than %s apples are listed", "사과가 %s개보다 많음", listSize, withApples, func(p *play) int { return len(p.apples) }),
		measure("more than %s turns are listed", "방향 전환 정보가 %s개보다 많음", listSize, withTurns, func(p *play) int { return len(p.turns) }),
		measure("the snake makes more than %s turns", "뱀이 방향을 %s번 넘게 바꿈", listSize, withTurns, func(p *play) int { return len(p.made) }),
		measure("the snake grows longer than %s cells", "뱀의 길이가 %s칸을 넘음", bodySize, grown, func(p *play) int { return p.end.Length }),
		measure("a turn is listed after second %s", "%s초보다 뒤의 방향 전환이 입력에 있음", turnTimes, turningAt, (*play).lastListed),
		measure("the snake turns after second %s", "뱀이 %s초보다 뒤에 방향을 바꿈", turnTimes, turningAt, (*play).lastTurn),
		measure("the head goes past row %s", "머리가 %s행을 넘어감", arraySize, resized, func(p *play) int { return p.reach().Row }),
		measure("the head goes past column %s", "머리가 %s열을 넘어감", arraySize, resized, func(p *play) int { return p.reach().Col }),
		measure("an apple's row or column is more than %s", "사과의 행이나 열이 %s보다 큼", readApples, appleAt,
			func(p *play) int { far := farthest(p.apples); return max(far.Row, far.Col) }),
		measure("an apple's row is more than %s", "사과의 행이 %s보다 큼", readApples, appleAt, func(p *play) int { return farthest(p.apples).Row }),
		measure("an apple's column is more than %s", "사과의 열이 %s보다 큼", readApples, appleAt, func(p *play) int { return farthest(p.apples).Col }),
	}
}

// Area spells N² with something added.
func Area(plus int) string {
	if plus == 0 {
		return "N²"
	}
	return fmt.Sprintf("N²%+d", plus)
}
