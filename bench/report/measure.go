package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"snakelab/bench"
	"snakelab/core/engine"
)

// measure times every engine on each case, on laps by length and by size, and against the C++ peer.
func (r *report) measure(ctx context.Context, peerProgram string, rounds int) error {
	ctx, endPeers := context.WithCancel(ctx)
	defer endPeers()
	var failures error
	// measure does what snakelab bench does with the same arguments, and lets others take part.
	measure := func(engines []string, games string, others ...bench.Entrant) bench.Result {
		set := pflag.NewFlagSet("bench", pflag.ExitOnError)
		flags := bench.AddFlags(set)
		_ = set.Parse(strings.Fields(games)) // it exits on an error
		plan, planErr := flags.Plan(engines)
		plan.Entrants, plan.Rounds = append(plan.Entrants, others...), rounds
		result, err := plan.Measure(ctx)
		failures = errors.Join(failures, planErr, err)
		return result
	}
	cases := "--case " + strings.Join(bench.CaseNames(), ",")
	r.Cases = measure(engine.Names(), cases)
	r.Lengths = measure(sets, "--length 1,2,4,8,16,32,64,96,128,192,256")
	r.Sizes = measure(engine.Names(), "--case laps --size 10,30,300,1000,5000") // N=100 has its figures among the cases
	if peerProgram != "" {
		// The peer may have a processor's caches to itself, so it meets one engine at a time, which has too.
		peer := peerEntrant(ctx, peerProgram)
		r.Pairs = map[string]bench.Result{"leap": measure([]string{"leap"}, cases, peer), "grid": measure([]string{"grid"}, cases, peer)}
	}
	return failures
}

// peerEntrant is the C++ answer. It has a process for each case, until ctx ends.
func peerEntrant(ctx context.Context, program string) bench.Entrant {
	running := map[string]*peer{}
	return bench.Entrant{Name: "cpp", Timer: func(c bench.Case, first, count int) (_ time.Duration, err error) {
		if running[c.Name] == nil {
			if running[c.Name], err = startPeer(ctx, program, c); err != nil {
				return 0, err
			}
		}
		return running[c.Name].play(first, count)
	}}
}

// A peer is bench/peer/snake.cpp, running with --serve.
type peer struct {
	requests io.Writer
	replies  *bufio.Reader
	answers  []int
}

func startPeer(ctx context.Context, program string, c bench.Case) (*peer, error) {
	cmd := exec.CommandContext(ctx, program, "--serve")
	cmd.Stderr = os.Stderr
	requests, errIn := cmd.StdinPipe()
	replies, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut, cmd.Start()); err != nil {
		return nil, err
	}
	p := &peer{requests: requests, replies: bufio.NewReader(replies)}
	fmt.Fprintln(requests, len(c.Games)) // a failure shows in the first reply
	for _, s := range c.Games {
		fmt.Fprint(requests, s.Input())
		p.answers = append(p.answers, s.Run().Seconds)
	}
	return p, nil
}

// play returns the time by the peer's own clock, which leaves out the pipes.
func (p *peer) play(first, count int) (took time.Duration, err error) {
	var got, want int
	fmt.Fprintln(p.requests, first, count)
	if _, err := fmt.Fscanln(p.replies, &took, &got); err != nil {
		return 0, fmt.Errorf("the C++ peer gave no time: %w", err)
	}
	for i := range count {
		want += p.answers[(first+i)%len(p.answers)]
	}
	if got != want {
		return 0, fmt.Errorf("the C++ peer's answers add up to %d, not %d", got, want)
	}
	return took, nil
}
