// 뱀: 머리가 지나간 칸을 차례로 적어 둔다
#include <stdio.h>

int board[102][102], rows[10001], cols[10001];
char turn[10001];

int main(void) {
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
#endif
    int n, count, r, c, dr = 0, dc = 1, tail = 0;
    for (scanf("%d %d", &n, &count); count--; board[r][c] = 1) scanf("%d %d", &r, &c);
    for (scanf("%d", &count); count--; scanf(" %c", &turn[r])) scanf("%d", &r);
    r = c = rows[0] = cols[0] = 1;
    board[1][1] = 2;
    for (int t = 1;; t++) {
        r += dr, c += dc;
        if (r < 1 || c < 1 || r > n || c > n || board[r][c] == 2) return printf("%d", t) < 0;
        if (!board[r][c]) board[rows[tail]][cols[tail]] = 0, tail++;
        board[rows[t] = r][cols[t] = c] = 2;
        int was = dr;
        if (turn[t] == 'D') dr = dc, dc = -was;
        if (turn[t] == 'L') dr = -dc, dc = was;
    }
}
