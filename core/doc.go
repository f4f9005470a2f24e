// Package core plays the Snake problem (Baekjoon 3190).
//
// The board has N x N cells inside a wall, and rows and columns count from 1.
// A snake one cell long starts at (1,1), heading right. In each second:
//
//  1. The head moves one cell. If that cell is wall or snake, the tail's cell
//     included, the game ends, and this second is the answer.
//  2. If the cell holds an apple, the apple is gone and the tail stays.
//     Otherwise the tail leaves its cell.
//  3. If a turn is listed for this second, the snake turns.
//
// A [Scenario] is a board with its apples and turns. It comes from [Sample],
// [Board], [New], [Parse] or [Load], and each change to it returns a copy.
// A misreading ([Scenario.Under]) mistakes the game, and a variation
// ([Scenario.StartAt], [Scenario.Rock], [Scenario.Wrap]) changes it.
//
// Changes chain, so they return no error: a bad one makes the scenario invalid,
// and [Scenario.Err] says why. An invalid scenario never yields a number.
// [Scenario.Try] and [Scenario.Steps] return the error, and [Scenario.Run],
// [Scenario.At] and [Scenario.Trace] panic with it.
package core
