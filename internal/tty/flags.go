package tty

import (
	"io"

	"github.com/spf13/pflag"

	"snakelab/internal/text"
)

// RefuseRepeats refuses a command line that gives a flag twice, since pflag would silently keep
// the last value. Only a flag that collects a list may be repeated. It sets none of the flags.
func RefuseRepeats(flags *pflag.FlagSet, args []string) error {
	walk := pflag.NewFlagSet("", pflag.ContinueOnError) // parsing with flags itself would replace its Args
	walk.SetOutput(io.Discard)
	walk.AddFlagSet(flags)
	seen := map[string]bool{}
	return walk.ParseAll(args, func(flag *pflag.Flag, _ string) error {
		if _, collects := flag.Value.(interface{ GetSlice() []string }); seen[flag.Name] && !collects {
			return text.Errorf("--%s is given twice, and takes one value", flag.Name)
		}
		seen[flag.Name] = true
		return nil
	})
}
