package repl

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"snakelab/internal/text"
	"snakelab/internal/tty"
	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/literate"
)

var lessonArguments = regexp.MustCompile(`^("[^"]*"|'[^']*'|\S*)\s*(.*)$`)

func (r *repl) startLesson(ctx context.Context, args string, cellIO eval.IO) error {
	match := lessonArguments.FindStringSubmatch(args)
	if match == nil || match[1] == "" {
		return text.Errorf(":lesson needs a notebook: a file, or one of %s", strings.Join(r.Library.Names(), ", "))
	}
	name, heading := match[1], match[2]
	if name == r.lessonName && r.lesson.Unfold(heading) {
		r.showLesson()
		return nil
	}
	nb, err := r.Library.Open(r.session.Path(name), nil)
	if err != nil {
		return err
	}
	lesson, before, err := nb.Lesson(heading)
	if err == nil {
		err = r.session.Load(ctx, before, cellIO)
	}
	if err == nil {
		r.lesson, r.lessonName = lesson, name
		r.showLesson()
	}
	return err
}

// continueLesson runs the lesson's cell as it is written, unless the reader has run it, and goes on.
// After a cell that fails it takes another :next to go on, so that the error is the last thing on the screen.
func (r *repl) continueLesson(ctx context.Context, cellIO eval.IO) error {
	if r.lesson == nil {
		return text.Errorf("no lesson is under way; start one with :lesson timing-rule")
	}
	if cell, ok := r.lesson.Cell(); ok && !r.lesson.Ran {
		r.lesson.Ran, cellIO.ReadLine = true, nil // as in "notebook run", it has no input
		if err := r.session.Run(ctx, cell.Code, cellIO); err != nil && (!cell.MayFail || ctx.Err() != nil) {
			return err
		} else if err != nil {
			r.report(err)
		}
	}
	r.showLesson()
	return nil
}

// showLesson shows the prose down to the next cell, and puts that cell on the line or else below the prose.
func (r *repl) showLesson() {
	view := literate.View{Width: tty.ProseWidth(r.Out), Colour: tty.TakesColour(r.Out)}
	show := func(words string) {
		if words != "" {
			r.printer.emit(ipc.Output{Kind: ipc.Display, Text: "\n" + words})
		}
	}
	show(r.lesson.Read(view, ":lesson "+r.lessonName))
	cell, more := r.lesson.Cell()
	if !more {
		show(r.say("That is the end of the lesson. Its names stay for you to use."))
		return
	}
	hint, tall := r.say("Enter runs this cell; change it first if you like. Ctrl-C puts it aside."), !fits(cell.Code)
	if tall {
		hint = r.say("Enter runs this cell; Ctrl-X Ctrl-E opens it. Ctrl-C puts it aside.")
	}
	offered := r.editor != nil && r.editor.offer(cell.Code, hint+"\n"+r.say("Then type :next, or ask a question of your own."))
	if !offered || tall {
		show(view.Code(cell.Code))
	}
	r.printer.emit(ipc.Output{Kind: ipc.Display})
	if !offered && r.input.terminal != nil {
		fmt.Fprintln(r.Err, r.say(":next runs this cell and goes on."))
	}
}

// noteRun tells the lesson of a cell that the reader entered, which may be the one that it put on the line.
func (r *repl) noteRun(succeeded bool) {
	if r.editor != nil && r.editor.offered {
		cell, _ := r.lesson.Cell()
		r.lesson.Ran = succeeded || cell.MayFail
	}
}
