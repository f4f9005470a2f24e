package editor

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"strings"

	"snakelab/internal/files"
)

// editElsewhere opens the whole cell in the user's editor. The library's own
// command starts emacs whatever $EDITOR says.
func (e *Editor) editElsewhere() {
	text, err := editInFile(e.folds.open(e.text()))
	if err != nil {
		e.notice = err.Error()
		return
	}
	e.shell.History.Save()
	e.setText("")
	e.insert(e.paste(strings.TrimRight(text, "\r\n")))
}

func editInFile(text string) (string, error) {
	command := strings.Fields(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	if len(command) == 0 {
		return "", errors.New("set EDITOR to edit a cell in another program")
	}
	file, err := os.CreateTemp("", "cell-*.go")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	editor := exec.Command(command[0], append(command[1:], file.Name())...)
	editor.Stdin, editor.Stdout, editor.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := editor.Run(); err != nil {
		return "", err
	}
	return files.ReadText(file.Name(), MaxCell)
}
