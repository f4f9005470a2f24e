package judge

import (
	"strings"

	"snakelab/core"
	"snakelab/core/judge/internal/prose"
)

// Describe says in a sentence what a program with one misreading does. Of any other rules it says nothing.
func Describe(misreading core.Rules, korean bool) string {
	sentence, _, _ := strings.Cut(prose.Language{Korean: korean}.Say(explanations[misreading]), "\n")
	return sentence
}

// explanations has two sentences for each misreading: what the program does, and what the rule is.
var explanations = map[core.Rules]phrase{
	core.TurnEarly: {
		"The program turns before the move of second X.\nThe snake first makes that move and then turns, so a turn shows in second X+1.",
		"프로그램이 X초의 이동을 하기 전에 방향을 바꿉니다.\n방향은 X초의 이동이 끝난 뒤에 바꿔야 하므로, 새 방향으로는 X+1초부터 움직입니다.",
	},
	core.TurnLate: {
		"The program turns one second late, after the move of second X+1.\nThe snake turns as second X ends, so move X+1 already goes the new way.",
		"프로그램이 1초 늦게, X+1초의 이동을 마친 뒤에 방향을 바꿉니다.\nX초가 끝날 때 바로 방향을 바꿔야 하므로, X+1초에는 이미 새 방향으로 움직입니다.",
	},
	core.TurnGaps: {
		"The program takes X for the time since the previous turn.\nX counts from the start of the game, so a leg lasts X minus the previous X.",
		"프로그램이 X를 직전 방향 전환부터 흐른 시간으로 읽습니다.\nX는 게임 시작부터 잰 시간이므로, 직진하는 시간은 X에서 직전 X를 뺀 값입니다.",
	},
	core.StopAtLastTurn: {
		"The program stops when it has no turns left.\nAfter the last turn the snake goes straight on until it hits a wall or itself.",
		"프로그램이 방향 전환 정보를 다 쓰면 게임을 끝냅니다.\n마지막 방향 전환 뒤에도 뱀은 벽이나 자기 몸에 부딪힐 때까지 계속 나아갑니다.",
	},
	core.TailIsFree: {
		"The program lets the head enter the cell that the tail is about to leave.\nThe head moves first, while the tail is still there, so that move ends the game.",
		"프로그램이 꼬리가 곧 비울 칸으로 머리가 들어가는 것을 허용합니다.\n머리가 먼저 움직이고 그때 꼬리는 아직 제자리에 있으므로, 꼬리를 줄이기 전에 충돌을 검사해야 합니다.",
	},
	core.ApplesStay: {
		"The program leaves an eaten apple on the board, where it feeds the snake again.\nAn apple is gone once it is eaten, so remove it in that second.",
		"프로그램이 먹은 사과를 지우지 않아서, 같은 칸을 다시 지날 때 뱀이 또 길어집니다.\n한 번 먹은 사과는 없어지므로 먹는 즉시 보드에서 지워야 합니다.",
	},
	core.StartUnmarked: {
		"The program does not count the starting cell (1,1) as snake.\nThe tail stays there while the snake eats, so mark it before the first move.",
		"프로그램이 시작 칸 (1,1)을 뱀의 몸으로 표시하지 않습니다.\n사과를 연달아 먹는 동안 꼬리는 그 칸에 남아 있으므로, 첫 이동 전에 표시해 두어야 합니다.",
	},
	core.ZeroBased: {
		"The program puts each apple one row too low and one column too far right.\nThe input counts from 1, so on a board that counts from 0, subtract 1 from both.",
		"프로그램이 사과를 한 행 아래, 한 열 오른쪽에 놓습니다.\n입력 좌표는 1부터 시작하므로, 0부터 세는 보드라면 행과 열에서 1씩 빼야 합니다.",
	},
	core.SwapRowCol: {
		"The program reads an apple's column as its row, and its row as its column.\nThe first number is the row, and the snake starts by moving along row 1.",
		"프로그램이 사과의 행과 열을 바꿔서 읽습니다.\n첫 번째 수가 행, 두 번째 수가 열이고, 뱀은 처음에 열이 커지는 쪽으로 움직입니다.",
	},
	core.SwapLeftRight: {
		"The program turns right on L and left on D.\nSides are the snake's own: heading right, D takes it down and L takes it up.",
		"프로그램이 L에서 오른쪽으로, D에서 왼쪽으로 돕니다.\n방향은 뱀을 기준으로 하므로, 오른쪽으로 가던 뱀은 D에서 아래를, L에서 위를 향합니다.",
	},
	core.OneShort: {
		"The program answers the last second that the snake survives.\nThe fatal move takes a second too, so count it before testing for a collision.",
		"프로그램이 뱀이 살아 있던 마지막 시각을 출력합니다.\n부딪히는 이동에도 1초가 걸리므로, 충돌을 검사하기 전에 시간을 먼저 늘려야 합니다.",
	},
}

// twins are mistakes that give the very answers of these misreadings, in brief and in full. A snake that starts
// heading down plays the right game mirrored in the diagonal, with its apples and its sides exchanged.
var twins = map[core.Rules][2]phrase{
	core.SwapRowCol | core.SwapLeftRight: {{"or it starts heading down", "또는 아래쪽으로 출발"}, {
		"The program plays as a snake that starts heading down: answers cannot tell that one mistake from swap-row-col with swap-left-right.\nLook first at the starting direction, which must be to the right, along row 1.",
		"프로그램은 아래쪽으로 출발하는 뱀처럼 움직입니다. 이 실수 하나로 swap-row-col, swap-left-right 두 실수를 함께 한 것과 같은 답이 나옵니다.\n시작 방향부터 확인하세요. 뱀은 1행을 따라 오른쪽으로 출발해야 합니다.",
	}},
	core.SwapRowCol: {{"or swapped step tables", "또는 dx와 dy가 바뀜"}, {
		"Swapped step tables give the same answers as swapped apples: the snake then starts heading down, and its path is mirrored.\nLook at both: how an apple is read, and whether the steps for rows and columns (dx and dy) are exchanged.",
		"행과 열의 이동량 배열을 바꿔 써도 사과의 행과 열을 바꿔 읽은 것과 같은 답이 나옵니다. 이때 뱀은 아래쪽으로 출발해 대칭인 경로로 움직입니다.\n사과를 읽는 부분과 dx, dy가 서로 바뀌지 않았는지를 모두 확인하세요.",
	}},
	core.SwapLeftRight: {{"or up and down swapped", "또는 위아래 이동량이 바뀜"}, {
		"A step table with up and down exchanged gives the same answers as swapped letters.\nLook at both: what L and D do to the heading, and whether a step down adds 1 to the row.",
		"이동량 배열에서 위와 아래가 바뀌어도 L과 D를 바꿔 쓴 것과 같은 답이 나옵니다.\nL과 D가 방향을 어떻게 바꾸는지, 아래로 갈 때 행이 1 커지는지를 모두 확인하세요.",
	}},
}
