package judge

import (
	"snakelab/core"
	"snakelab/core/judge/internal/prose"
	"snakelab/core/judge/internal/suite"
)

type phrase = prose.Phrase

var verdicts = map[Verdict]phrase{
	Pass:           {"pass", "통과"},
	Wrong:          {"wrong", "틀렸습니다"},
	Crash:          {"crash", "런타임 에러"},
	Timeout:        {"timeout", "시간 초과"},
	DoesNotCompile: {"does not compile", "컴파일 에러"},
}

var faults = map[fault]phrase{
	wrongNumber: {"the program's answer is not the right one.", "프로그램의 답이 정답과 다릅니다."},
	garbled:     {"the output is not one whole number.", "정수 하나만 출력해야 하는데 다른 내용을 출력했습니다."},
	silent:      {"the program printed nothing.", "프로그램이 아무것도 출력하지 않았습니다."},
}

var origins = map[suite.Origin]phrase{
	suite.Sample:    {"one of the problem's samples", "문제의 예제"},
	suite.User:      {"one of your own", "직접 추가한 입력"},
	suite.Witness:   {"a test for a common mistake", "흔한 실수를 확인하는 입력"},
	suite.Edge:      {"an edge case", "경계 조건을 확인하는 입력"},
	suite.Generated: {"a generated one", "무작위로 만든 입력"},
}

// koreanEndings are [core.Outcome.Ending] in Korean.
var koreanEndings = map[core.Cause]string{
	core.TopWall:    "위쪽 벽에 부딪힘",
	core.BottomWall: "아래쪽 벽에 부딪힘",
	core.LeftWall:   "왼쪽 벽에 부딪힘",
	core.RightWall:  "오른쪽 벽에 부딪힘",
	core.Body:       "자기 몸에 부딪힘",
	core.OutOfTurns: "여기서 멈춤",
}

// outcomes name each fault in a word or two.
var outcomes = map[fault]phrase{
	wrongNumber: {"wrong", "오답"},
	garbled:     {"no number", "정수가 아닌 출력"},
	silent:      {"no output", "출력 없음"},
	flood:       {"too much output", "출력 초과"},
	crash:       {"crash", "런타임 에러"},
	outOfMemory: {"out of memory", "메모리 초과"},
	hang:        {"timeout", "시간 초과"},
}

// obstacles say what a real judge rejects, and what to change. Each is given its detail.
var obstacles = map[string]phrase{
	DebugOutput: {
		"the program prints more than the answer.%.0s\nA judge reads all of the output: remove debug prints and prompts, or send them to stderr, and print the answer once.",
		"프로그램이 답 외에 다른 내용도 출력합니다.%.0s\n채점기는 출력 전체를 비교하므로, 디버그 출력과 입력 안내 문구는 지우거나 stderr로 보내고 답만 한 번 출력하세요.",
	},
	InputFile: {
		"the program opens the file %s, which a judge does not have.\nRead standard input in its place before you submit.",
		"프로그램이 채점 서버에 없는 파일(%s)을 엽니다.\n제출하기 전에 파일 대신 표준 입력에서 읽도록 고치세요.",
	},
	OutputFile: {
		"the program writes its answer to the file %s, which a judge does not read.\nRemove that line before you submit, and print to standard output.",
		"프로그램이 채점기가 읽지 않는 파일(%s)에 답을 씁니다.\n제출하기 전에 그 줄을 지우고 표준 출력으로 출력하세요.",
	},
	exitStatus: {
		"the program prints its answer, and then ends with %s.\nA judge wants status 0: return 0 from main, or call exit(0).",
		"프로그램이 답을 출력한 뒤 0이 아닌 종료 코드로 끝납니다(%s).\n종료 코드는 0이어야 하므로, main에서 0을 반환하거나 exit(0)을 호출하세요.",
	},
	testCount: {
		"the program reads a number of test cases first.%.0s\nThe input is one game, and begins with N: remove the loop over the cases.",
		"프로그램이 테스트 케이스의 개수를 먼저 읽습니다.%.0s\n입력은 N으로 시작하는 게임 하나뿐이므로, 테스트 케이스 반복문을 지우세요.",
	},
	PrecompiledHeader: {
		"the source includes %s, which only its Visual Studio project has.\nRemove that line before you submit, and include the standard headers that it stood for.",
		"소스가 Visual Studio 프로젝트에만 있는 헤더(%s)를 포함합니다.\n제출하기 전에 그 줄을 지우고 필요한 표준 헤더를 직접 포함하세요.",
	},
	VisualStudio: {
		"the source uses %s, which only Microsoft's compiler has.\nUse standard C or C++ in its place before you submit.",
		"소스가 Microsoft 컴파일러에만 있는 기능(%s)을 사용합니다.\n제출하기 전에 표준 C나 C++ 기능으로 바꾸세요.",
	},
}

var (
	languageTag = phrase{"en", "ko"}

	passed  = phrase{"right on %d of %d games (seed %d).", "게임 %[2]d개 중 %[1]d개를 맞혔습니다(시드 %[3]d)."}
	noProof = phrase{"That is evidence, not a proof.", "풀이가 옳다는 증명은 아닙니다."}
	tryMore = phrase{
		"That is evidence, not a proof; --games and --seed try more.",
		"풀이가 옳다는 증명은 아닙니다. --games와 --seed로 더 시험해 볼 수 있습니다.",
	}
	rightOnAll     = phrase{"right on %d of %[1]d games", "게임 %d개 모두 정답"}
	otherwiseRight = phrase{"the logic is right", "로직은 맞음"}
	unexplained    = phrase{"%s, cause unknown", "%s(원인 불명)"}

	also       = phrase{"Obstacle: %s", "먼저 고칠 점: %s"}
	logicIntro = phrase{"With that worked round, the verdict on the logic is", "이 문제를 우회해서 로직만 채점한 결과는 다음과 같습니다."}
	drowned    = phrase{
		"On %d long games the output passed %d MiB, so check again once the prints are gone.",
		"긴 게임 %d개는 출력이 %d MiB를 넘어 채점하지 못했으니, 디버그 출력을 지운 뒤 다시 검사하세요.",
	}
	warned     = phrase{"The compiler warns:", "컴파일러 경고:"}
	sanitized  = phrase{"On the input below, the sanitizers say:", "아래 입력에서 새니타이저가 찾은 문제:"}
	overMemory = phrase{"the program needed more memory than %s.", "프로그램이 메모리 제한(%s)을 넘었습니다."}
	refused    = phrase{"the compiler refused the source.", "소스 코드를 컴파일하지 못했습니다."}
	flooded    = phrase{"the program was stopped after %d MiB of output.", "출력이 %d MiB를 넘어 프로그램을 중단했습니다."}
	crashed    = phrase{"the program ended with %s.", "프로그램이 비정상 종료했습니다(%s)."}
	timedOut   = phrase{"the program did not finish in %g s.", "프로그램이 %g초 안에 끝나지 않았습니다."}
	badExit    = phrase{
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

	lastSeconds = phrase{"The last seconds of the right game:", "올바른 게임의 마지막 장면:"}
	legend      = phrase{"(@ apple, o body, > head, X fatal cell)", "(@ 사과, o 몸, > 머리, X 부딪힌 칸)"}
	replayTitle = phrase{"The right game on the failing input", "반례를 올바른 규칙으로 진행한 게임"}
	atSecond    = phrase{"second %d", "%d초"}
	length      = phrase{"length %d", "길이 %d"}

	undiagnosed = phrase{
		"No diagnosis: no known misreading, nor two or three together, predicts all of the program's answers.",
		"진단 없음: 알려진 실수를 셋까지 조합해도 프로그램의 답을 모두 설명할 수 없습니다.",
	}
	follow = phrase{
		"Follow your program through the game above, second by second.",
		"위 게임을 1초씩 따라가며 프로그램의 상태와 비교해 보세요.",
	}
	nearestIs = phrase{
		"Nearest misreading: %s, which predicts %d of the program's %d runs, and %d of its %d wrong answers.\nThe runs that it leaves show a second fault.",
		"가장 가까운 실수: %s (실행 %[3]d번 중 %[2]d번, 오답 %[5]d개 중 %[4]d개가 이 실수와 일치합니다)\n일치하지 않는 나머지 실행은 또 다른 잘못 때문입니다.",
	}
	secondUnknown = phrase{"Mend this first, and check again to find the second.", "이 실수를 먼저 고친 뒤 다시 검사해서 나머지 잘못을 찾으세요."}
	clueIs        = phrase{"Clue: %s", "단서: %s"}
	failsOn       = phrase{"It fails this:", "실패하는 입력:"}
	passesOn      = phrase{"It passes this:", "통과하는 입력:"}
	diagnosed     = phrase{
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
	parting    = phrase{"The right game and the misread one part in second %d:", "올바른 게임과 이 실수를 한 게임은 %d초에 갈라집니다."}
	otherInput = phrase{"That shows on another input: %s", "이 실수가 드러나는 다른 입력: %s"}
	rightGame  = phrase{"right: answer %d", "올바른 규칙: 답 %d"}
	wrongGame  = phrase{"%s: answer %d", "%s: 답 %d"}
	readMore   = phrase{
		"More: snakelab notebook show timing-rule --section %s",
		"자세한 설명: snakelab notebook show timing-rule.ko --section %s",
	}
)

// The stages of a check.
var (
	trying     = phrase{"trying games", "채점하는 중"}
	shrinking  = phrase{"shrinking the failure", "반례를 줄이는 중"}
	diagnosing = phrase{"testing a diagnosis", "진단을 검증하는 중"}
	probing    = phrase{"testing a clue", "단서를 검증하는 중"}
)
