// A state copied by value, an iterator fed by a goroutine, events in a type switch, and a panic for the end.
package main

import (
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

type (
	event interface{ apply(state) state }
	move  struct{}
	turn  complex128
	crash struct{ second int }
)

type state struct {
	head, heading     complex128
	n, second, length int
	entered           map[complex128]int
	apples            map[complex128]bool
}

func (t turn) apply(s state) state {
	s.heading *= complex128(t)
	return s
}

func (move) apply(s state) state {
	s.second, s.head = s.second+1, s.head+s.heading
	r, c := int(imag(s.head)), int(real(s.head))
	if at, seen := s.entered[s.head]; r < 1 || c < 1 || r > s.n || c > s.n || seen && s.second-at <= s.length {
		panic(crash{s.second})
	}
	if s.entered[s.head] = s.second; s.apples[s.head] {
		s.length, s.apples[s.head] = s.length+1, false
	}
	return s
}

func events(turns map[int]turn) iter.Seq[event] {
	return func(yield func(event) bool) {
		times := make(chan int, len(turns))
		go func() {
			defer close(times)
			for _, t := range slices.Sorted(maps.Keys(turns)) {
				times <- t
			}
		}()
		for t, due := 1, <-times; yield(move{}); t++ {
			if t == due {
				if due = <-times; !yield(turns[t]) {
					return
				}
			}
		}
	}
}

func play(s state, turns map[int]turn) (second, turned int) {
	defer func() { second = recover().(crash).second }()
	for e := range events(turns) {
		switch s = e.apply(s); e.(type) {
		case turn:
			turned++
		}
	}
	return
}

func main() {
	text, _ := io.ReadAll(os.Stdin)
	words := strings.Fields(string(text))
	word := func() (w string) { w, words = words[0], words[1:]; return }
	number := func() int { n, _ := strconv.Atoi(word()); return n }
	s := state{head: 1 + 1i, heading: 1, n: number(), length: 1, entered: map[complex128]int{1 + 1i: 0}, apples: map[complex128]bool{}}
	for range number() {
		r, c := number(), number()
		s.apples[complex(float64(c), float64(r))] = true
	}
	turns := map[int]turn{}
	for range number() {
		turns[number()] = map[string]turn{"D": 1i, "L": -1i}[word()]
	}
	fmt.Println(play(s, turns))
}
