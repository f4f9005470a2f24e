package trait

import (
	"fmt"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/core/judge/internal/prose"
)

// A hint states the rule and says where to look. It claims nothing about the program, whose code the judge never sees.
var (
	bodyTest = prose.Phrase{
		"Look at the test for the body, and at whether every apple makes the snake grow: each cell from head to tail must block.",
		"몸과의 충돌 검사와 사과를 먹을 때마다 뱀이 길어지는지 확인하세요. 머리부터 꼬리까지 모든 칸이 막혀 있어야 합니다.",
	}
	keeping = prose.Phrase{
		"Only then do the body and the apples matter, so look at those: the snake grows by one in the second that it eats, and otherwise frees its oldest cell.",
		"몸과 사과는 이때에만 답에 영향을 주므로 그 부분을 확인하세요. 사과를 먹은 초에는 한 칸 길어지고, 먹지 않은 초에는 가장 오래된 칸을 비웁니다.",
	}
	markOnEating = prose.Phrase{
		"Look at the branch that eats: the apple's cell must be marked as snake too.",
		"사과를 먹는 분기를 확인하세요. 사과가 있던 칸도 뱀의 몸으로 표시해야 합니다.",
	}
	markOnMoving = prose.Phrase{
		"Look at the branch that finds no apple: the head's new cell must be marked as snake.",
		"사과가 없을 때의 분기를 확인하세요. 머리가 들어간 칸을 뱀의 몸으로 표시해야 합니다.",
	}
	tailOrder = prose.Phrase{
		"Look at when the tail moves: after the test for a collision, and within the same second.",
		"꼬리를 줄이는 시점을 확인하세요. 충돌을 검사한 뒤, 같은 초 안에 줄여야 합니다.",
	}
	startCell = prose.Phrase{
		"Look at the starting cell: it is snake from the start, and free once the tail has left it.",
		"시작 칸을 확인하세요. 처음부터 뱀의 몸이고, 꼬리가 떠난 뒤에는 빈 칸이어야 합니다.",
	}
	wallTest = prose.Phrase{
		"Look at the test for the walls: rows and columns 1 to N are inside, and it must come before the board is indexed.",
		"벽 검사를 확인하세요. 1부터 N까지의 행과 열이 보드 안이고, 배열에 접근하기 전에 검사해야 합니다.",
	}
	afterTurns = prose.Phrase{
		"Look at what happens when no turn is left: the snake goes straight on until it dies.",
		"방향 전환 정보를 다 쓴 뒤의 처리를 확인하세요. 뱀은 부딪힐 때까지 계속 직진합니다.",
	}
	leaveLoops = prose.Phrase{
		"Look at how the game ends: it must leave every loop at once, and ignore the turns that are left.",
		"게임을 끝내는 부분을 확인하세요. 모든 반복문에서 바로 빠져나오고 남은 방향 전환은 무시해야 합니다.",
	}
	turnOrder = prose.Phrase{
		"Look at the order within a second: move, test for a collision, eat, and only then turn.",
		"1초 안의 처리 순서를 확인하세요. 이동, 충돌 검사, 사과 먹기를 마친 다음에 방향을 바꿉니다.",
	}
	loopBound = prose.Phrase{
		"Look for a loop or an array that ends too soon: only a collision ends the game, which may last 10,000 seconds.",
		"너무 일찍 끝나는 반복문이나 짧은 배열이 있는지 확인하세요. 게임은 충돌로만 끝나고 10,000초까지 이어질 수 있습니다.",
	}
	turnTable = prose.Phrase{
		"Look at how a turn changes the heading: D goes round right, down, left, up, and L the other way.",
		"방향을 바꾸는 부분을 확인하세요. D는 오른쪽, 아래, 왼쪽, 위 순서로 돌고 L은 그 반대입니다.",
	}
	stepTable = prose.Phrase{
		"Look at the step for that heading, and at the turns that lead to it.",
		"그 방향의 이동량과, 그 방향으로 바뀌는 회전을 확인하세요.",
	}
	remainder = prose.Phrase{
		"Look at how the heading wraps round: in most languages -1 %% 4 is not 3.",
		"방향 번호가 한 바퀴 도는 부분을 확인하세요. 대부분의 언어에서 -1 %% 4의 값은 3이 아닙니다.",
	}
	readApples = prose.Phrase{
		"Look at how the apples are read and stored: there are 0 to 100, in rows and columns 1 to N.",
		"사과를 읽고 저장하는 부분을 확인하세요. 사과는 0개부터 100개까지이고 행과 열은 1부터 N까지입니다.",
	}
	growing = prose.Phrase{
		"Look at the branch that eats: the apple goes, the head moves in, and the tail stays.",
		"사과를 먹는 분기를 확인하세요. 사과는 없어지고 머리는 그 칸에 들어가며 꼬리는 그대로 있습니다.",
	}
	firstMove = prose.Phrase{
		"Look at how the game starts: one cell on (1,1), heading right, and second 1 is like any other.",
		"게임을 시작하는 부분을 확인하세요. 뱀은 (1,1)에서 길이 1로 오른쪽을 향하고, 첫 1초도 다른 초와 똑같이 처리합니다.",
	}
	turnOnApple = prose.Phrase{
		"Look for an else or a continue between eating and turning: neither may skip the other.",
		"사과 먹기와 방향 전환 사이의 else나 continue를 확인하세요. 어느 쪽도 다른 쪽을 건너뛰면 안 됩니다.",
	}
	appleOrder = prose.Phrase{
		"Look at how an apple is found and removed: the input lists them in any order.",
		"사과를 찾고 지우는 부분을 확인하세요. 입력의 사과에는 정해진 순서가 없습니다.",
	}
	clearing = prose.Phrase{
		"Look at what the snake leaves behind: a cell is empty once the tail has left it.",
		"뱀이 지나간 칸을 확인하세요. 꼬리가 떠난 칸은 빈 칸이어야 합니다.",
	}
	arraySize = prose.Phrase{
		"Look at the sizes of the arrays and at their indexes: N is from 2 to 100, and the input counts from 1.",
		"배열의 크기와 인덱스를 확인하세요. N은 2부터 100까지이고 입력 좌표는 1부터 셉니다.",
	}
	listSize = prose.Phrase{
		"Look at how the list is read and stored: there may be 100 apples and 100 turns.",
		"목록을 읽고 저장하는 부분을 확인하세요. 사과와 방향 전환은 각각 100개까지 주어집니다.",
	}
	bodySize = prose.Phrase{
		"Look at how the body is stored: the snake may be 101 cells long, and the tail follows the head's path.",
		"몸을 저장하는 부분을 확인하세요. 뱀은 101칸까지 길어지고, 꼬리는 머리가 지나간 길을 그대로 따라갑니다.",
	}
	turnTimes = prose.Phrase{
		"Look at how X is read and stored: it may be as large as 10,000.",
		"X를 읽고 저장하는 부분을 확인하세요. X는 10,000까지 주어집니다.",
	}
)

func turnEntry(from core.Heading, side core.Side, letter string) prose.Phrase {
	to := route.Turned(from, side)
	hint := prose.Phrase{
		fmt.Sprintf("Look at that case of the turn: heading %v, %s must leave the snake heading %v.", from, letter, to),
		fmt.Sprintf("방향 전환에서 이 경우를 확인하세요. %s으로 가다가 %s 회전을 하면 %s을 향해야 합니다.", koreanHeadings[from], letter, koreanHeadings[to]),
	}
	if from == core.East && side == core.Right { // an L as the first turn is fatal
		hint[0] += "\nThe first D of every game is this case, so look at the other cases of D too, and at how the letter is read: a right turn is D, not R."
		hint[1] += "\n어느 게임에서나 첫 D 회전은 이 경우이므로, 다른 방향에서의 D 회전과 문자를 읽는 부분도 확인하세요. 오른쪽 회전은 R이 아니라 D입니다."
	}
	return hint
}
