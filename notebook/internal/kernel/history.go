package kernel

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// thisSession is the only session that the history has: a notebook keeps its own
// cells. Clients may also call the current session 0.
const thisSession = 1

// A history is the cells that were stored. Its length is the execution count.
type history []entry

type entry struct {
	code   string
	result *string // the text of its value, if it had one
}

type historyQuery struct {
	Output  bool   `json:"output"`
	Session int    `json:"session"` // range
	Start   int    `json:"start"`   // range
	Stop    int    `json:"stop"`    // range: the first line left out, or 0 for none
	N       *int   `json:"n"`       // tail and search: at most the last N
	Pattern string `json:"pattern"` // search
	Unique  bool   `json:"unique"`  // search
}

// wildcards are those of a search, once quoted. Unlike in a path, they match slashes and newlines too.
var wildcards = strings.NewReplacer(`\\`, `\\`, `\*`, `.*`, `\?`, `.`)

// query applies every condition that q has, so the three types of access are one.
func (h history) query(q historyQuery) object {
	pattern, err := regexp.Compile(`(?s)^` + wildcards.Replace(regexp.QuoteMeta(cmp.Or(q.Pattern, "*"))) + `$`)
	if err != nil {
		return refusal(err)
	}
	rows, seen := [][3]any{}, map[string]bool{}
	for i, e := range slices.Backward(h) {
		line := i + 1
		inRange := (q.Session == 0 || q.Session == thisSession) && line >= q.Start && (q.Stop == 0 || line < q.Stop)
		if inRange && pattern.MatchString(e.code) && !seen[e.code] && (q.N == nil || len(rows) < *q.N) {
			row := [3]any{thisSession, line, e.code}
			if q.Output {
				row[2] = [2]any{e.code, e.result}
			}
			rows, seen[e.code] = append(rows, row), q.Unique
		}
	}
	slices.Reverse(rows)
	return object{"status": "ok", "history": rows}
}
