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
	wanted := func(int, string) bool { return true }
	switch q.Access {
	case "tail":
	case "range":
		wanted = func(line int, _ string) bool {
			return (q.Session == 0 || q.Session == thisSession) && line >= q.Start && (q.Stop == 0 || line < q.Stop)
		}
	case "search":
		// The pattern knows * and ?. Unlike in a path, they match slashes and newlines too.
		wildcards := strings.NewReplacer(`\\`, `\\`, `\*`, `.*`, `\?`, `.`)
		pattern, err := regexp.Compile(`(?s)^` + wildcards.Replace(regexp.QuoteMeta(cmp.Or(q.Pattern, "*"))) + `$`)
		if err != nil {
			return refusal(err)
		}
		wanted = func(_ int, code string) bool { return pattern.MatchString(code) }
	default:
		return refusal(fmt.Errorf("unknown hist_access_type %q", q.Access))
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

func (e entry) row(line int, withOutput bool) [3]any {
	switch {
	case !withOutput:
		return [3]any{thisSession, line, e.code}
	case e.result == "":
		return [3]any{thisSession, line, [2]any{e.code, nil}}
	}
	return [3]any{thisSession, line, [2]string{e.code, e.result}}
}
