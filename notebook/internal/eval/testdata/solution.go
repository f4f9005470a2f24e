package main

import (
	"bufio"
	"fmt"
	"os"
)

type pos struct{ r, c int }

var board [102][102]int
var dr = [4]int{0, 1, 0, -1}
var dc = [4]int{1, 0, -1, 0}

func inside(p pos, n int) bool { return p.r >= 1 && p.r <= n && p.c >= 1 && p.c <= n }

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, k, l int
	fmt.Fscan(in, &n, &k)
	for i := 0; i < k; i++ {
		var r, c int
		fmt.Fscan(in, &r, &c)
		board[r][c] = 1
	}
	fmt.Fscan(in, &l)
	turns := map[int]string{}
	for i := 0; i < l; i++ {
		var x int
		var s string
		fmt.Fscan(in, &x, &s)
		turns[x] = s
	}
	q := []pos{{1, 1}}
	board[1][1] = 2
	d := 0
	for t := 1; ; t++ {
		h := q[len(q)-1]
		p := pos{h.r + dr[d], h.c + dc[d]}
		if !inside(p, n) || board[p.r][p.c] == 2 {
			fmt.Println(t)
			return
		}
		if board[p.r][p.c] != 1 {
			board[q[0].r][q[0].c] = 0
			q = q[1:]
		}
		board[p.r][p.c] = 2
		q = append(q, p)
		if s, ok := turns[t]; ok {
			if s == "D" {
				d = (d + 1) % 4
			} else {
				d = (d + 3) % 4
			}
		}
	}
}
