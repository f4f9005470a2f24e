package judge

var verbs = map[fault]phrase{
	wrongNumber: {"gives a wrong answer", "틀린 답을 냅니다"},
	garbled:     {"prints something that is no number", "정수가 아닌 것을 출력합니다"},
	silent:      {"prints nothing", "아무것도 출력하지 않습니다"},
	flood:       {"prints without end", "끝없이 출력합니다"},
	crash:       {"crashes", "비정상 종료합니다"},
	outOfMemory: {"runs out of memory", "메모리 제한을 넘습니다"},
	hang:        {"runs out of time", "시간 안에 끝나지 않습니다"},
}

var (
	onlyWhen = phrase{"The program %s only when %s.", "프로그램은 다음 경우에만 %s: %s."}
	alsoWhen = phrase{
		"The program %s when %s.\nThere may be two faults, so leave aside the games in which %s.",
		"프로그램은 다음 경우에 %s: %s.\n잘못이 둘일 수 있으므로, 다음에 해당하는 게임은 빼고 셉니다: %s.",
	}
	counted = phrase{
		"It did so on %d of %d such games, and on none of the %d others.",
		"이런 게임 %[2]d개 중 %[1]d개에서 그랬고, 나머지 %[3]d개에서는 한 번도 그러지 않았습니다.",
	}
	always     = phrase{"The program %s on all %d games tried, even the smallest.", "프로그램은 가장 작은 게임을 포함해 시험한 %[2]d개 모두에서 %[1]s."}
	alwaysHint = phrase{
		"Look first at how it reads the input, how its loop ends, and how it prints the answer.",
		"입력을 읽는 부분, 반복문이 끝나는 조건, 답을 출력하는 부분부터 확인하세요.",
	}
	apartFrom  = phrase{"There is a second fault, beside %s.", "%s 외에 또 다른 잘못이 있습니다."}
	nameWhen   = phrase{"%s when %s", "%s: %s"}
	nameAlways = phrase{"%s on every game", "모든 게임에서 %s"}
)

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
