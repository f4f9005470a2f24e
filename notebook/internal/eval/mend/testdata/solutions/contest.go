// Global arrays, rows of bits, a ring, a scanner, and goto.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
)

const size = 1 << 7

var (
	sc     = bufio.NewScanner(os.Stdin)
	apple  [102][102]bool
	snake  [102][2]uint64
	ring   [size][2]int8
	turn   [10_102]byte
	dx, dy = [...]int8{0, 1, 0, -1}, [...]int8{1, 0, -1, 0}
)

func next() (n int) {
	sc.Scan()
	n, _ = strconv.Atoi(sc.Text())
	return
}

func main() {
	sc.Split(bufio.ScanWords)
	n := int8(next())
	for k := next(); k > 0; k-- {
		apple[next()][next()] = true
	}
	for l := next(); l > 0; l-- {
		x := next()
		sc.Scan()
		turn[x] = sc.Bytes()[0]
	}
	var head, tail, d uint8
	var x, y int8 = 1, 1
	t := 0
	ring[0], snake[1][0] = [2]int8{x, y}, 2
step:
	t++
	if x, y = x+dx[d&3], y+dy[d&3]; x < 1 || y < 1 || x > n || y > n || snake[x][y>>6]>>(y&63)&1 != 0 {
		goto end
	}
	head++
	ring[head%size] = [2]int8{x, y}
	snake[x][y>>6] |= 1 << (y & 63)
	if !apple[x][y] {
		p := ring[tail%size]
		snake[p[0]][p[1]>>6] &^= 1 << (p[1] & 63)
		tail++
	}
	apple[x][y] = false
	switch turn[t] {
	case 'L':
		d--
	case 'D':
		d++
	}
	goto step
end:
	fmt.Println(t, head-tail+1, ring[tail%size])
}
