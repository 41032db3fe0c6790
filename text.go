package wugsmith

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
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
		return badRequest("this model knows only single words, so it cannot go on with a text; try ipsum, or train one with --text")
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

// Text returns the prime and the text that follows it. That is N characters long, or a little shorter where its last
// word cannot be cut.
func (m *Model) Text(ctx context.Context, opts TextOptions) (string, error) {
	if err := m.needText(); err != nil {
		return "", err
	}
	temperature, err := checkTemperature(opts.Temperature)
	switch {
	case err != nil:
		return "", err
	case opts.N < 0 || opts.N > MaxCharacters:
		return "", badRequest("-n %d: ask for 1 to %d characters", opts.N, MaxCharacters)
	case opts.Invented && m.needWords() != nil:
		return "", badRequest("--invented needs a model that spells words, and this one chains whole %vs; train --text without --unit", m.Unit())
	}
	opts.N, opts.Prime = cmp.Or(opts.N, 1000), corpus.CleanText(opts.Prime)
	p := &passage{model: m, alphabet: m.text.Alphabet(), opts: opts}
	if p.writer, err = decode.NewWriter(m.text, temperature, opts.Seed); err != nil {
		return "", err
	}
	p.leadIn()
	if err := p.prime(ctx); err != nil {
		return "", err
	}
	text, err := p.draft(ctx)
	if err == nil && opts.Invented {
		text, err = m.disguise(ctx, text, opts)
	}
	if err != nil {
		return "", err
	}
	return opts.Prime + p.cut(text), nil
}

// A passage is running text under way.
type passage struct {
	model    *Model
	alphabet *lm.Alphabet
	opts     TextOptions
	writer   *decode.Writer
}

var sentenceEnd = regexp.MustCompile(`[.!?؟।]\pP*\s$|[。！？]$`)

// leadIn writes a sentence or so, and throws it away. A network that has read nothing yet writes noise,
// and any model would start in mid-sentence.
func (p *passage) leadIn() {
	const fewestPieces, mostPieces = 10, 200
	before := ""
	for i := range mostPieces {
		piece, _ := p.writer.Next(func(string) bool { return true })
		if p.alphabet.Spaced() {
			piece += " "
		}
		if before = before[max(0, len(before)-16):] + piece; i >= fewestPieces && sentenceEnd.MatchString(before) {
			return
		}
	}
}

// prime reads the prime to the model, less any letters that it lacks.
func (p *passage) prime(ctx context.Context) error {
	known, unknown := false, ""
	for letter := range p.alphabet.Split(p.opts.Prime) {
		if t, ok := p.alphabet.Token(letter); ok {
			p.writer.Feed(t)
			known = known || letter != " "
		} else {
			unknown = letter
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if unknown != "" && !known {
		return badRequest("--prime: the model knows none of its %vs, such as %q; take it from the kind of text that the model learned", p.alphabet.Unit, unknown)
	}
	return nil
}

// draft writes at least N characters after the prime, and ends with a whole piece.
func (p *passage) draft(ctx context.Context) (string, error) {
	const mostIdle = 100
	var text strings.Builder
	before := p.opts.Prime
	// A draft may hold anything if its words are to be replaced.
	admit := func(piece string) bool { return p.opts.Invented || p.allows(lastWord(before)+p.space(before, piece)) }
	for length, idle := 0, 0; length < p.opts.N && ctx.Err() == nil; {
		piece, ok := p.writer.Next(admit)
		if !ok {
			return "", errors.New("the model makes nothing but blocked words here; use --allow-offensive, or raise --temp")
		}
		if before == "" && strings.TrimSpace(piece) == "" && idle < mostIdle {
			idle++
			continue
		}
		if p.opts.Invented && length == 0 && lastWord(before) != "" { // the prime's last word stays as it is
			piece = strings.TrimLeftFunc(piece, lm.InWord)
			piece = cmp.Or(piece, " ")
		}
		before = p.space(before, piece)
		text.WriteString(before)
		for range p.alphabet.Characters(before) {
			length++
		}
	}
	return text.String(), ctx.Err()
}

// space puts a space before a piece, if the model's letters need one after the text before.
func (p *passage) space(before, piece string) string {
	if last, size := utf8.DecodeLastRuneInString(before); p.alphabet.Spaced() && size > 0 && !unicode.IsSpace(last) && piece != lm.Paragraph {
		return " " + piece
	}
	return piece
}

// lastWord returns the letters that a text ends in.
func lastWord(text string) string { return text[len(strings.TrimRightFunc(text, lm.InWord)):] }

func (p *passage) allows(text string) bool {
	for word := range corpus.WordsIn(text) {
		if p.opts.Invented && p.model.real.has(word) || !p.opts.AllowOffensive && p.model.blocklist().Blocks(word) {
			return false
		}
	}
	return true
}

// cut returns up to N characters of a draft. It cuts no token in two, and leaves no stump that is a forbidden word.
func (p *passage) cut(draft string) string {
	end, length := 0, 0
	for character := range p.alphabet.Characters(draft) {
		if length++; length > p.opts.N {
			break
		}
		end += len(character)
	}
	text := draft[:end]
	if next, size := utf8.DecodeRuneInString(draft[end:]); p.alphabet.Spaced() && size > 0 && !unicode.IsSpace(next) {
		return strings.TrimRightFunc(text[:strings.LastIndexFunc(text, unicode.IsSpace)+1], unicode.IsSpace)
	}
	if stump := lastWord(text); !p.allows(stump) {
		return strings.TrimSuffix(text, stump)
	}
	return text
}

// disguise gives each word of a text an invented stand-in.
//
// Refusing the real words as they come would not do. What is left of a model that knows its words well is mostly noise,
// and reading that noise makes it lose the thread. So the draft gives the rhythm, and the stand-ins come from the model
// joined with a chain of its distinct words, which keeps them to runs of letters that the language has.
func (m *Model) disguise(ctx context.Context, text string, opts TextOptions) (string, error) {
	const chainOrder = 3
	chain, err := ngram.Train(ctx, m.core.Alphabet(), m.typical(), nil, ngram.Options{Order: chainOrder, Smoothing: ngram.NoSmoothing})
	if err != nil {
		return "", err
	}
	inventor := *m
	if inventor.core, err = lm.Product([]lm.Model{m.core, chain}, nil); err != nil {
		return "", err
	}
	inventor.habits = &habits{}
	text, err = inventor.Ipsum(ctx, IpsumOptions{
		Template: text, Seed: opts.Seed, Temperature: opts.Temperature, Filter: Filter{AllowOffensive: opts.AllowOffensive},
	})
	if _, short := errors.AsType[*ShortError](err); short {
		err = errors.New("--invented: the model makes only real words; train it on more text, with smoothing or with a lower --order")
	}
	return text, err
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
