package text

// koreanPictures has the words of the packages draw, lab and engine.
var koreanPictures = map[Phrase]string{
	// Boards.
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
	"%v and %v":                 "%v, %v",
	"Snake on a %v":             "%v의 뱀",
	"The board at second %v":    "%v초의 보드",

	"starts": "시작", "turns %v": "%v으로 회전", "eats an apple": "사과를 먹음", ", then ": ", 이어서 ",
	"turn left": "좌회전", "turn right": "우회전",
	"Rows %v to %v and columns %v to %v of %v.": "%[5]v × %[5]v 중 %[1]v~%[2]v행, %[3]v~%[4]v열.",

	// Two games.
	"The games first differ in second %v":                   "두 게임은 %v초에 처음 달라집니다",
	"The games first differ in second %v, in their answers": "두 게임은 %v초에 답만 달라집니다",
	"The games never differ":                                "두 게임은 끝까지 같습니다",
	"the games first differ in second %v":                   "두 게임은 %v초에 처음 달라집니다",
	"the games never differ; both are endless":              "두 게임은 같고, 둘 다 끝나지 않습니다",
	"the games never differ; both end in %v":                "두 게임은 끝까지 같습니다. %v",
	"%v: answer %v":                                         "%v: 답 %v",
	"%v: no answer":                                         "%v: 답 없음",
	"answer %v":                                             "답 %v",
	"length %v, heading %v":                                 "길이 %v, 방향 %v",
	"ends: %v at %v":                                        "끝: %v %v",
	"Rule: %v.":                                             "규칙: %v.",
	"official":                                              "문제 그대로",

	// The page with the slider.
	"Event": "사건", "The game as JSON": "JSON으로 적은 게임",
	"Previous event": "이전 사건", "Next event": "다음 사건",
	"Seconds of the game in a real second": "실제 1초 동안 흐르는 게임 시간(초)",
	"Head at %v, length %v, heading %v.":   "머리 %v, 길이 %v, 방향 %v.",

	"Space plays and pauses. ← and → step. P and N jump to the previous and the next event, Home and End to either end.": "스페이스바로 재생하거나 멈춥니다. ←와 →는 1초씩, P와 N은 이전과 다음 사건으로, Home과 End는 처음과 끝으로 이동합니다.",

	// Tables, heat maps and tallies.
	"change": "바꾼 것", "rule": "규칙", "seconds": "초", "cause": "원인", "value": "값", "cells": "칸 수", "where": "위치",
	"label": "항목", "count": "횟수", "share": "비율", "first x": "처음 x",
	"%v game": "게임 %v개", "%v games": "게임 %v개", "%v cell": "%v칸", "%v cells": "%v칸", "%v label": "항목 %v개", "%v labels": "항목 %v개",
	"And %v more row.": "그 밖에 %v행.", "And %v more rows.": "그 밖에 %v행.", "%v more label": "항목 %v개", "%v more labels": "항목 %v개",

	", of which %d cannot be played":               ", 그중 %d개는 진행할 수 없음",
	"; %d endless":                                 ", %d개는 끝나지 않음",
	". The largest answer is %d, first at %s = %s": ". 가장 큰 답은 %d, 처음 나오는 곳은 %s = %s",
	"%v, length %v":                                "%v, 길이 %v",
	"Seconds by %v":                                "%v 값에 따른 답(초)",
	"From %d to %d":                                "%d부터 %d까지",
	"Every number is %d":                           "모든 칸이 %d",
	"A number for each cell of a %d × %[1]d board. %s.": "%d × %[1]d 보드의 칸마다 구한 값. %s.",
	"%v to %v":           "%v~%v",
	"no number: %v":      "값 없음: %v",
	"%v, %v in all":      "%v, 모두 %v번",
	"And %v: %v, or %v.": "그 밖의 %v: %v번, %v.",

	// What cannot be drawn.
	"No picture":                                   "그림 없음",
	"no picture: %v":                               "그림 없음: %v",
	"lasts %v seconds":                             "길이가 %v초",
	"has %v events":                                "사건이 %v개",
	"no cell has a number":                         "값이 있는 칸이 없습니다",
	"no cell has a number: %v":                     "값이 있는 칸이 없습니다: %v",
	"the table has no rows":                        "표에 행이 없습니다",
	"the tally has no labels":                      "집계에 항목이 없습니다",
	"the trace has no events":                      "기록에 사건이 없습니다",
	"the event at second %d is out of order":       "%d초의 사건이 순서에 맞지 않습니다",
	"the snake is in pieces: %v is not next to %v": "뱀이 끊어져 있습니다. %v 칸과 %v 칸이 이웃하지 않습니다",
	"a filmstrip holds at most %d frames, not %d":  "필름에는 장면을 %d개까지 담을 수 있습니다(요청: %d개)",

	"the frame has no snake: frames come from a scenario's At method": "장면에 뱀이 없습니다. 장면은 게임의 At 메서드로 얻으세요",
	"the numbers do not fit the frame's %d x %[1]d board":             "값의 개수가 장면의 %d x %[1]d 보드와 맞지 않습니다",
	"a heat map is drawn up to %d x %[1]d, not %d x %[2]d":            "히트맵은 %d x %[1]d 보드까지 그릴 수 있습니다(요청: %d x %[2]d)",
	"a route is drawn on a board of up to %d x %[1]d, not %d x %[2]d": "경로는 %d x %[1]d 보드까지 그릴 수 있습니다(요청: %d x %[2]d)",

	"the game %v, and an animation holds at most %v; frames, filmstrips and timelines can still show it": "게임의 %v인데 애니메이션에는 %v까지만 담을 수 있습니다. 장면, 필름, 타임라인으로는 볼 수 있습니다",

	// What cannot be asked.
	"no shape is named %q; the shapes are %v":                  "없는 모양 이름입니다: %q. 쓸 수 있는 이름: %v",
	"a %d x %[1]d board has room for %d apples, not %d":        "%d x %[1]d 보드에는 사과를 %d개까지 놓을 수 있습니다(요청: %d개)",
	"the condition could not be asked of any game: %v":         "어느 게임에서도 조건을 확인할 수 없었습니다: %v",
	"the range from %d to %d is past the limit of %d games":    "%d부터 %d까지는 한도(게임 %d개)를 넘습니다",
	"a table is made of a slice, a map or a struct, not of %T": "표는 슬라이스, 맵, 구조체로만 만들 수 있습니다: %T",

	"a heat map of a %d x %[1]d board is past the limit of %d x %[2]d":           "%d x %[1]d 보드의 히트맵은 한도(%d x %[2]d)를 넘습니다",
	"the numbers of apples and turns must be from 0 to %d, not %d and %d":        "사과와 방향 전환의 수는 0부터 %d까지여야 합니다(요청: %d, %d)",
	"there is nothing to shrink: the condition is false for the game itself":     "줄일 것이 없습니다. 주어진 게임부터 조건에 맞지 않습니다",
	"the range from %d to %d is empty: the first value must not exceed the last": "%d부터 %d까지는 빈 범위입니다. 처음 값이 마지막 값보다 클 수 없습니다",

	"the game is too large to try every single change; Shrink it, or Sweep the changes that matter": "모든 변경을 해 보기에는 게임이 너무 큽니다. Shrink 함수로 줄이거나, 궁금한 변경만 Sweep 함수로 살펴보세요",

	"there could be more than %d games of this kind, too many to try: take a smaller board, or fewer apples or turns, or let Find search": "이런 게임은 %d개가 넘을 수 있어 다 해 볼 수 없습니다. 보드나 사과, 방향 전환을 줄이거나 Find 함수로 찾으세요",

	"no such game among the %d tried: every game on 2 x 2 and 3 x 3 with up to %d apples and %d turns taken, designed games of each duration and length, and %d generated ones. That is no proof that there is none": "게임 %d개를 해 보았지만 찾지 못했습니다. 2 x 2, 3 x 3 보드에서 사과 %d개, 방향 전환 %d번까지의 모든 게임, 시간과 길이별로 설계한 게임, 생성한 게임 %d개를 살폈습니다. 그런 게임이 없다는 증명은 아닙니다",

	// Engines.
	"no engine is named %q; the names are %s":                "없는 엔진 이름입니다: %q. 쓸 수 있는 이름: %s",
	"not an engine: get one from engine.All or engine.Named": "엔진이 아닙니다. engine.All 또는 engine.Named 함수로 얻으세요",
	"engine %s plays the official rule only, not %v":         "%s 엔진은 문제 그대로의 규칙만 진행합니다: %v",
	"too much for engine %s: %v; leap plays every game":      "%s 엔진에는 너무 큽니다: %v. leap 엔진은 모든 게임을 진행합니다",
	"it holds boards up to N=%d, not %d":                     "보드는 N=%d까지 담을 수 있습니다(요청: %d)",
	"the game lasts more than %d seconds":                    "게임이 %d초보다 깁니다",
	"the game's seconds times the snake's length passes %d":  "게임 시간과 뱀 길이의 곱이 한도(%d)를 넘습니다",

	"engine %s plays the official game only, with no variation: %s": "%s 엔진은 변형이 없는 게임만 진행합니다: %s",
}
