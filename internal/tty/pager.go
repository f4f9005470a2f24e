//go:build !js

package tty

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"

	"golang.org/x/term"

	"snakelab/internal/text"
)

// Page writes text to out. If that is a screen which the text would overflow, it goes through the
// user's $PAGER or less. Where there is neither, as on Windows, Page itself waits for keys from in.
func Page(in io.Reader, out io.Writer, text string) error {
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
		if Is(in) {
			return pageByKeys(in.(*os.File), out, text, height-1)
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

func pageByKeys(keyboard *os.File, out io.Writer, text string, screen int) error {
	const ctrlC, ctrlD = 3, 4
	keys, room := bufio.NewReader(keyboard), screen
	for line := range strings.Lines(text) {
		for room == 0 {
			key, err := ask(keyboard, keys, out)
			switch {
			case err != nil || key == 'q' || key == 'Q' || key == 'ㅂ' || key == ctrlC || key == ctrlD: // ㅂ is on the key of q
				return err
			case key == '\r' || key == '\n':
				room = 1
			case key == ' ':
				room = screen
			}
		}
		if _, err := io.WriteString(out, line); err != nil {
			return err
		}
		room--
	}
	return nil
}

// ask shows the prompt until a key is pressed.
func ask(keyboard *os.File, keys *bufio.Reader, out io.Writer) (key rune, err error) {
	prompt := Language().Say("-- Space: next page, Enter: next line, q: quit --")
	before, err := term.MakeRaw(int(keyboard.Fd()))
	if err != nil {
		return 0, err
	}
	fmt.Fprint(out, prompt)
	key, _, err = keys.ReadRune()
	fmt.Fprint(out, "\r", strings.Repeat(" ", text.Width(prompt)), "\r")
	return key, errors.Join(err, term.Restore(int(keyboard.Fd()), before))
}
