package judge

import (
	"fmt"
	"slices"
	"strconv"
)

// A mutation is one planted mistake: a site in the solution, and what is done to the value there.
type mutation struct {
	site string
	operator
}

type operator struct {
	name string
	op   func(int) int
	fold func(cell) cell
}

func (m *mutation) has(site string) bool { return m.site == site }

func (m *mutation) at(site string, value int) int {
	if m.site == site && m.op != nil {
		return m.op(value)
	}
	return value
}

func (m *mutation) key(site string, p cell) cell {
	if m.site == site {
		return m.fold(p)
	}
	return p
}

// keep drops the items whose place in the list, counted from either end, the mutation changes.
func keep[T any](s *solution, list string, items []T) (kept []T) {
	for i, item := range items {
		if s.at(list+" kept", i+1) == i+1 && s.at(list+" kept from the end", len(items)-i) == len(items)-i {
			kept = append(kept, item)
		}
	}
	return kept
}

func numeric(format string, k int, op func(int) int) operator {
	return operator{name: fmt.Sprintf(format, k), op: op}
}

func plus(k int) operator { return numeric("%+d", k, func(v int) int { return v + k }) }

func replace(from, to int) operator {
	return numeric(fmt.Sprint(from, " becomes %d"), to, func(v int) int {
		if v == from {
			return to
		}
		return v
	})
}

// spoil changes one value only.
func spoil(values ...int) (ops []operator) {
	for _, v := range values {
		ops = append(ops, replace(v, v+1))
	}
	return ops
}

// narrow is each way to be too small for values up to largest: a cap, an array, a ring, a type, a count of digits.
func narrow(largest int) (ops []operator) {
	sizes := []int{4, 8, 10, 16, 20, 32, 50, 64, 99, 100, 101, 128, 200, 256, 500, 1000, 1024, 2000, 4096, 5000, 8192, 9000}
	for _, k := range append(sizes[:len(sizes):len(sizes)], largest-1) {
		if k >= largest || slices.ContainsFunc(ops, func(o operator) bool { return o.name == fmt.Sprint("at most ", k) }) {
			continue
		}
		ops = append(ops,
			numeric("at most %d", k, func(v int) int { return min(v, k) }),
			numeric("modulo %d", k, func(v int) int { return v % k }),
		)
	}
	if largest > 127 {
		ops = append(ops, numeric("int%d", 8, func(v int) int { return int(int8(v)) }))
	}
	for digits := 1; digits < len(strconv.Itoa(largest)); digits++ {
		ops = append(ops, numeric("first %d digits", digits, func(v int) int {
			text := strconv.Itoa(v)
			v, _ = strconv.Atoi(text[:min(digits, len(text))])
			return v
		}))
	}
	return ops
}

// array is each array that is too short for an index up to largest.
func array(largest int) (ops []operator) {
	for _, size := range []int{10, 50, 100, 101, 1000, 1001, 10000} {
		if size <= largest {
			ops = append(ops, numeric("indexes an array of %d", size, func(v int) int {
				if v >= size {
					panic("index out of range")
				}
				return v
			}))
		}
	}
	return ops
}

// keys are the ways to give two cells one name.
func keys() []operator {
	ops := []operator{
		{name: "digits joined", fold: func(p cell) cell {
			joined, _ := strconv.Atoi(strconv.Itoa(p.row) + strconv.Itoa(p.col))
			return cell{joined, 0}
		}},
		{name: "unordered", fold: func(p cell) cell { return cell{min(p.row, p.col), max(p.row, p.col)} }},
		{name: "product", fold: func(p cell) cell { return cell{p.row * p.col, 0} }},
		{name: "rows share one list", fold: func(p cell) cell { return cell{0, p.col} }},
	}
	for _, width := range []int{10, 16, 32, 50, 64, 99} {
		ops = append(ops,
			operator{name: fmt.Sprint("row times ", width), fold: func(p cell) cell { return cell{p.row*width + p.col, 0} }},
			operator{name: fmt.Sprint("column times ", width), fold: func(p cell) cell { return cell{p.col*width + p.row, 0} }},
		)
	}
	return ops
}

// slips are the mistakes that need no operator. The first list is for both styles.
var slips, legSlips = []string{
	"no turn on an apple", "no turn just after an apple", "no turn just after a turn", "no turn in second 1",
	"no turn at the start cell", "no turn towards a wall", "the last turn is made twice",
	"the remainder goes below zero", "the remainder's sign is dropped", "40 is added before the remainder",
	"no bite just after a turn", "no bite but just after a turn", "no bite just after an apple", "no bite on the border",
	"no bite in the last row", "no bite in the last column", "no bite at the start cell", "the tail leaves a second late",
	"apples are eaten in the order listed", "the apples are searched as if sorted", "no apple in second 1",
	"no apple just after an apple", "no apple just after a turn", "no apple in the far corner",
	"no apple in the last row", "no apple in the last column", "the first apple stays", "the last apple stays",
	"the first listed apple goes instead", "the next listed apple goes too", "apples in the last row stay",
	"only the first 99 apples left are searched",
}, []string{
	"a leg of one second is skipped", "death leaves only the inner loop", "the last leg ends at second 100",
	"no bite in the last leg", "no apple in the last leg",
}

// mutants returns every planted mistake, in each style that has its site.
func mutants() (all []solution) {
	plant := func(byLegs bool, site string, ops ...[]operator) {
		for _, op := range slices.Concat(ops...) {
			all = append(all, solution{byLegs: byLegs, mutation: mutation{site, op}})
		}
	}
	slip := []operator{{}}
	offByOne := []operator{plus(1), plus(-1)}
	var turnTable, firstNeighbour, everySize []operator
	for h := range 4 {
		turnTable = append(turnTable, replace(h*8+(h+1)%4, (h+3)%4), replace(h*8+(h+3)%4, (h+1)%4), replace(h*8+(h+3)%4, h))
		firstNeighbour = append(firstNeighbour, numeric("heading %d", h, func(int) int { return h }))
	}
	for n := 2; n <= 100; n += 7 {
		everySize = append(everySize, replace(n, n+1), replace(n, n-1))
	}
	for _, byLegs := range []bool{false, true} {
		for _, site := range slips {
			plant(byLegs, site, slip)
		}
		for _, site := range []string{"apple row", "apple column", "head row", "head column"} {
			plant(byLegs, site, narrow(100), array(100), offByOne, spoil(1, 2, 99, 100))
		}
		for _, site := range []string{"bottom wall", "right wall"} {
			plant(byLegs, site, narrow(100), offByOne, spoil(2, 3, 100))
		}
		for _, site := range []string{"apples kept", "turns kept", "apples kept from the end", "turns kept from the end"} {
			plant(byLegs, site, narrow(100), array(100), spoil(1, 2, 99, 100))
		}
		plant(byLegs, "N", narrow(100), array(100), offByOne)
		plant(byLegs, "top wall", offByOne)
		plant(byLegs, "left wall", offByOne)
		plant(byLegs, "X", narrow(9900), array(10000), offByOne, spoil(1, 2, 99, 100, 9900))
		plant(byLegs, "second", narrow(10000), array(10000))
		plant(byLegs, "answer", narrow(10000), offByOne, spoil(2, 100, 101, 10000))
		plant(byLegs, "second of an apple", narrow(9000))
		plant(byLegs, "second of a bite", narrow(9000))
		plant(byLegs, "length", narrow(100), array(101))
		plant(byLegs, "length at a bite", narrow(101), spoil(4, 5, 6, 7, 8, 100, 101))
		plant(byLegs, "cells from the tail", narrow(97), spoil(0, 1, 2, 3, 97))
		plant(byLegs, "cells from the head", narrow(100), spoil(4, 6, 8, 10, 100))
		plant(byLegs, "turns since the bitten cell", narrow(99))
		plant(byLegs, "heading of a bite", spoil(0, 1, 2, 3))
		plant(byLegs, "turn table", turnTable)
		plant(byLegs, "net turns", array(100), []operator{replace(-4, -3), replace(-90, -89)})
		plant(byLegs, "left turns as +3", array(297), []operator{numeric("modulo %d", 255, func(v int) int { return v % 255 })})
		plant(byLegs, "apple key", keys())
		plant(byLegs, "body key", keys())
		plant(byLegs, "the tail takes any neighbour, first", firstNeighbour)
	}
	plant(false, "N", everySize)
	plant(false, "X", []operator{replace(10000, 1000)})
	plant(false, "the start stays marked", slip)
	plant(false, "second looked up", narrow(9900), array(9999))
	for _, site := range legSlips {
		plant(true, site, slip)
	}
	plant(true, "leg", narrow(100), array(9999), offByOne)
	plant(true, "last leg", narrow(100))
	return all
}
