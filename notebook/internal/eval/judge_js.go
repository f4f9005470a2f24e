package eval

import "errors"

func (r *run) judge(string) error {
	return errors.New(":check needs processes and a compiler, which a browser lacks; Check(f) judges a func(Scenario) int here")
}
