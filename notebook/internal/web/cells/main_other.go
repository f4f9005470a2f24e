//go:build !js

package main

import "log"

// The package builds on every system, so that its tests need no browser.
func main() { log.Fatal("this is a module for a browser, which cmd/snakesite builds") }
