package web

// words has each phrase of the pages in English and in Korean. The scripts put a value for each %s.
var words = map[string][2]string{
	"language": {"en", "ko"},
	"name":     {"English", "한국어"},

	"index":       {"Board", "보드"},
	"timing-rule": {"The timing rule", "시간 규칙"},
	"what-if":     {"What if?", "만약에? (영어)"},
	"engines":     {"The engines", "엔진 비교 (영어)"},

	"loading":   {"Loading: %s of %s MB", "불러오는 중: %s / %s MB"},
	"notLoaded": {"Could not load: %s", "불러오지 못했습니다: %s"},

	"title":    {"In which second does the snake die?", "뱀은 몇 초에 죽을까?"},
	"lead":     {"Change the apples and the turns, and watch the answer follow.", "사과와 방향 전환을 바꿔 보면서 답이 어떻게 달라지는지 확인해 보세요."},
	"problem":  {"Baekjoon 3190", "백준 3190번 뱀"},
	"noScript": {"The board needs JavaScript. The notebooks can be read without it.", "보드를 쓰려면 자바스크립트가 필요합니다. 노트북은 자바스크립트 없이도 읽을 수 있습니다."},
	"answer":   {"The answer is", "정답:"},

	"appleTool": {"Apples", "사과"},
	"turnTool":  {"Turns", "방향 전환"},
	"undo":      {"Undo", "되돌리기"},
	"zoom":      {"Zoom", "확대"},
	"help": {
		"Click a cell to add or remove an apple. With Turns chosen, or with Shift, click a point on the route to add a turn, flip it and remove it. By keyboard: the arrows, A and T.",
		"칸을 누르면 사과를 놓거나 없앱니다. ‘방향 전환’을 고르거나 Shift를 누른 채 경로 위의 점을 누르면 D, L, 없음 순서로 바뀝니다. 키보드로는 방향키와 A, T를 씁니다.",
	},
	"cell":     {"Cell %s", "%s 칸"},
	"visits":   {"Cell %s. Change the turn at second:", "%s 칸. 방향 전환을 바꿀 시각(초):"},
	"offRoute": {"A turn goes on a cell of the route, after the start and before the end.", "방향 전환은 시작 칸과 마지막 칸을 뺀 경로 위에만 넣을 수 있습니다."},

	"input":     {"Input", "입력"},
	"paste":     {"Paste an input here", "여기에 입력을 붙여 넣으세요"},
	"sample":    {"Sample", "예제"},
	"copy":      {"Copy the input", "입력 복사"},
	"share":     {"Copy the link", "링크 복사"},
	"copied":    {"Copied.", "복사했습니다."},
	"notCopied": {"The browser did not allow copying. Copy it by hand.", "브라우저가 복사를 허용하지 않았습니다. 직접 복사해 주세요."},

	"misreadings": {"What each misreading answers", "규칙을 잘못 이해하면 나오는 답"},
	"printed":     {"What did your program print?", "내 프로그램이 출력한 값:"},
	"right":       {"That is the right answer.", "정답입니다."},
	"suspects":    {"That is the answer of: %s", "이 값이 나오는 오해: %s"},
	"noSuspect":   {"No misreading gives that here, alone or in a pair.", "이 입력에서는 오해 한두 가지로 그 값이 나오지 않습니다."},
	"replay":      {"Replay", "재생"},

	"hint":     {"Edit any cell, and press Shift-Enter.", "셀을 고친 뒤 Shift+Enter를 눌러 보세요."},
	"code":     {"Go code", "Go 코드"},
	"run":      {"Run", "실행"},
	"add":      {"New cell", "새 셀"},
	"reset":    {"Reset", "원래대로"},
	"remove":   {"Remove", "삭제"},
	"runAll":   {"Run all", "모두 실행"},
	"stop":     {"Stop", "중지"},
	"resetAll": {"Reset all", "모두 원래대로"},
	"download": {"Download", "내려받기"},
	"sure":     {"Discard what you wrote?", "작성한 내용을 지울까요?"},
	"notKept":  {"The browser keeps no edits for this page. Download them before you leave.", "브라우저가 수정한 내용을 저장하지 못합니다. 페이지를 닫기 전에 내려받으세요."},

	"waiting":     {"waiting", "대기 중"},
	"running":     {"running", "실행 중"},
	"stopped":     {"Stopped.", "중지했습니다."},
	"died":        {"The evaluator ended (%s).", "실행기가 종료되었습니다(%s)."},
	"nothingLost": {"Nothing was lost.", "사라진 값은 없습니다."},
	"lost": {
		"Lost: %s. Your code is kept, and the next run brings back what it needs.",
		"사라진 값: %s. 코드는 그대로 있고, 다음에 실행할 때 필요한 셀을 다시 실행합니다.",
	},
}
