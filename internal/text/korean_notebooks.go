package text

var koreanNotebooks = map[Phrase]string{
	// The REPL.
	"snakelab: Go, with the Snake game preloaded.\nTry Sample(1).At(5), or paste a game's input.\n:lesson timing-rule teaches the rule step by step.\n:help tells more, and Ctrl-D leaves.": "snakelab: 뱀 게임이 준비된 Go 프롬프트입니다.\n게임의 입력을 붙여 넣거나 이렇게 입력해 보세요: Sample(1).At(5)\n규칙을 차근차근 배우기: :lesson timing-rule.ko\n도움말은 :help, 나가기는 Ctrl-D",

	"step through a game, or the two of a Diverge": "게임을 한 초씩 보기, Diverge 값은 두 게임을 나란히",
	"leave, as Ctrl-D does":                        "나가기(Ctrl-D)",
	"Did you mean %s?":                             "혹시 이 명령인가요? %s",
	"search: %s":                                   "찾기: %s",
	"search (no match): %s":                        "찾기(결과 없음): %s",
	"and %d more":                                  "외 %d개",
	"the history will not be saved: %v":            "입력 기록을 저장할 수 없습니다: %v",

	":replay needs a game, as in :replay Sample(1)":          ":replay 뒤에 게임을 적으세요. 예: :replay Sample(1)",
	"set EDITOR to edit a cell in another program":           "다른 프로그램에서 셀을 고치려면 EDITOR 환경 변수를 설정하세요",
	"you have no configuration folder; set SNAKELAB_HISTORY": "설정 폴더가 없습니다. SNAKELAB_HISTORY 환경 변수를 설정하세요",
	"the input has a cell or line of more than %d MiB":       "입력에 한도(%d MiB)를 넘는 셀이나 줄이 있습니다",
	"-- Space: next page, Enter: next line, q: quit --":      "-- Space: 다음 쪽, Enter: 다음 줄, q: 나가기 --",

	// Notebooks and lessons.
	"go through a notebook, a cell at a time":                       "노트북을 한 셀씩 따라 배우기",
	"go on with the lesson":                                         "수업 이어 가기",
	":lesson needs a notebook: a file, or one of %s":                ":lesson 뒤에 노트북 파일이나 다음 이름 중 하나를 적으세요: %s",
	"no lesson is under way; start one with :lesson timing-rule":    "진행 중인 수업이 없습니다. 시작하려면: :lesson timing-rule.ko",
	"That is the end of the lesson. Its names stay for you to use.": "수업이 끝났습니다. 수업에서 만든 이름은 계속 쓸 수 있습니다.",
	":next runs this cell and goes on.":                             "이 셀을 실행하고 넘어가려면: :next",
	"stopped at %s; the cells below it did not run":                 "여기서 멈춰서 그 아래 셀은 실행하지 않았습니다: %s",
	"%s is no file, and no built-in notebook (%s)":                  "%s: 그런 파일도, 내장 노트북(%s)도 없습니다",
	"no section %q; the sections are:\n  %s":                        "없는 절입니다: %q. 있는 절은 다음과 같습니다.\n  %s",
	"(folded; read it with %s %s)":                                  "(접혀 있습니다. 보려면: %s %s)",

	"Enter runs this cell; change it first if you like. Ctrl-C puts it aside.": "Enter: 이 셀 실행(먼저 고쳐도 됩니다), Ctrl-C: 잠시 치우기",
	"Enter runs this cell; Ctrl-X Ctrl-E opens it. Ctrl-C puts it aside.":      "Enter: 이 셀 실행, Ctrl-X Ctrl-E: 편집기로 열기, Ctrl-C: 잠시 치우기",
	"Then type :next, or ask a question of your own.":                          "그다음 :next 명령으로 넘어가거나, 궁금한 것을 직접 실행해 보세요.",

	// The player.
	"paused": "멈춤", "playing": "재생 중",
	"too small; q quits":   "창이 작습니다. q: 끝",
	"turns %v at %v":       "%[2]v에서 %[1]v으로 회전",
	"eats the apple at %v": "%v의 사과를 먹음",
	"%s, then %s":          "%s, 이어서 %s",
	"under %v: %s":         "%v 규칙: %s",
	"z close-up":           "z 가까이",
	"z whole board":        "z 전체 보드",
	"g/G start/end":        "g/G 처음/끝",

	"the games never differ":                       "두 게임은 끝까지 같습니다",
	"alike so far; they first differ in second %v": "아직은 같고, %v초에 처음 달라집니다",
	"here the games first differ":                  "여기서 두 게임이 처음 달라집니다",
	"they have differed since second %v":           "%v초부터 서로 다릅니다",

	"q quit  space play  left/right step  n/p event  +/- speed": "q 나가기  스페이스 재생  좌/우 한 초씩  n/p 사건  +/- 속도",

	"the game has events in %d seconds, and without a terminal at most %d boards are printed": "사건이 일어나는 초가 %d개인데, 터미널이 아닌 곳에는 보드를 %d개까지만 출력합니다",

	// Values.
	"As a table":                  "표로 보기",
	"%v events":                   "사건 %v개",
	"The first %d of %d rows.":    "전체 %[2]d행 중 처음 %[1]d행입니다.",
	"The first %d of %d columns.": "전체 %[2]d열 중 처음 %[1]d열입니다.",
	"[picture]":                   "[그림]",
	"[picture of %v x %v pixels]": "[%v x %v 픽셀 그림]",

	"%s ... (%d more bytes; fmt.Println prints all)":               "%s ... (%d바이트 더 있습니다. 모두 보려면: fmt.Println)",
	"Run the cell again, or trust the notebook, to use this page.": "이 페이지를 쓰려면 셀을 다시 실행하거나 노트북을 신뢰하도록 설정하세요.",

	"[a web page that replays the game: write it to an .html file, or use :replay]": "[게임을 재생하는 웹 페이지입니다. .html 파일로 저장하거나 :replay 명령을 쓰세요]",
}
