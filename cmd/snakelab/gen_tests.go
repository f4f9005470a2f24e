package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"snakelab/core/judge"
	"snakelab/internal/text"
)

const defaultTests, maxTests = 20, 999

// writeTests is gen --tests.
func writeTests(cmd *cobra.Command, folder string, count, seed int) error {
	given := cmd.Flags().Changed
	switch {
	case folder == "":
		return usagef("--tests needs a folder")
	case given("shape") || given("size"):
		return usagef("--tests chooses its own games, so it takes neither --shape nor --size")
	case !given("count"):
		count = defaultTests
	case count < 1 || count > maxTests:
		return usagef("--count is %d, and with --tests must be from 1 to %d", count, maxTests)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	tests, mistakes := judge.Tests(count, seed)
	catchers := map[string][]string{}
	var written []string
	for i, test := range tests {
		number := fmt.Sprintf("%02d", i+1)
		for _, file := range [][2]string{{".in", test.Input}, {".out", strconv.Itoa(test.Answer) + "\n"}} {
			if err := writeOutput(cmd, filepath.Join(folder, number+file[0]), "test", file[1]); err != nil {
				return err
			}
			written = append(written, number+file[0])
		}
		for _, name := range test.Catches {
			catchers[name] = append(catchers[name], number)
		}
	}
	cmd.PrintErrf("snakelab: wrote 01.in to %s in %s\n", written[len(written)-1], text.Visible(folder))
	warnOfOtherTests(cmd, folder, written)

	rows := [][]string{{"mistake", "caught by"}}
	for _, name := range mistakes {
		rows = append(rows, []string{name, cmp.Or(strings.Join(catchers[name], " "), "none; raise --count")})
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), text.Table(rows))
	return err
}

// warnOfOtherTests tells of inputs that a judge would take for a part of the set, such as those of an earlier, larger one.
func warnOfOtherTests(cmd *cobra.Command, folder string, written []string) {
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed costs only the warning
	others := slices.DeleteFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) != ".in" || slices.Contains(written, e.Name()) })
	if len(others) > 0 {
		cmd.PrintErrf("snakelab: other .in files there, such as %s, are left alone and are not in the table\n", text.Visible(others[0].Name()))
	}
}
