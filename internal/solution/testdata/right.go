// 뱀: 칸마다 머리가 들어간 시각을 적는다
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, count, r, c int
	var letter string
	apples, turns := map[[2]int]bool{}, map[int]string{}
	fmt.Fscan(in, &n, &count)
	for range count {
		fmt.Fscan(in, &r, &c)
		apples[[2]int{r, c}] = true
	}
	fmt.Fscan(in, &count)
	for range count {
		fmt.Fscan(in, &r, &letter)
		turns[r] = letter
	}
	head, dr, dc, length := [2]int{1, 1}, 0, 1, 1
	entered := map[[2]int]int{head: 0}
	for t := 1; ; t++ {
		head = [2]int{head[0] + dr, head[1] + dc}
		if at, ok := entered[head]; min(head[0], head[1]) < 1 || max(head[0], head[1]) > n || ok && t-at <= length {
			fmt.Println(t)
			return
		}
		if apples[head] {
			length++
		}
		entered[head], apples[head] = t, false
		switch turns[t] {
		case "D":
			dr, dc = dc, -dr
		case "L":
			dr, dc = -dc, dr
		}
	}
}
