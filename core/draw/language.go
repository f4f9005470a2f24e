package draw

import (
	"fmt"

	"snakelab/core"
)

// A Language is that of the words in a picture. The functions of this package write
// English, and the methods with their names write theirs: Korean.Game(s).
// A picture's plain text, and the reason why it cannot be drawn, are always in English.
type Language int

// The languages.
const (
	English Language = iota
	Korean
)

// say fills in an English format, or its translation.
func (l Language) say(format string, args ...any) string {
	if translation, ok := korean[format]; ok && l == Korean {
		format = translation
	}
	for i, arg := range args {
		switch arg.(type) {
		case core.Heading, core.Side, core.Cause:
			args[i] = l.say(fmt.Sprint(arg))
		}
	}
	return fmt.Sprintf(format, args...)
}

// count returns "1 apple" or "2 apples".
func (l Language) count(n int, noun string) string {
	if n == 1 && l != Korean {
		return "1 " + noun
	}
	return l.say("%v "+noun+"s", n)
}

// korean puts no particle whose form would depend on how a number or a name is read.
var korean = map[string]string{
	"en": "ko",

	"right": "오른쪽", "down": "아래쪽", "left": "왼쪽", "up": "위쪽",
	"right wall": "오른쪽 벽", "bottom wall": "아래쪽 벽", "left wall": "왼쪽 벽", "top wall": "위쪽 벽",
	"body": "자기 몸", "rock": "바위",
	"%v apples": "사과 %v개", "%v rocks": "바위 %v개", "%v turns": "방향 전환 %v번", "%v and %v": "%v, %v",

	"starts": "시작", "turns %v": "%v으로 회전", "eats an apple": "사과를 먹음", ", then ": ", 이어서 ",
	"second": "초", "turn left": "좌회전", "turn right": "우회전", "apple": "사과", "length": "길이",

	"Second %v":                 "%v초",
	"Second %v: %v":             "%v초: %v",
	"Seconds %v to %v":          "%v~%v초",
	"Length %v.":                "길이 %v.",
	"Length %v, heading %v.":    "길이 %v, 방향 %v.",
	"The answer is %v":          "답은 %v",
	"There is no answer":        "답이 없음",
	"Next turn: %v, second %v.": "다음 회전: %[2]v초에 %[1]v.",
	"No more turns.":            "남은 회전 없음.",
	"No turns.":                 "방향 전환 없음.",
	"Turns: %v.":                "방향 전환: %v.",
	"and %v more":               "외 %v번",
	"The walls wrap round.":     "벽은 반대쪽으로 이어집니다.",
	", under %v":                ", %v 규칙",
	"Played under %v":           "%v 규칙으로 진행",
	"%v × %[1]v board":          "%v × %[1]v 보드",
	"%v with %v":                "%v, %v",
	"Snake on a %v":             "%v의 뱀",
	"The board at second %v":    "%v초의 보드",

	"Rows %v to %v and columns %v to %v of %v.": "%[5]v × %[5]v 중 %[1]v~%[2]v행, %[3]v~%[4]v열.",

	"The games first differ in second %v":                   "두 게임은 %v초에 처음 달라집니다",
	"The games first differ in second %v, in their answers": "두 게임은 %v초에 답만 달라집니다",
	"The games never differ":                                "두 게임은 끝까지 같습니다",
	"%v: answer %v":                                         "%v: 답 %v",
	"%v: no answer":                                         "%v: 답 없음",
	"Rule: %v.":                                             "규칙: %v.",
	"official":                                              "문제 그대로",

	"Play": "재생", "Pause": "멈춤", "Event": "사건", "Input": "입력", "The game as JSON": "JSON으로 적은 게임",
	"Previous event": "이전 사건", "Next event": "다음 사건", "One second back": "1초 전으로", "One second on": "1초 후로",

	"Seconds of the game in a real second": "실제 1초 동안 흐르는 게임 시간(초)",
	"Head at %v, length %v, heading %v.":   "머리 %v, 길이 %v, 방향 %v.",

	"Space plays and pauses. ← and → step. P and N jump to the previous and the next event, Home and End to either end.": "스페이스바로 재생하거나 멈춥니다. ←와 →는 1초씩, P와 N은 이전과 다음 사건으로, Home과 End는 처음과 끝으로 이동합니다.",
}
