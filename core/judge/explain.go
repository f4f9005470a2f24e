package judge

import (
	"context"

	"snakelab/core"
)

// An explanation is what a check says of a failure, beside its diagnosis.
type explanation struct {
	support support
	nearest nearest
	clues   []clue
}

type nearest struct {
	rules                         core.Rules
	predicts, of, explains, wrong int
}

type clue struct {
	name, text       string
	failing, passing *trial
}

func (c *checker) explain(ctx context.Context) (explanation, core.Rules) {
	if rules := c.diagnose(ctx); rules != core.Official {
		return explanation{support: c.supportOf(rules)}, rules
	}
	return explanation{}, core.Official
}
