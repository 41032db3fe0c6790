package wugsmith

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/wugsmith/wugsmith/corpus"
)

// Length limits a word's letters, both ends included. A zero sets no limit.
type Length struct{ Min, Max int }

// UnmarshalText reads "7" or "5-8".
func (l *Length) UnmarshalText(text []byte) error {
	low, high, isRange := cutRange(string(text))
	if !isRange {
		high = low
	}
	shortest, errLow := strconv.Atoi(low)
	longest, errHigh := strconv.Atoi(high)
	if errLow != nil || errHigh != nil || shortest < 1 || longest < 1 {
		return badRequest("%q is no length; give one such as 7, or a range such as 5-8", text)
	}
	*l = Length{shortest, longest}
	return l.check()
}

func (l Length) String() string {
	shortest, longest := l.bounds()
	if shortest == longest {
		return strconv.Itoa(shortest)
	}
	return fmt.Sprintf("%d-%d", shortest, longest)
}

func (l Length) bounds() (shortest, longest int) {
	return cmp.Or(l.Min, 1), cmp.Or(l.Max, corpus.MaxWordLength)
}

func (l Length) check() error {
	switch shortest, longest := l.bounds(); {
	case min(shortest, longest) < 1 || max(shortest, longest) > corpus.MaxWordLength:
		return badRequest("the length %v is out of range; a word has 1 to %d letters", l, corpus.MaxWordLength)
	case shortest > longest:
		return badRequest("the length %v runs backward; write %d-%d", l, longest, shortest)
	}
	return nil
}

// A Band is a range of percentiles, both ends included: 0 is less plausible than every real word of the same
// length, and 100 more plausible than all of them. The zero Band sets no limit.
type Band struct{ Low, High float64 }

// UnmarshalText reads "40-60".
func (b *Band) UnmarshalText(text []byte) error {
	low, high, _ := cutRange(strings.ReplaceAll(string(text), "%", ""))
	var errLow, errHigh error
	b.Low, errLow = strconv.ParseFloat(low, 64)
	b.High, errHigh = strconv.ParseFloat(high, 64)
	if errLow != nil || errHigh != nil {
		return badRequest("%q is no band; give two percentiles, such as 40-60", text)
	}
	return b.check()
}

func (b Band) String() string { return fmt.Sprintf("%g-%g", b.Low, b.High) }

func (b Band) check() error {
	inRange := func(percentile float64) bool { return percentile >= 0 && percentile <= 100 }
	switch {
	case !inRange(b.Low) || !inRange(b.High):
		return badRequest("the band %v is out of range; percentiles run from 0 to 100", b)
	case b.Low > b.High:
		return badRequest("the band %v runs backward; write %g-%g", b, b.High, b.Low)
	case b.Low == b.High:
		return badRequest("the band %v is empty; give two different percentiles, such as 40-60", b)
	}
	return nil
}

func (b Band) holds(percentile float64) bool { return b.Low <= percentile && percentile <= b.High }

func cutRange(text string) (low, high string, found bool) {
	low, high, found = strings.Cut(strings.ReplaceAll(text, "–", "-"), "-")
	return strings.TrimSpace(low), strings.TrimSpace(high), found
}
