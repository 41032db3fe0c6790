package phonotactics

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wugsmith/wugsmith/lm"
)

// An IllegalError says where and why a word breaks the rules.
type IllegalError struct {
	Place  int    // of the letter, from 1; one past the last is the word's end
	Letter string // empty at the word's end
	Line   int    // of the rule in its file
	Reason string
}

func (e *IllegalError) Error() string {
	if e.Letter == "" {
		return fmt.Sprintf("at its end: %s (line %d)", e.Reason, e.Line)
	}
	return fmt.Sprintf("at letter %d, %q: %s (line %d)", e.Place, e.Letter, e.Reason, e.Line)
}

// Explain returns nil for a normalised word that the rules allow, and an [*IllegalError] for any other.
// It names a forbidden sequence or a sound change if the word would be legal without them.
func (m *Model) Explain(word string) error {
	if m.parse(word) != nil {
		return nil
	}
	var changes []ban
	for _, r := range slices.Concat(m.language.changes...) {
		if len(r.outcomes) == 1 { // one that is left to chance rules nothing out
			changes = append(changes, ban{r.source, slices.Concat(r.left, r.target, r.right), 0})
		}
	}
	forbidden := slices.DeleteFunc(slices.Clone(m.language.bans), func(b ban) bool { return b.factor > 0 })
	if err := findBroken(word, m.unbanned, forbidden, "the sequence %q is forbidden"); err != nil {
		return err
	}
	if err := findBroken(word, m.unchanged, changes, "the change %q would have applied"); err != nil {
		return err
	}
	return m.findDeadEnd(word)
}

// findBroken parses a word under looser rules, and looks in that parse for the patterns that were left out.
func findBroken(word string, looser func() (*transducer, error), bans []ban, reason string) *IllegalError {
	t, err := looser()
	if err != nil { // too large without the rules, so the caller falls back on a vaguer reason
		return nil
	}
	path := t.bestParse(word, letters)
	number, end, found := banMatcher(bans).find([]symbol(join(path, sounds)))
	if !found {
		return nil
	}
	for end > 0 && path[end][letters] == "" && path[end][sounds] != string(wordEnd) {
		end-- // its letters went to an earlier symbol
	}
	source := bans[number].source
	return illegalAt(word, len(join(path[:end], letters)), source.line, fmt.Sprintf(reason, source.string))
}

// findDeadEnd blames the first letter that no word has in its place.
func (m *Model) findDeadEnd(word string) *IllegalError {
	edge, read := lm.Start(m), 0
	for {
		m.Step([]lm.Edge{edge})
		_, size := utf8.DecodeRuneInString(word[read:])
		token, known := m.alphabet.Token(word[read : read+size])
		if !known {
			return illegalAt(word, read, m.spelling.name.line, fmt.Sprintf("the spelling %q has no such letter", m.Spelling()))
		}
		if size == 0 || math.IsInf(float64(edge.LogProbs[token]), -1) {
			break
		}
		edge.From, edge.To, edge.Token, read = edge.To, edge.From, token, read+size
	}
	var allowed []string
	for token, logProb := range edge.LogProbs {
		if lm.Token(token) != lm.Boundary && !math.IsInf(float64(logProb), -1) {
			allowed = append(allowed, m.alphabet.Letters()[token])
		}
	}
	place := fmt.Sprintf("after %q", word[:read])
	if read == 0 {
		place = "at the start"
	}
	verdict := "do not allow it"
	switch {
	case read == len(word):
		verdict = "need more letters"
	case len(allowed) == 0:
		verdict = "allow nothing more"
	case len(allowed) <= mostListed:
		verdict = "allow only " + strings.Join(allowed, " ")
	}
	return illegalAt(word, read, m.language.grammar.line, fmt.Sprintf("%s the syllables, as spelled, %s", place, verdict))
}

const mostListed = 16

func illegalAt(word string, offset, line int, reason string) *IllegalError {
	_, size := utf8.DecodeRuneInString(word[offset:])
	return &IllegalError{1 + utf8.RuneCountInString(word[:offset]), word[offset : offset+size], line, reason}
}
