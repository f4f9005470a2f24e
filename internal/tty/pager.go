//go:build !js

package tty

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
)

// Page writes text to out. If that is a screen which the text would overflow, it goes through the
// user's $PAGER or less. Where there is neither, as on Windows, Page itself waits for keys.
func Page(out io.Writer, text string) error {
	_, height := Size(out)
	command, chosen := os.LookupEnv("PAGER")
	if !chosen {
		command = "less"
	}
	words := strings.Fields(command)
	if height > 1 && strings.Count(text, "\n") >= height && len(words) > 0 {
		if pager := exec.Command(words[0], words[1:]...); pager.Err == nil {
			return runPager(pager, out, text)
		}
		if keys, err := OpenKeyboard(); err == nil {
			defer keys.Close()
			return pageByKeys(keys, out, text, height-1)
		}
	}
	_, err := io.WriteString(out, text)
	return err
}

func runPager(pager *exec.Cmd, out io.Writer, text string) error {
	pager.Stdin, pager.Stdout, pager.Stderr = strings.NewReader(text), out, os.Stderr
	// less is to pass colours on, and to leave the last screen there. It reads Korean as bytes under the C locale.
	pager.Env = append([]string{"LESSCHARSET=utf-8"}, append(os.Environ(), "LESS=-RX "+os.Getenv("LESS"))...)

	interrupts := make(chan os.Signal, 1) // Ctrl-C is the pager's, and the shell must not come back under it
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	if err := pager.Run(); err != nil && len(interrupts) == 0 {
		return fmt.Errorf("the pager %s: %w", pager.Args[0], err)
	}
	return nil
}

func pageByKeys(keys *Keyboard, out io.Writer, text string, screen int) error {
	room := screen
	for line := range strings.Lines(text) {
		for room == 0 {
			fmt.Fprint(out, Language().Say("-- Space: next page, Enter: next line, q: quit --"))
			key := keys.Key()
			fmt.Fprint(out, "\r\x1b[K")
			if key == Quit {
				return nil
			}
			room = map[string]int{" ": screen, "\r": 1, "\n": 1}[key]
		}
		if _, err := io.WriteString(out, line+"\r"); err != nil { // in raw mode a newline keeps the column
			return err
		}
		room--
	}
	return nil
}
