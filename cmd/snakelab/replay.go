package main

import (
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"snakelab/core"
	"snakelab/core/draw"
	"snakelab/internal/files"
	"snakelab/internal/player"
	"snakelab/internal/tty"
)

// replayer holds the flags of replay.
type replayer struct {
	output, format string
	at             []int
	rules          *rulesFlag
}

func replayCommand() *cobra.Command {
	var r replayer
	cmd := &cobra.Command{
		Use:   "replay [FILE]",
		Short: "Step through a game, or write it as SVG or HTML",
		Long: `Replay reads a game from FILE or standard input and shows it in the terminal.
If the output is no terminal, it prints the board at each event.

Keys:
  space        play or pause          g, G     go to the start, the end
  left, right  step one second        -, +     play slower, faster
  p, n         previous, next event   z        shrink a large board to fit
  q            quit

As SVG the game is an animation. As HTML it is one page with a slider, which
needs no other file and no network.`,
		Example: `  snakelab replay game.in
  snakelab replay --rule turn-early game.in
  snakelab replay game.in -o game.html
  snakelab replay game.in --at 3,4,9 -o frames.svg`,
		Args: cobra.MaximumNArgs(1),
		RunE: r.run,
	}
	cmd.Flags().StringVarP(&r.output, "output", "o", "", "write to this `FILE`, in the format that its name ends in")
	cmd.Flags().StringVar(&r.format, "format", "", "write this `FORMAT`: svg or html")
	cmd.Flags().IntSliceVar(&r.at, "at", nil, "draw only the boards after these `SECONDS`, as text or SVG")
	completeWith(cmd, "format", []string{"svg", "html"})
	r.rules = addRuleFlag(cmd)
	return cmd
}

func (r *replayer) run(cmd *cobra.Command, args []string) error {
	if err := r.settleFormat(); err != nil {
		return err
	}
	if len(args) > 0 && r.output != "" && files.Same(args[0], r.output) {
		return usagef("the picture would overwrite its input, %s", args[0])
	}
	game, err := readGame(cmd, args, false)
	if err != nil {
		return err
	}
	game = game.Under(r.rules.Rules)
	if r.format == "" && r.at == nil {
		// A signal must end the player, not the process, so that the terminal is restored.
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		return player.Replay(ctx, cmd.OutOrStdout(), tty.Language(), game)
	}
	text, err := r.render(game)
	if err != nil {
		return err
	}
	if r.output == "" {
		_, err = io.WriteString(cmd.OutOrStdout(), text)
		return err
	}
	return writeOutput(cmd, r.output, "replay "+r.format, text)
}

// settleFormat takes the format from the output's name, unless it is given.
func (r *replayer) settleFormat() error {
	if r.output == "-" {
		r.output = ""
	}
	named := map[string]string{".svg": "svg", ".html": "html", ".htm": "html"}[strings.ToLower(filepath.Ext(r.output))]
	if r.format == "" {
		r.format = named
	}
	switch {
	case r.format == "" && r.output != "":
		return usagef("cannot tell the format of %s: end its name in .svg or .html, or give --format", r.output)
	case r.format != "" && r.format != "svg" && r.format != "html":
		return usagef("unknown format %q: the formats are svg and html", r.format)
	case named != "" && named != r.format:
		return usagef("--format %s does not match the name %s", r.format, r.output)
	case r.format == "html" && r.at != nil:
		return usagef("--at draws text or SVG; the HTML page has every second")
	}
	return nil
}

func (r *replayer) render(game core.Scenario) (string, error) {
	lang := draw.Language(tty.Language())
	if r.format == "html" {
		return lang.HTML(game)
	}
	var picture draw.Picture
	if r.at == nil {
		picture = lang.Game(game)
	} else {
		picture = lang.Filmstrip(game, r.at...)
	}
	if r.format == "svg" {
		return picture.SVG(), picture.Err()
	}
	return picture.String() + "\n", picture.Err()
}
