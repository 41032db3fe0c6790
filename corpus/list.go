// Package corpus reads users' word lists, and knows which words are real and which are offensive.
//
// One reader serves [Load], [LoadSet] and [Words]. It decodes a file into lines (text.go), judges from the first of
// them how the words are laid out (reader.go), splits every line by that layout (plain.go, table.go, hunspell.go)
// and passes each entry through [Normalize]. Load then merges repeats (tally.go), drops the entries that do not
// belong with the rest (stray.go) and turns counts into weights.
package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/wugsmith/wugsmith/data"
	"github.com/wugsmith/wugsmith/lm"
)

// Limits on a list. A longer word is dropped; a list past the other two is refused.
const (
	MaxWordLength = 100        // letters in a word
	MaxLetters    = 30_000     // letters in the alphabet
	MaxWords      = 20_000_000 // distinct words
)

// A List is a cleaned word list.
type List struct {
	Words   []string  // normalised, distinct, sorted
	Weights []float64 // parallel to Words and positive; nil when all are equal

	Text     string      // the running text that the words are from, if a model is to learn that in their place
	Spelling lm.Spelling // how a model is to take them apart

	sources []*source
}

// Load reads, cleans, weighs and merges files. The path "-" is standard input.
// Each file is cleaned alone, so a small list in another script is kept when it is a file of its own.
func Load(ctx context.Context, paths []string, opts Options) (*List, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, errors.New("no word list was named")
	}
	if n := len(opts.SourceWeights); n > 0 && n != len(paths) {
		return nil, fmt.Errorf("--source-weights has %s for %s: give one for each file", plural(n, "number"), plural(len(paths), "file"))
	}
	spelling, err := lm.Spelling{Unit: opts.Unit}, error(nil)
	if opts.Parts != "" {
		if spelling.Parts, err = LoadParts(ctx, opts.Parts, opts); err != nil {
			return nil, err
		}
	}
	load := loadLists
	if opts.isText() {
		load = loadTexts
	}
	list, err := load(ctx, paths, opts)
	if err != nil {
		return nil, err
	}
	list.Spelling = spelling
	return list, nil
}

func loadTexts(ctx context.Context, paths []string, opts Options) (*List, error) {
	text, err := LoadProse(ctx, paths, opts)
	if err != nil {
		return nil, err
	}
	return NewText(ctx, text)
}

// Alphabet returns the letters that a model of the list needs.
func (l *List) Alphabet() (*lm.Alphabet, error) {
	if l.Text != "" {
		return l.Spelling.AlphabetOf([]string{l.Text})
	}
	return l.Spelling.AlphabetOf(l.Words)
}

func loadLists(ctx context.Context, paths []string, opts Options) (*List, error) {
	list := &List{}
	for i, path := range paths {
		file, err := loadFile(ctx, path, opts, len(paths) == 1)
		if err != nil {
			return nil, err
		}
		if len(paths) == 1 {
			return file.finish()
		}
		quality := 1.0
		if len(opts.SourceWeights) > 0 {
			quality = opts.SourceWeights[i]
		}
		if list.merge(file, quality); len(list.Words) > MaxWords {
			return nil, errTooManyWords
		}
	}
	if opts.Weights == "none" && len(opts.SourceWeights) == 0 {
		list.Weights = nil
	}
	return list.finish()
}

// loadFile holds a file that is alone to --column. Among several, that flag may be meant for another.
func loadFile(ctx context.Context, path string, opts Options, alone bool) (*List, error) {
	var t tally
	in, err := t.addFile(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	if alone && in.missedColumn() {
		return nil, fileError(path, fmt.Errorf("it has one column, and no header %s: correct --column, or leave it out", quote(opts.Column)))
	}
	s := &source{name: displayName(path), layout: in.layout.String(), skipped: in.skipped, symbols: opts.Unit == lm.Symbols}
	list, err := s.clean(&t)
	if err != nil {
		return nil, fileError(path, err)
	}
	if opts.Weights == "none" {
		list.Weights = nil
	} else if list.Weights != nil {
		s.weighting = cmp.Or(opts.Weights, "log")
		weigh(list.Weights, s.weighting == "log")
	}
	return list, nil
}

// NewList cleans a program's own words as [Load] does a file's. weights may be nil; they are used as they are,
// and added up for a word that is given twice.
func NewList(words []string, weights []float64) (*List, error) {
	if weights != nil && len(weights) != len(words) {
		return nil, fmt.Errorf("%s for %s: give one for each", plural(len(weights), "weight"), plural(len(words), "word"))
	}
	var t tally
	for i, word := range words {
		weight := 0.0
		if weights != nil {
			if weight = weights[i]; !isWeight(weight) {
				return nil, fmt.Errorf("the weight of %s is %v: it must be between 1e-60 and 1e60", quote(word), weight)
			}
		}
		if word = Normalize(word); word != "" {
			if err := t.add(word, weight); err != nil {
				return nil, err
			}
		}
	}
	list, err := new(source).clean(&t)
	if err != nil {
		return nil, err
	}
	return list.finish()
}

// English returns the embedded training list.
func English() *List {
	words := strings.Fields(data.English)
	return &List{Words: words, sources: []*source{{name: "the embedded English list", words: len(words)}}}
}

// clean makes a list of a tally, with its counts for weights, and notes in s what it left out.
func (s *source) clean(t *tally) (*List, error) {
	s.repeats = t.entries - len(t.words)
	drop := s.dropStrays
	if s.symbols {
		drop = s.dropOverlong
	}
	words, counts := drop(t.sorted())
	if s.words = len(words); s.words == 0 {
		return nil, fmt.Errorf("no usable words%s: give a list with one word a line", s.describeDropped("; dropped "))
	}
	if s.symbols && !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, " ") }) {
		return nil, errors.New("no entry has spaces in it: --unit symbol needs lines such as \"K AE1 T\"; leave it out for plain letters or IPA")
	}
	return &List{Words: words, Weights: counts, sources: []*source{s}}, nil
}

// weigh turns counts into weights. A word with no count is taken to be as rare as the rarest.
func weigh(counts []float64, logarithmic bool) {
	least := math.Inf(1)
	for _, count := range counts {
		if count > 0 {
			least = min(least, count)
		}
	}
	if math.IsInf(least, 1) {
		least = 1
	}
	once := min(least, 1) // in a list of shares, the rarest word stands for one occurrence
	for i, count := range counts {
		if counts[i] = max(count, least); logarithmic {
			counts[i] = 1 + math.Log(counts[i]/once)
		}
	}
}

// merge adds another list, scaled so that its mean weight is quality whether or not it has counts.
func (l *List) merge(other *List, quality float64) {
	sum := 0.0
	for _, weight := range other.Weights {
		sum += weight
	}
	words := make([]string, 0, len(l.Words)+len(other.Words))
	weights := make([]float64, 0, cap(words))
	next := 0
	for i, word := range other.Words {
		weight := quality
		if other.Weights != nil {
			weight *= other.Weights[i] * float64(len(other.Words)) / sum
		}
		for ; next < len(l.Words) && l.Words[next] <= word; next++ {
			if l.Words[next] == word {
				weight += l.Weights[next]
			} else {
				words, weights = append(words, l.Words[next]), append(weights, l.Weights[next])
			}
		}
		words, weights = append(words, word), append(weights, weight)
	}
	l.Words, l.Weights = append(words, l.Words[next:]...), append(weights, l.Weights[next:]...)
	l.sources = append(l.sources, other.sources...)
}

func (l *List) finish() (*List, error) {
	if n := len(l.letters()); n > MaxLetters {
		return nil, fmt.Errorf("the words use %s different letters, and the limit is %s: leave out the rarest", commas(n), commas(MaxLetters))
	}
	if !slices.ContainsFunc(l.Weights, func(w float64) bool { return w != l.Weights[0] }) {
		l.Weights = nil
	}
	return l, nil
}

// letters returns the alphabet in order.
func (l *List) letters() []rune {
	var letters []rune
	seen := make([]uint64, unicode.MaxRune/64+1)
	for _, word := range l.Words {
		for _, r := range word {
			if bit := uint64(1) << (r % 64); seen[r/64]&bit == 0 {
				seen[r/64] |= bit
				letters = append(letters, r)
			}
		}
	}
	slices.Sort(letters)
	return letters
}

// IsEnglish reports whether most of the words are in the embedded dictionary.
func (l *List) IsEnglish() bool {
	found, dictionary := 0, Dictionary()
	for _, word := range l.Words {
		if dictionary.Has(word) {
			found++
		}
	}
	return 2*found > len(l.Words) && l.Spelling.Unit != lm.Symbols
}
