package wugsmith

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
)

// MaxCharacters is the most running text that one call makes.
const MaxCharacters = 50_000_000

// TextOptions say what running text to write.
type TextOptions struct {
	N           int    // characters after the prime; 0 means 1,000
	Prime       string // how the text starts
	Seed        uint64
	Temperature float64 // as in [SampleOptions]

	Invented       bool // no word after the prime is real
	AllowOffensive bool // turns the blocklist off
}

// IsText reports whether the model learned running text, and so can write it.
func (m *Model) IsText() bool { return m.text != nil }

// needText refuses a model that knows only single words.
func (m *Model) needText() error {
	if m.text == nil {
		return badRequest("this model learned single words, so it cannot go on with a text; try ipsum, or train one with --text")
	}
	return nil
}

// needWords refuses a model that knows nothing of how single words are spelled.
func (m *Model) needWords() error {
	if m.core == m.text {
		return badRequest("this model chains whole %vs into running text, so it cannot make or judge single words; try text", m.Unit())
	}
	return nil
}

// Text returns the prime and the text that follows it. That is N characters long, or a word shorter where a word
// cannot be cut.
func (m *Model) Text(ctx context.Context, opts TextOptions) (string, error) {
	if err := m.needText(); err != nil {
		return "", err
	}
	alphabet := m.text.Alphabet()
	temperature, err := checkTemperature(opts.Temperature)
	switch {
	case err != nil:
		return "", err
	case opts.N < 0 || opts.N > MaxCharacters:
		return "", badRequest("-n %d: ask for 1 to %d characters", opts.N, MaxCharacters)
	case opts.Invented && alphabet.Spaced():
		return "", badRequest("--invented needs a model that spells words, and this one chains whole %vs; train without --unit", alphabet.Unit)
	}
	p := &passage{model: m, alphabet: alphabet, opts: opts, room: cmp.Or(opts.N, 1000)}
	prime, err := p.start(corpus.CleanText(opts.Prime))
	if err != nil {
		return "", err
	}
	whole, err := automaton.Whole(alphabet)
	if err != nil {
		return "", err
	}
	prose := decode.Prose{Model: m.text, Within: whole, InWord: p.inWord, Admit: p.admit, Temperature: temperature, Seed: opts.Seed}
	if err = prose.Continue(ctx, prime, p.add); errors.Is(err, decode.ErrStuck) {
		err = fmt.Errorf("%w; train it with smoothing, a lower --order or more text", err)
	}
	return p.text.String(), err
}

// A passage is running text under way.
type passage struct {
	model    *Model
	alphabet *lm.Alphabet
	opts     TextOptions

	text strings.Builder
	room int    // characters still to write
	open string // the word that the text ends in, which the next piece goes on with
	idle int    // pieces of white space before the first word
}

// start writes the prime, and returns the tokens that lead the model to its end: those of a paragraph's start,
// and of the prime after the last letter that the model lacks.
func (p *passage) start(prime string) (tokens []lm.Token, err error) {
	for _, opening := range []string{lm.Paragraph, "\n", " "} {
		if t, ok := p.alphabet.Token(opening); ok {
			tokens = append(tokens, t)
			break
		}
	}
	known, unknown := false, ""
	for letter := range p.alphabet.Split(prime) {
		if t, ok := p.alphabet.Token(letter); ok {
			tokens, known = append(tokens, t), known || letter != " "
		} else {
			tokens, unknown = tokens[:0], letter
		}
	}
	if unknown != "" && !known {
		return nil, badRequest("--prime: the model has no %v of it, such as %q; take it from the kind of text that the model learned", p.alphabet.Unit, unknown)
	}
	p.write(prime)
	return tokens, nil
}

func (p *passage) write(text string) {
	p.text.WriteString(text)
	p.open = text[len(strings.TrimRightFunc(text, lm.InWord)):]
}

func (p *passage) inWord(t lm.Token) bool {
	r, _ := utf8.DecodeRuneInString(p.alphabet.Letters()[t])
	return !p.alphabet.Spaced() && lm.InWord(r)
}

func (p *passage) admit(piece []lm.Token) bool { return p.allows(p.spell(piece)) }

func (p *passage) allows(piece string) bool {
	if r, _ := utf8.DecodeRuneInString(piece); lm.InWord(r) {
		piece = p.open + piece
	}
	for word := range corpus.WordsIn(piece) {
		if p.opts.Invented && p.model.real.has(word) || !p.opts.AllowOffensive && p.model.blocklist().Blocks(word) {
			return false
		}
	}
	return true
}

// spell returns a piece as it would join the text.
func (p *passage) spell(piece []lm.Token) string {
	text := p.alphabet.Decode(piece)
	last, size := utf8.DecodeLastRuneInString(p.text.String())
	if p.alphabet.Spaced() && size > 0 && !unicode.IsSpace(last) && text != lm.Paragraph {
		return " " + text
	}
	return text
}

// add writes as much of a piece as there is room for, and reports whether room is left.
func (p *passage) add(piece []lm.Token) bool {
	const mostIdle = 100
	text := p.spell(piece)
	if p.text.Len() == 0 && strings.TrimSpace(text) == "" && p.idle < mostIdle {
		p.idle++
		return true
	}
	characters := slices.Collect(p.alphabet.Characters(text))
	if len(characters) > p.room {
		if text = strings.Join(characters[:p.room], ""); p.alphabet.Spaced() || !p.allows(text) {
			return false
		}
	}
	p.write(text)
	p.room -= len(characters)
	return p.room > 0
}

// A TextEvaluation says how well a model predicts running text.
type TextEvaluation struct {
	Tokens       int     // scored: characters, or the model's other units
	Unscorable   int     // passed over, since the model lacks them or rules them out
	LossPerToken float64 // in nats
}

// EvaluateText measures a model of running text on a text.
func (m *Model) EvaluateText(ctx context.Context, text string) (TextEvaluation, error) {
	if err := m.needText(); err != nil {
		return TextEvaluation{}, err
	}
	var tokens []lm.Token
	alphabet, all := m.text.Alphabet(), 0
	for letter := range alphabet.Split(corpus.CleanText(text)) {
		if t, ok := alphabet.Token(letter); ok {
			tokens = append(tokens, t)
		}
		all++
	}
	loss, scored, err := decode.TextLoss(ctx, m.text, m.threads, tokens)
	if err == nil && scored == 0 {
		err = errors.New("the model can score nothing of this text; give one like the text that it learned")
	}
	return TextEvaluation{scored, all - scored, loss / float64(scored)}, err
}
