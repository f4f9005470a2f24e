package text

var koreanCompiled = map[Phrase]string{
	"compile and run an expression, or the last package main":                                          "식이나 마지막 package main을 컴파일해서 실행",
	"show where a function or an engine spends its time":                                               "함수나 엔진이 어느 줄에서 시간을 쓰는지 보기",
	"%v; %s --help lists the flags":                                                                    "%v (플래그 목록: %s --help)",
	"%s is of type %s, and :bench takes a func(Scenario) int":                                          "%s의 타입은 %s입니다. :bench에는 func(Scenario) int 함수가 필요합니다",
	"%s is neither a function of yours nor an engine (%s)":                                             "그런 함수도 엔진도 없습니다: %s (엔진: %s)",
	"%s cannot be timed, since %v":                                                                     "%s의 속도를 잴 수 없습니다. %v",
	"go build failed, and it takes Go %s or later: %s":                                                 "go build에 실패했습니다. Go %s 이상이 필요합니다: %s",
	"the program ended before it had measured anything: does a function call os.Exit?":                 "측정이 끝나기 전에 프로그램이 종료되었습니다. 함수에서 os.Exit를 호출하지 않나요?",
	"the Go toolchain is missing: there is no go command on the PATH (Go %s or later, from go.dev/dl)": "Go 도구가 없습니다. PATH에 go 명령이 있어야 합니다 (Go %s 이상, go.dev/dl)",

	"making the games": "게임을 만드는 중",
	"compiling":        "컴파일하는 중",
	"profiling %s":     "%s 프로파일링 중",

	"%s cannot be carried into compiled code: it was made with an earlier %s\n  Define it again.":                                                                                      "%s 변수를 컴파일된 코드로 옮길 수 없습니다. %s의 예전 정의로 만든 값입니다\n  변수를 다시 정의하세요.",
	"%s cannot be carried into compiled code: it holds %v\n  Make it inside the function that uses it, or write a package main and run that with :go alone.":                           "%s 변수를 컴파일된 코드로 옮길 수 없습니다. 들어 있는 것: %v\n  이 값을 쓰는 함수 안에서 만들거나, package main을 작성한 뒤 :go만 입력해 실행하세요.",
	"%s cannot be carried into compiled code: it holds a map, and a goroutine of an earlier cell is still running\n  Let that end, or interrupt any cell, which stops all goroutines.": "%s 변수를 컴파일된 코드로 옮길 수 없습니다. 맵이 들어 있는데 앞선 셀의 고루틴이 아직 실행 중입니다\n  고루틴이 끝나기를 기다리거나, 아무 셀이나 중단해 모든 고루틴을 멈추세요.",

	"a channel":          "채널",
	"an unsafe pointer":  "unsafe 포인터",
	"a value of type %s": "%s 타입의 값",
	"more than the limit of %d MiB, with the other variables":                        "다른 변수와 합쳐 한도(%d MiB)를 넘는 데이터",
	"a function that was made in a call or a block, and may have captured variables": "호출이나 블록 안에서 만들어져 변수를 캡처했을 수 있는 함수",

	"%s on %s: %d samples": "%s (%s): 표본 %d개",
	"allocates":            "메모리 할당",
	"bounds check":         "범위 검사",
	"A line's share includes the library code that it calls. The other %.0f%% went to the garbage collector, the loop over the games, and functions under 1%%.": "각 줄의 비율에는 그 줄이 호출한 라이브러리 코드의 시간도 들어 있습니다. 나머지는 가비지 컬렉터, 게임을 도는 반복문, 1%% 미만인 함수의 몫입니다 (%.0f%%).",
}
