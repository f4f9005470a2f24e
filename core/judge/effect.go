package judge

import (
	"slices"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/core/judge/internal/trait"
)

// An effect is what all of a program's wrong answers have in common. Only one with a name is a clue on its own.
type effect struct{ name, text, hint string }

func (q inquiry) effectOn(failures []*trial) effect {
	const enough = 8 // fewer answers may agree by chance
	if q.fault != wrongNumber || len(failures) < enough {
		return effect{}
	}
	answer := func(t *trial) int { n, _ := strconv.Atoi(t.answer); return n }
	due := func(t *trial) int { return t.game.Under(q.rules).Run().Seconds }
	// same reports whether a difference is the same in all the failures.
	same := func(of func(*trial) int) (int, bool) {
		first := of(failures[0])
		return first, all(failures, func(t *trial) bool { return t.answers(answer(t)) && of(t) == first })
	}
	playsAs := func(game func(core.Scenario) core.Scenario) bool {
		return all(failures, func(t *trial) bool {
			end, err := game(t.game.Scenario).Under(q.rules).Try()
			return err == nil && t.answers(end.Seconds)
		})
	}
	named := func(words [3]phrase, args ...any) effect {
		return effect{q.Say(words[0], args...), q.Say(words[1], args...), q.Say(words[2])}
	}

	if all(failures, func(t *trial) bool { return t.noisy() && strings.Fields(t.got)[0] == strconv.Itoa(due(t)) }) {
		return named(goesOn)
	}
	if n, ok := same(answer); ok && (n == 0 || n == 1) && len(failures) == len(q.evidence) {
		return named(diesAtOnce, n)
	} else if ok {
		return named(constant, n)
	}
	if n, ok := same(func(t *trial) int { return answer(t) - t.game.Size()*t.game.Size() }); ok {
		return effect{text: q.Say(answersArea, trait.Area(n))}
	}
	if playsAs(func(s core.Scenario) core.Scenario { return core.New(s.Size(), nil, s.Turns()) }) {
		return effect{text: q.Say(passesThrough)}
	}
	for _, more := range []int{1, -1} {
		if playsAs(func(s core.Scenario) core.Scenario { return trait.Resized(s, s.Size()+more) }) && all(filter(q.evidence, q.passes), func(t *trial) bool {
			return t.answers(trait.Resized(t.game.Scenario, t.game.Size()+more).Under(q.rules).Run().Seconds)
		}) {
			return named(otherBoard, more)
		}
	}
	if n, ok := same(func(t *trial) int { return answer(t) - due(t) }); ok {
		return named(offBy, n)
	}
	if !slices.ContainsFunc(failures, func(t *trial) bool { return answer(t) > due(t) }) {
		return effect{text: q.Say(tooSmall)}
	}
	return effect{}
}

// The effects that are clues on their own: a name, a sentence and a hint.
var (
	goesOn = [3]phrase{
		{"goes on after the answer", "답을 출력한 뒤에도 계속 진행"},
		{"Wherever it is wrong, it first prints the right answer and then goes on.", "틀린 게임마다 먼저 정답을 출력한 뒤 계속 진행합니다."},
		{"Look at how the game ends: it must leave every loop at once.", "게임을 끝내는 부분을 확인하세요. 모든 반복문에서 바로 빠져나와야 합니다."},
	}
	diesAtOnce = [3]phrase{
		{"always answers %d, as after a start heading left or up", "항상 답이 %d(왼쪽이나 위쪽으로 출발한 것과 같음)"},
		{
			"The program answers %d on every game, like a snake that starts heading left or up and dies in its first move.\nA test for the wall or the body that rejects the first move gives the same answers.",
			"프로그램의 답은 모든 게임에서 %d입니다. 왼쪽이나 위쪽으로 출발해 첫 이동에서 부딪히는 뱀과 같습니다.\n벽이나 몸 검사가 첫 이동을 충돌로 판정해도 같은 답이 나옵니다.",
		},
		{"Look at the first direction in the table of steps: the snake starts on (1,1), heading right.", "방향 배열에서 시작 방향을 확인하세요. 뱀은 (1,1)에서 오른쪽을 향해 출발합니다."},
	}
	constant = [3]phrase{
		{"answers %d", "틀릴 때의 답이 항상 %d"},
		{"Each of its wrong answers is %d.", "틀린 답은 모두 %d입니다."},
		{"Look at where that number comes from.", "그 수가 어디에서 나오는지 확인하세요."},
	}
	otherBoard = [3]phrase{
		{"plays on a board of N%+d", "보드 크기가 N%+d"},
		{"It answers as if the board's size were N%+d.", "보드 크기가 N%+d인 것처럼 답합니다."},
		{"Look at the test for the walls: the board has N rows and N columns.", "벽 검사를 확인하세요. 보드의 행과 열은 각각 N개입니다."},
	}
	offBy = [3]phrase{
		{"off by %+d", "답이 %+d만큼 어긋남"},
		{"Each of its wrong answers is off by %+d.", "틀린 답은 모두 정답과 %+d만큼 차이가 납니다."},
		{"Look at how seconds are counted: the first move is second 1, and the answer is the second of the fatal move.", "시간을 세는 부분을 확인하세요. 첫 이동이 1초이고, 답은 부딪히는 이동을 한 초입니다."},
	}
)

var (
	answersArea   = phrase{"Each of its wrong answers is %s.", "틀린 답은 모두 %s입니다."}
	passesThrough = phrase{
		"It then answers like a snake that passes through its body, or like one that never grows: answers cannot tell the two apart.",
		"이때의 답은 몸을 통과하는 뱀이나 길어지지 않는 뱀의 답과 같습니다. 답만으로는 이 둘을 구별할 수 없습니다.",
	}
	tooSmall = phrase{"Each of its wrong answers was too small.", "틀린 답은 모두 정답보다 작았습니다."}
)
