package judge

import (
	"snakelab/core"
	"snakelab/core/judge/internal/suite"
)

// A phrase is one format string in each language. The Korean ones put no
// particle after a number or a name, whose reading would decide its form.
type phrase struct{ en, ko string }

var verdicts = map[Verdict]phrase{
	Pass:           {"pass", "통과"},
	Wrong:          {"wrong", "틀렸습니다"},
	Crash:          {"crash", "런타임 에러"},
	Timeout:        {"timeout", "시간 초과"},
	DoesNotCompile: {"does not compile", "컴파일 에러"},
}

var faults = map[fault]phrase{
	wrongNumber: {"the program's answer is not the right one.", "프로그램의 답이 정답과 다릅니다."},
	textBefore: {
		"the answer is right, but other output comes before it.\nA judge reads all of the output: remove debug prints and prompts, or send them to stderr.",
		"답은 맞지만 그 앞에 다른 출력이 있습니다.\n채점기는 출력 전체를 비교하므로, 디버그 출력과 입력 안내 문구는 지우거나 stderr로 보내세요.",
	},
	textAfter: {
		"the output starts with the right answer, but goes on.\nA judge reads all of the output: print the answer alone, once, and stop.",
		"정답을 출력한 뒤에도 출력이 이어집니다.\n채점기는 출력 전체를 비교하므로, 답만 한 번 출력하고 끝내세요.",
	},
	garbled: {"the output is not one whole number.", "정수 하나만 출력해야 하는데 다른 내용을 출력했습니다."},
	silent:  {"the program printed nothing.", "프로그램이 아무것도 출력하지 않았습니다."},
}

var origins = map[suite.Origin]phrase{
	suite.Sample:    {"one of the problem's samples", "문제의 예제"},
	suite.User:      {"one of your own", "직접 추가한 입력"},
	suite.Witness:   {"a test for a common mistake", "흔한 실수를 확인하는 입력"},
	suite.Edge:      {"an edge case", "경계 조건을 확인하는 입력"},
	suite.Generated: {"a generated one", "무작위로 만든 입력"},
}

var endings = map[core.Cause]phrase{
	core.TopWall:    {"hits the top wall", "위쪽 벽에 부딪힘"},
	core.BottomWall: {"hits the bottom wall", "아래쪽 벽에 부딪힘"},
	core.LeftWall:   {"hits the left wall", "왼쪽 벽에 부딪힘"},
	core.RightWall:  {"hits the right wall", "오른쪽 벽에 부딪힘"},
	core.Body:       {"hits its body", "자기 몸에 부딪힘"},
	core.OutOfTurns: {"is stopped", "여기서 멈춤"},
}

var (
	passed = phrase{
		"right on %d of %[1]d games (seed %d).\nThat is evidence, not a proof; --games and --seed try more.",
		"게임 %d개를 모두 맞혔습니다(시드 %d).\n풀이가 옳다는 증명은 아닙니다. --games와 --seed로 더 시험해 볼 수 있습니다.",
	}
	refused  = phrase{"the compiler refused the source.", "소스 코드를 컴파일하지 못했습니다."}
	flooded  = phrase{"the program was stopped after %d MiB of output.", "출력이 %d MiB를 넘어 프로그램을 중단했습니다."}
	crashed  = phrase{"the program ended with %s.", "프로그램이 비정상 종료했습니다(%s)."}
	timedOut = phrase{"the program did not finish in %g s.", "프로그램이 %g초 안에 끝나지 않았습니다."}
	badExit  = phrase{
		"Its answer is right, but a judge also wants exit status 0.",
		"출력한 답은 맞지만, 종료 코드도 0이어야 정답으로 인정됩니다.",
	}
	ownError = phrase{"The program's stderr:", "프로그램이 stderr에 남긴 내용:"}

	found = phrase{
		"Game %d, %s, was the first to fail. The smallest input found:",
		"%d번째 게임(%s)에서 처음 실패했습니다. 찾아낸 가장 작은 반례는 다음과 같습니다.",
	}
	cutShort = phrase{
		"Shrinking stopped at its budget, so a smaller input may fail too.",
		"반례 줄이기를 정해진 한도에서 멈췄으므로 더 작은 반례가 있을 수 있습니다.",
	}
	expected = phrase{"expected: %d", "정답: %d"}
	got      = phrase{"got:      %s", "출력: %s"}
	nothing  = phrase{"(nothing)", "(없음)"}

	lastSeconds = phrase{
		"The last seconds of the right game (@ apple, o body, > head, X fatal cell):",
		"올바른 게임의 마지막 장면(@ 사과, o 몸, > 머리, X 부딪힌 칸):",
	}
	atSecond = phrase{"second %d", "%d초"}
	length   = phrase{"length %d", "길이 %d"}

	undiagnosed = phrase{
		"No diagnosis: no known misreading, and no pair of them, predicts all of the\nprogram's answers. Follow your program through the game above, second by second.",
		"진단 없음: 알려진 실수 하나나 둘로는 프로그램의 답을 모두 설명할 수 없습니다.\n위 게임을 1초씩 따라가며 프로그램의 상태와 비교해 보세요.",
	}
	diagnosed = phrase{
		"Diagnosis: %s, which predicts all %d of the program's answers.",
		"진단: %s (프로그램이 낸 답 %d개가 모두 이 진단과 일치합니다)",
	}
	excused = phrase{
		"The program also crashed on %d of the games, each with an apple in the last row or\ncolumn, which zero-based puts off the board.",
		"마지막 행이나 열에 사과가 있는 게임 %d개에서는 프로그램이 비정상 종료했습니다.\n좌표를 0부터 세면 이런 사과는 보드 밖에 놓입니다.",
	}
	masked = phrase{
		"This would hide %s, so check again once it is mended.",
		"이 실수가 있으면 %s 실수는 드러나지 않으니, 고친 뒤에 다시 검사하세요.",
	}
	parting   = phrase{"The right game and the misread one part in second %d:", "올바른 게임과 이 실수를 한 게임은 %d초에 갈라집니다."}
	partingOn = phrase{
		"On another input, \"%[2]s\",\nthe right game and the misread one part in second %[1]d:",
		"다른 입력 \"%[2]s\"에서\n올바른 게임과 이 실수를 한 게임은 %[1]d초에 갈라집니다.",
	}
	rightGame = phrase{"right: answer %d", "올바른 규칙: 답 %d"}
	wrongGame = phrase{"%s: answer %d", "%s: 답 %d"}
	readMore  = phrase{
		"More: snakelab notebook show timing-rule --section %s",
		"자세한 설명: snakelab notebook show timing-rule.ko --section %s",
	}
)

// The stages of a check.
var (
	trying     = phrase{"trying games", "채점하는 중"}
	shrinking  = phrase{"shrinking the failure", "반례를 줄이는 중"}
	diagnosing = phrase{"testing a diagnosis", "진단을 검증하는 중"}
)
