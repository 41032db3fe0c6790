// Package corpus reads users' word lists, and knows which words are real and which are offensive.
package corpus

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/wugsmith/wugsmith/data"
)

// Limits on a list.
const (
	MaxWordLength = 100        // letters in a word
	MaxLetters    = 30_000     // letters in the alphabet
	MaxWords      = 20_000_000 // distinct words
)

// Options say how to read files.
type Options struct {
	Encoding      string
	Column        string
	Weights       string
	SourceWeights []float64
	Stdin         io.Reader
}

// A List is a cleaned word list.
type List struct {
	Words   []string  // normalised, distinct, sorted
	Weights []float64 // parallel to Words and positive; nil when all are equal
}

// Words yields the normalised words of r, one a line.
func Words(r io.Reader, _ Options) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		lines := bufio.NewScanner(r)
		for lines.Scan() {
			if word := Normalize(lines.Text()); word != "" && !yield(word, nil) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield("", err)
		}
	}
}

// Load reads and merges files.
func Load(ctx context.Context, paths []string, opts Options) (*List, error) {
	var words []string
	for _, path := range paths {
		r := opts.Stdin
		if path != "-" {
			text, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			r = strings.NewReader(string(text))
		}
		for word, err := range Words(r, opts) {
			if err = errors.Join(err, ctx.Err()); err != nil {
				return nil, err
			}
			words = append(words, word)
		}
	}
	return NewList(words, nil)
}

// LoadSet reads files as a set.
func LoadSet(ctx context.Context, paths []string, opts Options) (*Set, error) {
	if len(paths) == 0 {
		return NewSet(nil), nil
	}
	list, err := Load(ctx, paths, opts)
	if err != nil {
		return nil, err
	}
	return NewSet(list.Words), nil
}

// NewList cleans a program's own words. weights may be nil.
func NewList(words []string, weights []float64) (*List, error) {
	sums := map[string]float64{}
	list := &List{}
	for i, word := range words {
		if word = Normalize(word); word != "" {
			list.Words = append(list.Words, word)
			if weights != nil {
				sums[word] += weights[i]
			}
		}
	}
	if len(list.Words) == 0 {
		return nil, errors.New("the list holds no words")
	}
	slices.Sort(list.Words)
	list.Words = slices.Compact(list.Words)
	if weights != nil {
		for _, word := range list.Words {
			list.Weights = append(list.Weights, sums[word])
		}
	}
	return list, nil
}

// English returns the embedded training list.
func English() *List { return &List{Words: strings.Fields(data.English)} }

// Summary says what was read.
func (l *List) Summary() string { return fmt.Sprintf("Read %d words.", len(l.Words)) }

// IsEnglish reports whether most of the words are in the embedded dictionary.
func (l *List) IsEnglish() bool {
	found := 0
	for _, word := range l.Words {
		if Dictionary().Has(word) {
			found++
		}
	}
	return 2*found > len(l.Words)
}
