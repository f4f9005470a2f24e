package core

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"snakelab/internal/text"
)

// jsonScenario is the stored form. It names rules, sides and headings, so that a person can read it.
type jsonScenario struct {
	Size    int         `json:"size"`
	Apples  []jsonPoint `json:"apples"`
	Turns   []jsonTurn  `json:"turns"`
	Rules   []string    `json:"rules,omitempty"`
	Start   *jsonPoint  `json:"start,omitempty"`
	Heading string      `json:"heading,omitempty"`
	Rocks   []jsonPoint `json:"rocks,omitempty"`
	Wrap    bool        `json:"wrap,omitempty"`
}

type jsonPoint struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

type jsonTurn struct {
	Second int    `json:"second"`
	Side   string `json:"side"`
}

// MarshalJSON writes s whole, with its rules and variations. It fails if s is invalid.
func (s Scenario) MarshalJSON() ([]byte, error) {
	if err := s.Err(); err != nil {
		return nil, err
	}
	p := s.Parts()
	j := jsonScenario{
		Size: p.Size, Apples: convert[jsonPoint](p.Apples), Turns: make([]jsonTurn, len(p.Turns)),
		Rules: p.Rules.Names(), Rocks: convert[jsonPoint](p.Rocks), Wrap: p.Wrap,
	}
	for i, t := range p.Turns {
		j.Turns[i] = jsonTurn{t.Second, t.Side.String()}
	}
	if p.Start != start || p.Heading != East {
		j.Start, j.Heading = new(jsonPoint(p.Start)), p.Heading.String()
	}
	return json.Marshal(j)
}

// UnmarshalJSON reads what [Scenario.MarshalJSON] writes. It refuses an invalid game, and a
// field that it does not know, since that could be a part of the game. Then s stays as it was.
func (s *Scenario) UnmarshalJSON(data []byte) error {
	j := &jsonScenario{Heading: East.String()}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&j); err != nil {
		return invalid(err).err
	}
	if j == nil { // null, which by the custom of encoding/json changes nothing
		return nil
	}
	read := j.scenario()
	if read.err == nil {
		*s = read
	}
	return read.err
}

func (j *jsonScenario) scenario() Scenario {
	rules, rulesErr := ParseRules(strings.Join(j.Rules, ","))
	heading, err := named("heading", j.Heading, East, South, West, North)
	p := Parts{Size: j.Size, Apples: convert[Point](j.Apples), Rules: rules, Heading: heading, Rocks: convert[Point](j.Rocks), Wrap: j.Wrap}
	for _, t := range j.Turns {
		side, sideErr := named("side", t.Side, Left, Right)
		p.Turns, err = append(p.Turns, Turn{t.Second, side}), cmp.Or(err, sideErr)
	}
	if j.Start != nil { // Parts would take (0,0) for the usual start
		p.Start, err = Point(*j.Start), cmp.Or(err, checkOnBoard("the start", j.Size, Point(*j.Start)))
	}
	if err = cmp.Or(rulesErr, err); err != nil {
		return invalid(err)
	}
	return p.Scenario()
}

// named returns the choice that prints as name.
func named[T fmt.Stringer](what text.Phrase, name string, choices ...T) (none T, err error) {
	for _, choice := range choices {
		if choice.String() == name {
			return choice, nil
		}
	}
	return none, text.Errorf("no %s is named %q; the names are %v", what, name, choices)
}

func convert[To, From Point | jsonPoint](cells []From) []To {
	out := make([]To, len(cells))
	for i, c := range cells {
		out[i] = To(c)
	}
	return out
}
