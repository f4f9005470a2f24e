package kernel

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// thisSession is the only session that the history has: a notebook keeps its own
// cells. Clients may also call the current session 0.
const thisSession = 1

// A history is the cells that were stored. Its length is the execution count.
type history []entry

type entry struct{ code, result string }

type historyQuery struct {
	Access  string `json:"hist_access_type"`
	Output  bool   `json:"output"`
	Session int    `json:"session"` // range
	Start   int    `json:"start"`   // range
	Stop    int    `json:"stop"`    // range: the first line left out, or 0 for none
	N       *int   `json:"n"`       // tail and search: at most the last N
	Pattern string `json:"pattern"` // search
	Unique  bool   `json:"unique"`  // search
}

func (h history) query(q historyQuery) object {
	wanted, err := q.filter()
	if err != nil {
		return refusal(err)
	}
	rows, seen := [][3]any{}, map[string]bool{}
	for i, e := range slices.Backward(h) {
		if q.N != nil && q.Access != "range" && len(rows) >= *q.N {
			break
		}
		if line := i + 1; wanted(line, e.code) && (!q.Unique || !seen[e.code]) {
			seen[e.code] = true
			rows = append(rows, e.row(line, q.Output))
		}
	}
	slices.Reverse(rows)
	return object{"status": "ok", "history": rows}
}

func (q historyQuery) filter() (func(line int, code string) bool, error) {
	switch q.Access {
	case "tail":
		return func(int, string) bool { return true }, nil
	case "range":
		return func(line int, _ string) bool {
			return (q.Session == 0 || q.Session == thisSession) && line >= q.Start && (q.Stop == 0 || line < q.Stop)
		}, nil
	case "search":
		pattern, err := compileGlob(cmp.Or(q.Pattern, "*"))
		return func(_ int, code string) bool { return pattern.MatchString(code) }, err
	}
	return nil, fmt.Errorf("unknown hist_access_type %q", q.Access)
}

// compileGlob knows * and ?. Unlike in a path, they match slashes and newlines too.
func compileGlob(glob string) (*regexp.Regexp, error) {
	wildcards := strings.NewReplacer(`\\`, `\\`, `\*`, `.*`, `\?`, `.`)
	return regexp.Compile(`(?s)^` + wildcards.Replace(regexp.QuoteMeta(glob)) + `$`)
}

func (e entry) row(line int, withOutput bool) [3]any {
	switch {
	case !withOutput:
		return [3]any{thisSession, line, e.code}
	case e.result == "":
		return [3]any{thisSession, line, [2]any{e.code, nil}}
	}
	return [3]any{thisSession, line, [2]string{e.code, e.result}}
}
