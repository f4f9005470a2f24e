package solution

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// warningsThatMatter point at a wrong result, and seldom at a matter of style. A compiler ignores those that it lacks.
var warningsThatMatter = strings.Fields(`
	return-type uninitialized maybe-uninitialized sometimes-uninitialized array-bounds aggressive-loop-optimizations
	format format-overflow stringop-overflow sequence-point unsequenced empty-body misleading-indentation
	tautological-compare bool-compare unused-value unused-comparison overflow constant-conversion multichar
	return-local-addr return-stack-address sizeof-pointer-memaccess memset-transposed-args address div-by-zero parentheses`)

var (
	warningLine = regexp.MustCompile(`(?m)^.*: warning: .*\[-W([\w+-]+)=?\]$`)
	// Of the warnings about parentheses, only this one is more than advice.
	assignment = regexp.MustCompile(`assignment|X<=Y<=Z`)

	undefinedLine = regexp.MustCompile(`(?m)^(.*): runtime error: (.*)$`)
	fatalLine     = regexp.MustCompile(`Assertion '.*' failed|AddressSanitizer: [\w-]+`)
	address       = regexp.MustCompile(`0x[0-9a-f]+`)
)

// remarks builds a C or C++ program again, for the compiler's warnings,
// and runs it on input under the sanitizers if the toolchain has them.
func (p *program) remarks(ctx context.Context, input string) (warnings, sanitizer string, err error) {
	// Only the optimiser sees a variable that may be unset, and it would remove what the sanitizers look for.
	checked := executable(p.folder, "checked")
	built := make(chan bool, 1)
	go func() {
		_, ok, _ := p.compile(ctx, slices.Concat(p.recipe.inspect, []string{
			"-w", "-g", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS", "-o", checked,
		}))
		built <- ok
	}()
	message, _, err := p.compile(ctx, slices.Concat(p.recipe.inspect, []string{"-O2", "-Wall", "-Wempty-body", "-S", "-o", "warned.s"}))
	name := filepath.Base(p.source.path)
	if warnings = importantWarnings(message, name); !<-built || err != nil {
		return warnings, "", err
	}

	sanitized := *p
	sanitized.source.language = unknown // its limits allow for a program that is not optimised, and for looking up its lines
	sanitized.recipe = recipe{run: []string{checked}, env: []string{"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:color=never", "UBSAN_OPTIONS=color=never"}}
	if err := os.WriteFile(filepath.Join(p.folder, inputFile), []byte(input), 0o600); err != nil { // for a redirected program
		return "", "", err
	}
	result, err := sanitized.run(ctx, input, unknown.limit)
	return warnings, findings(result.Stderr, name), err
}

func importantWarnings(message, name string) string {
	var lines []string
	for _, found := range warningLine.FindAllStringSubmatch(message, -1) {
		line, flag := found[0], found[1]
		if strings.HasPrefix(line, name+":") && slices.Contains(warningsThatMatter, flag) && (flag != "parentheses" || assignment.MatchString(line)) {
			lines = append(lines, line)
		}
	}
	return firstFew(lines)
}

// findings cuts the sanitizers' report down to a line for each fault, at its place in the user's file.
// A finding with an address differs from run to run, and comes again as the fatal one.
func findings(report, name string) string {
	var lines []string
	for _, found := range undefinedLine.FindAllStringSubmatch(report, -1) {
		if strings.HasPrefix(found[1], name+":") && !address.MatchString(found[2]) {
			lines = append(lines, found[1]+": "+found[2])
		}
	}
	if fatal := fatalLine.FindStringIndex(report); fatal != nil {
		if place := regexp.MustCompile(regexp.QuoteMeta(name) + `:\d+`).FindString(report[fatal[1]:]); place != "" {
			lines = append(lines, place+": "+report[fatal[0]:fatal[1]])
		}
	}
	return firstFew(lines)
}

func firstFew(lines []string) string {
	const mostRemarks = 4
	lines = slices.Compact(lines)
	return strings.Join(lines[:min(len(lines), mostRemarks)], "\n")
}
