# 뱀: 한 구간씩 직진한다
n = int(input())
apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
turns = [input().split() for _ in range(int(input()))]
body, dr, dc, second = [(1, 1)], 0, 1, 0
for x, letter in turns + [(20000, "L")]:
    while second < int(x):
        second += 1
        head = (body[-1][0] + dr, body[-1][1] + dc)
        if min(head) < 1 or max(head) > n or head in body:
            print(second)
            exit()
        body.append(head)
        if head in apples:
            apples.remove(head)
        else:
            body.pop(0)
    dr, dc = (dc, -dr) if letter == "D" else (-dc, dr)
