// container/list for the body, a struct as the key of maps, and a labelled loop.
package main

import (
	"bufio"
	"container/list"
	"fmt"
	"os"
)

type cell struct{ r, c int }

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	var n, k int
	fmt.Fscan(in, &n, &k)
	apples := map[cell]struct{}{}
	for range k {
		var a cell
		fmt.Fscan(in, &a.r, &a.c)
		apples[a] = struct{}{}
	}
	turns := map[int]string{}
	for fmt.Fscan(in, &k); k > 0; k-- {
		var x int
		var side string
		fmt.Fscan(in, &x, &side)
		turns[x] = side
	}
	body := list.New()
	body.PushFront(cell{1, 1})
	dr, dc, t := 0, 1, 0
game:
	for {
		t++
		head := body.Front().Value.(cell)
		head = cell{head.r + dr, head.c + dc}
		switch {
		case min(head.r, head.c) < 1, max(head.r, head.c) > n:
			break game
		}
		for e := body.Front(); e != nil; e = e.Next() {
			if e.Value == head {
				break game
			}
		}
		body.PushFront(head)
		if _, ok := apples[head]; ok {
			delete(apples, head)
		} else {
			body.Remove(body.Back())
		}
		if side, ok := turns[t]; side == "L" {
			dr, dc = -dc, dr
		} else if ok {
			dr, dc = dc, -dr
		}
	}
	fmt.Fprintln(out, t, body.Len(), body.Back().Value)
}
