import sys
from collections import deque

EMPTY, APPLE, SNAKE = 0, 1, 2
MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # right, down, left, up

read = sys.stdin.readline
n = int(read())
board = [[EMPTY] * (n + 1) for _ in range(n + 1)]
for _ in range(int(read())):
    row, col = map(int, read().split())
    board[row][col] = APPLE
turns = {}
for _ in range(int(read())):
    x, letter = read().split()
    turns[int(x)] = 1 if letter == "D" else -1

row, col, heading, second = 1, 1, 0, 0
body = deque([(row, col)])
board[row][col] = SNAKE
while True:
    second += 1
    row += MOVES[heading][0]
    col += MOVES[heading][1]
    if not (1 <= row <= n and 1 <= col <= n) or board[row][col] == SNAKE:
        break
    if board[row][col] != APPLE:
        tail_row, tail_col = body.popleft()
        board[tail_row][tail_col] = EMPTY
    board[row][col] = SNAKE
    body.append((row, col))
    heading = (heading + turns.get(second, 0)) % 4

print(second)
