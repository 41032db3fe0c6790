package wugsmith

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/internal/ipsum"
)

// IpsumOptions say what placeholder text to write. Set one of the first four; the default is three paragraphs.
type IpsumOptions struct {
	Paragraphs, Sentences, Words int
	// Template is a text whose every word gives way to an invented one of the same length and case.
	Template string

	Seed        uint64
	Temperature float64 // as in [SampleOptions]
	Quick       bool    // picks the words from smaller pools, for a reader who is waiting
	Constraints
	Filter
}

// Ipsum writes placeholder text from well-scored invented words. Paragraphs are set apart by a blank line.
func (m *Model) Ipsum(ctx context.Context, opts IpsumOptions) (string, error) {
	extent, err := opts.extent()
	if err != nil {
		return "", err
	}
	s, draw, err := m.prepare(SampleOptions{
		Seed: opts.Seed, Temperature: opts.Temperature, Constraints: opts.Constraints, Filter: opts.Filter,
	})
	if err != nil {
		return "", err
	}
	if m.core.Alphabet().Spaced() {
		return "", badRequest("this model writes a word as symbols with spaces between them, which no text could set apart; try words")
	}
	// A word with a space or a hyphen would read as two.
	unbroken, err := m.letterRule(`^[^\pP\pZ]*$`)
	if err == nil {
		s, err = s.narrow(unbroken.allows)
	}
	if err != nil {
		return "", err
	}
	if s == nil {
		return "", badRequest("ipsum takes no word with a space or punctuation in it; loosen the constraints")
	}
	// One draw shows at once whether anything passes, which would otherwise take a search at every length.
	draw.N, draw.Rough = 1, true
	result, err := s.Draw(ctx, draw)
	if err == nil {
		_, err = s.deliver(result, 1)
	}
	if err != nil {
		return "", err
	}

	// Prose does without the shortest lengths if all their good words are real, so long as there are longer words.
	choosyBelow := 0
	if opts.Template == "" {
		choosyBelow = min(utf8.RuneCountInString(m.compact(result.Words[0].Text)), 4)
	}
	language := ipsum.Language{
		Letters:       m.commonLetters(),
		TypicalLength: m.typicalLength(),
		Style:         m.proseStyle(),
		Longest:       corpus.MaxWordLength,
		Words: func(length, n int) ([]string, error) {
			choosy := length < choosyBelow
			draw.N = opts.poolFor(n, choosy)
			return s.vocabulary(ctx, draw, length, max(n, 1), choosy)
		},
	}
	if opts.Template != "" {
		return language.Imitate(opts.Template)
	}
	return language.Compose(extent, opts.Seed)
}

func (o IpsumOptions) extent() (ipsum.Extent, error) {
	const wordsPerSentence, wordsPerParagraph = 20, 100 // at the outside, on average
	chosen := 0
	for _, size := range []int{o.Paragraphs, o.Sentences, o.Words, len(o.Template)} {
		if size < 0 {
			return ipsum.Extent{}, badRequest("ipsum cannot be %d long; give a positive number", size)
		}
		chosen += min(size, 1)
	}
	switch {
	case chosen == 0:
		return ipsum.Extent{Paragraphs: 3}, nil
	case chosen > 1:
		return ipsum.Extent{}, badRequest("give only one of --paragraphs, --sentences, --words and --template")
	case o.Words > MaxWords || o.Sentences > MaxWords/wordsPerSentence || o.Paragraphs > MaxWords/wordsPerParagraph:
		return ipsum.Extent{}, badRequest("ipsum is at most %d words, %d sentences or %d paragraphs; ask for less",
			MaxWords, MaxWords/wordsPerSentence, MaxWords/wordsPerParagraph)
	}
	return ipsum.Extent{Paragraphs: o.Paragraphs, Sentences: o.Sentences, Words: o.Words}, nil
}

// poolFor is how many words to draw for the best n, or for any one if n is 0.
func (o IpsumOptions) poolFor(n int, choosy bool) int {
	switch {
	case n == 0 && !choosy:
		return 1
	case o.Quick:
		return 5*max(n, 1)/2 + 8
	}
	return 6*max(n, 1) + 30
}

// commonLetters is a stretch of the model's words, which shows their script.
func (m *Model) commonLetters() string {
	var letters strings.Builder
	for word := range some(m.typical(), 200) {
		letters.WriteString(m.spell(word))
	}
	return letters.String()
}

// vocabulary returns up to n good words of one length, best first. Unless it is choosy, poor words will do.
func (s *search) vocabulary(ctx context.Context, draw decode.DrawOptions, length, n int, choosy bool) ([]string, error) {
	exactly, err := automaton.Length(s.Model.Alphabet(), length, length)
	if err == nil {
		s, err = s.narrow(exactly)
	}
	if err != nil || s == nil {
		return nil, err
	}
	draw.Seed += uint64(length) << 32 // with one seed, the words of every length would start alike
	draw.Guide = s.model.sketch().Guide(s.Within)
	result, err := s.Draw(ctx, draw)
	if err != nil {
		return nil, err
	}
	const poorPercentile = 10
	poor := func(w decode.Word) bool {
		return w.Awkward || choosy && s.model.percentile(length, w.Score) < poorPercentile
	}
	pool := result.Words
	if good := slices.DeleteFunc(slices.Clone(pool), poor); len(good) > 0 || choosy {
		pool = good // a word twice is better than a poor one
	}
	pool, err = s.model.pickBest(ctx, pool, n)
	var words []string
	for _, word := range pool {
		words = append(words, word.Text)
	}
	return words, err
}
