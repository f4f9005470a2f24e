// Package notebook holds the ways to work with the game interactively: the REPL,
// the Jupyter kernel, the terminal player and the notebook runner. It is what
// the snakelab command calls; to play games from Go, use package core.
//
// The written notebooks lie in this folder, each as Markdown and as an executed
// .ipynb, and are built into the program. Start with timing-rule.md.
package notebook
