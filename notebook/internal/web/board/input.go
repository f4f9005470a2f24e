package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"snakelab/core"
)

// typedApples returns the apples of s in the order of the text that it was read from, where a scenario sorts them.
// Numbers in a note among the apples hide that order, and then it returns none.
func typedApples(typed string, s core.Scenario) []core.Point {
	var numbers []int
	for digits := range strings.FieldsFuncSeq(typed, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(digits) // one that is too large is no cell
		numbers = append(numbers, n)
	}
	isApple := set(s.Apples())
	for ; len(numbers) >= 2; numbers = numbers[1:] {
		size, count, rest := numbers[0], numbers[1], numbers[2:]
		if size != s.Size() || count < len(isApple) || count > len(rest)/2 {
			continue
		}
		apples := make([]core.Point, count)
		for i := range apples {
			apples[i] = core.Point{Row: rest[2*i], Col: rest[2*i+1]}
		}
		if !slices.ContainsFunc(apples, func(p core.Point) bool { return !isApple[p] }) {
			return apples
		}
	}
	return nil
}

// input writes s in the problem's format: first the typed apples that it still has, then its others.
func input(s core.Scenario, typed []core.Point) string {
	isApple, isTyped := set(s.Apples()), set(typed)
	apples := slices.Concat(
		slices.DeleteFunc(slices.Clone(typed), func(p core.Point) bool { return !isApple[p] }),
		slices.DeleteFunc(s.Apples(), func(p core.Point) bool { return isTyped[p] }))
	var lines strings.Builder
	fmt.Fprintf(&lines, "%d\n%d\n", s.Size(), len(apples))
	for _, p := range apples {
		fmt.Fprintln(&lines, p.Row, p.Col)
	}
	fmt.Fprintln(&lines, len(s.Turns()))
	for _, t := range s.Turns() {
		fmt.Fprintln(&lines, t)
	}
	return lines.String()
}

func set(cells []core.Point) map[core.Point]bool {
	has := map[core.Point]bool{}
	for _, p := range cells {
		has[p] = true
	}
	return has
}
