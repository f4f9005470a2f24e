package judge

import (
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/core/judge/internal/trait"
)

// One mistake in turning, such as steps that are not listed in a circle, spoils several kinds of turn.
// The failing games then have no simple thing in common, but the answers tell how the snake steers.

// A steering gives the heading after a turn, by the heading before it and then by L or D.
type steering [4][2]core.Heading

// unknown stands in a steering for a turn that no game has yet made.
const unknown core.Heading = 4

func steeringOf(after func(core.Heading, core.Side) core.Heading) (s steering) {
	for h := range s {
		s[h] = [2]core.Heading{after(core.Heading(h), core.Left), after(core.Heading(h), core.Right)}
	}
	return s
}

// fitting returns each way to fill in s with which the run's game, given these turns, ends in the second that the program answered.
// It plays the game itself, since no scenario can turn a snake back on itself.
func (s steering) fitting(t *trial, turns []core.Turn) (fits []steering) {
	steps := [...]core.Point{core.East: {Col: 1}, core.South: {Row: 1}, core.West: {Col: -1}, core.North: {Row: -1}}
	body, heading, apples, left := []core.Point{{Row: 1, Col: 1}}, core.East, slices.Clone(t.game.Apples()), turns
	for second := 1; ; second++ {
		head := body[len(body)-1]
		head.Row, head.Col = head.Row+steps[heading].Row, head.Col+steps[heading].Col
		if min(head.Row, head.Col) < 1 || max(head.Row, head.Col) > t.game.Size() || slices.Contains(body, head) {
			if t.answers(second) {
				return []steering{s}
			}
			return nil
		}
		body = append(body, head)
		if i := slices.Index(apples, head); i >= 0 {
			apples = slices.Delete(apples, i, i+1)
		} else {
			body = body[1:]
		}
		if len(left) == 0 || left[0].Second != second {
			continue
		}
		entry := &s[heading][left[0].Side-core.Left]
		if *entry == unknown {
			for *entry = range unknown {
				fits = append(fits, s.fitting(t, turns)...)
			}
			return fits
		}
		heading, left = *entry, left[1:]
	}
}

// missteering returns a clue if all of the program's answers are those of a snake that skips
// some turns, or that takes several kinds of turn wrongly. Else it returns nil.
func (c *checker) missteering() []clue {
	const enough = 8 // fewer answers may fit by chance
	runs := bySize(filter(c.evidence, func(t *trial) bool { return !c.excused(t) }))
	failures := filter(runs, (*trial).failed)
	if c.err != nil || len(failures) < enough || !all(runs, (*trial).numeric) {
		return nil
	}
	// Small failures come first: they leave few steerings, and most often none.
	fitting := func(start steering, made func([]core.Turn) []core.Turn) []steering {
		fits := []steering{start}
		for _, t := range slices.Concat(failures[:enough], runs) {
			var next []steering
			for _, s := range fits {
				next = append(next, s.fitting(t, made(t.game.Turns()))...)
			}
			fits = next
		}
		return fits
	}
	found := func(name phrase, lines ...string) []clue {
		return []clue{{name: c.Say(name), text: strings.Join(lines, "\n"), failing: failures[0], passing: c.closestPass(failures[0], core.Official)}}
	}

	right := steeringOf(route.Turned)
	for _, skip := range skippedTurns {
		if fitting(right, skip.made) != nil {
			return found(skip.name, c.Say(answersLike, len(runs), skip.snake), c.Say(walkTurns))
		}
	}
	fits := fitting(steeringOf(func(core.Heading, core.Side) core.Heading { return unknown }), slices.Clone)
	var wrong []string
	for h := range right {
		for i, letter := range []string{"L", "D"} {
			if len(fits) > 0 && fits[0][h][i] != unknown && fits[0][h][i] != right[h][i] && all(fits, func(s steering) bool { return s[h][i] == fits[0][h][i] }) {
				wrong = append(wrong, c.Say(wrongTurn, trait.Heading(core.Heading(h)), letter, trait.Heading(fits[0][h][i]), trait.Heading(right[h][i])))
			}
		}
	}
	if len(wrong) < 2 { // a condition names one wrong turn
		return nil
	}
	hint := stepOrder
	if first := fits[0][core.East]; first[0] == first[1] {
		hint = readTurns
	}
	return found(wrongTurns, c.Say(steersLike, len(runs)), strings.Join(wrong, "\n"), c.Say(hint))
}

var skippedTurns = []struct {
	name, snake phrase
	made        func(listed []core.Turn) []core.Turn
}{
	{
		phrase{"makes only the first turn", "첫 방향 전환만 함"}, phrase{"makes only the first listed turn", "입력의 첫 방향 전환만 하는"},
		func(listed []core.Turn) []core.Turn { return listed[:1] },
	}, {
		phrase{"skips the first turn", "첫 방향 전환을 빠뜨림"}, phrase{"skips the first listed turn", "입력의 첫 방향 전환을 빠뜨리는"},
		func(listed []core.Turn) []core.Turn { return listed[1:] },
	}, {
		phrase{"skips the last turn", "마지막 방향 전환을 빠뜨림"}, phrase{"skips the last listed turn", "입력의 마지막 방향 전환을 빠뜨리는"},
		func(listed []core.Turn) []core.Turn { return listed[:len(listed)-1] },
	},
}

var (
	answersLike = phrase{"All %d of the program's answers are those of a snake that %s.", "프로그램이 낸 답 %d개가 모두 %s 뱀의 답과 같습니다."}
	walkTurns   = phrase{
		"Look at how the program goes through the list of turns: each is made once, from the first to the last.",
		"방향 전환 목록을 차례로 처리하는 부분을 확인하세요. 첫 번째부터 마지막까지 한 번씩 처리해야 합니다.",
	}
	wrongTurns = phrase{"turns the wrong way", "회전한 뒤의 방향이 틀림"}
	steersLike = phrase{
		"All %d of the program's answers are those of a snake that takes these turns wrongly:",
		"프로그램이 낸 답 %d개가 모두 다음과 같이 잘못 도는 뱀의 답과 같습니다.",
	}
	wrongTurn = phrase{"Heading %s, %s leaves it heading %s, not %s.", "%[1]s으로 가다가 %[2]s 회전을 하면 %[4]s이 아니라 %[3]s을 향합니다."}
	stepOrder = phrase{
		"Look at how a turn changes the heading. If it counts up or down, it must wrap at 4, and the four steps must be listed in a circle: right, down, left, up.",
		"방향을 바꾸는 부분을 확인하세요. 방향 번호에 1을 더하고 뺀다면 4로 나눈 나머지를 쓰고, 네 방향을 오른쪽, 아래, 왼쪽, 위처럼 도는 순서로 적어야 합니다.",
	}
	readTurns = phrase{
		"Look at how a turn is read and compared: X is a number, a space follows it, and the letter is L or D.",
		"방향 전환 정보를 읽고 비교하는 부분을 확인하세요. X는 정수이고, 공백 뒤에 오는 문자는 L 또는 D입니다.",
	}
)
