package wugsmith

import (
	"cmp"
	"regexp"
	"slices"
	"sync/atomic"

	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
)

// A Filter judges finished words. Its zero value keeps those that are neither real nor offensive.
type Filter struct {
	AllowReal      bool
	AllowOffensive bool // turns the blocklist off
	Distance       int  // the fewest edits from every real word
	Plausibility   Band
}

func (f Filter) check() error {
	if f.Distance < 0 {
		return badRequest("--distance %d: give a number of edits, such as 2", f.Distance)
	}
	if f.Plausibility != (Band{}) {
		return f.Plausibility.check()
	}
	return nil
}

// A verdict is why a word was turned down, if it was.
type verdict int

const (
	admitted verdict = iota
	isReal
	isBlocked
	outOfBand
	nearReal
	notInAll
	verdicts
)

var remedies = [verdicts]string{
	admitted:  "ask for fewer, loosen the constraints or raise --temp",
	isReal:    "most were real words: ask for fewer, loosen the constraints or use --allow-real",
	isBlocked: "most held a blocked word: change the constraints or use --allow-offensive",
	outOfBand: "most lay outside --plausibility: widen the band, or change --temp",
	nearReal:  "most were too near a real word: lower --distance or ask for longer words",
	notInAll:  "most were implausible in one of the models: loosen the constraints, lower --temp or leave out --in-all",
}

// A search is a walk of the model through a filter.
type search struct {
	decode.Search
	model    *Model
	filter   Filter
	patterns []*regexp.Regexp // that Within only roughly follows
	tally    [verdicts]atomic.Int64
}

func (m *Model) newSearch(c Constraints, filter Filter) (*search, error) {
	if err := cmp.Or(m.needWords(), filter.check()); err != nil {
		return nil, err
	}
	within, patterns, err := m.compile(c)
	if err != nil {
		return nil, err
	}
	s := m.searchWithin(within, patterns, filter)
	// A band needs no word that scores worse than its lower edge. Finding that edge costs some work for each length.
	const fewLengths = 10
	if shortest, longest := c.Len.bounds(); filter.Plausibility.Low > 0 && longest-shortest < fewLengths && !m.core.Alphabet().Composes() {
		for length := shortest; length <= longest; length++ {
			s.Ceiling = max(s.Ceiling, m.scoreAt(length, filter.Plausibility.Low))
		}
	}
	return s, nil
}

func (m *Model) searchWithin(within *automaton.Automaton, patterns []*regexp.Regexp, filter Filter) *search {
	s := &search{model: m, filter: filter, patterns: patterns}
	s.Search = decode.Search{Model: m.core, Threads: m.threads, Within: within, Admit: s.admit}
	return s
}

// narrow returns a search for those of the words that another automaton allows too, or nil if there is none.
func (s *search) narrow(also *automaton.Automaton) (*search, error) {
	within, err := automaton.Intersect(also, s.Within)
	if err != nil || within.Empty() {
		return nil, err
	}
	return s.model.searchWithin(within, s.patterns, s.filter), nil
}

func (s *search) admit(word []lm.Token, score float64) (string, bool) {
	text := s.model.spell(word)
	if !s.model.readsBack(word, text) || !s.matches(text) {
		return "", false
	}
	v := s.judge(text, len(word), score)
	s.tally[v].Add(1)
	return text, v == admitted
}

func (s *search) matches(word string) bool {
	return !slices.ContainsFunc(s.patterns, func(re *regexp.Regexp) bool { return !re.MatchString(s.model.compact(word)) })
}

// judge makes the cheap checks first.
func (s *search) judge(word string, length int, score float64) verdict {
	switch m, f := s.model, &s.filter; {
	case (!f.AllowReal || f.Distance > 0) && m.real.has(word):
		return isReal
	case s.blocks(word):
		return isBlocked
	case f.Plausibility != Band{} && !f.Plausibility.holds(m.percentile(length, score)):
		return outOfBand
	case f.Distance > 1 && m.real.index().Within(m.compact(word), f.Distance-1):
		return nearReal
	case !m.plausibleInAll(word):
		return notInAll
	}
	return s.judgeAsUsuallySpelled(word)
}

func (s *search) blocks(word string) bool {
	return !s.filter.AllowOffensive && s.model.blocklist().Blocks(word)
}

func (s *search) word(found decode.Word) Word {
	return Word{found.Text, found.Score, s.filter.AllowReal && s.model.real.has(found.Text)}
}

// deliver returns a result's words, with a [*ShortError] if they are fewer than n.
func (s *search) deliver(result decode.Result, n int) ([]Word, error) {
	words := make([]Word, len(result.Words))
	for i, word := range result.Words {
		words[i] = s.word(word)
	}
	if len(words) >= n {
		return words, nil
	}
	if s.Ceiling > 0 { // the words beyond it were never judged
		return words, &ShortError{len(words), n, result.Exhausted, remedies[outOfBand]}
	}
	commonest := admitted
	for v := range verdicts {
		if s.tally[v].Load() > s.tally[commonest].Load() {
			commonest = v
		}
	}
	if s.tally[commonest].Load() == 0 && result.Exhausted {
		return nil, badRequest("the model rules out every word that meets these constraints; loosen them, or see why with sample score")
	}
	return words, &ShortError{len(words), n, result.Exhausted, remedies[commonest]}
}
