package wugsmith

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/frequency"
	"github.com/wugsmith/wugsmith/lm"
)

// StatsOptions say how much to count.
type StatsOptions struct {
	Order int // the longest n-grams, up to [MaxStatsOrder]; 0 means 3
	N     int // rows in each table; 0 means 10
}

// MaxStatsOrder is the length of the longest n-grams that [Stats] counts.
const MaxStatsOrder = 10

// A FrequencyTable holds the commonest n-grams of one order, with their entropy.
type FrequencyTable = frequency.Table

// Statistics are a text's frequency tables, by order from 1 up.
type Statistics struct{ Letters, Words []FrequencyTable }

// Stats counts a text's words, which are its runs of letters in lower case with any apostrophes inside them,
// and its letters, among which is one space between each two words.
func Stats(ctx context.Context, text string, opts StatsOptions) (Statistics, error) {
	n, err := count(opts.N)
	if err != nil {
		return Statistics{}, err
	}
	order := cmp.Or(opts.Order, 3)
	if order < 1 || order > MaxStatsOrder {
		return Statistics{}, badRequest("--order %d: give 1 to %d", order, MaxStatsOrder)
	}
	letters, words := frequency.NewCounter(order), frequency.NewCounter(order)
	for run := range strings.FieldsFuncSeq(corpus.CleanText(text), func(r rune) bool { return !lm.InWord(r) && r != '\'' }) {
		word := corpus.Normalize(strings.Trim(run, "'"))
		if word == "" {
			continue
		}
		if err := cmp.Or(ctx.Err(), letters.Err(), words.Err()); err != nil {
			return Statistics{}, err
		}
		if words.Len() > 0 {
			letters.Add(" ")
		}
		words.Add(word)
		for _, r := range word {
			if r != '\'' {
				letters.Add(string(r))
			}
		}
	}
	if words.Len() == 0 {
		return Statistics{}, errors.New("the text has no letters to count; give a plain text file")
	}
	return Statistics{letters.Tables(n, ""), words.Tables(n, " ")}, nil
}
