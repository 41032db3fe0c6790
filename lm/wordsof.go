package lm

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// InWord reports whether a character of running text belongs to a word, which is a run of such characters.
func InWord(r rune) bool {
	return unicode.IsLetter(r) || r >= utf8.RuneSelf &&
		(unicode.IsMark(r) || r == '\u200c' || r == '\u200d' || '⺀' <= r && r <= '\u2fff' || '㇀' <= r && r <= '㇣')
}

// EndsWord reports whether a word of running text is over once a token is written.
func (a *Alphabet) EndsWord(t Token) bool {
	r, _ := utf8.DecodeRuneInString(a.letters[t])
	return a.Spaced() || t == Boundary || !InWord(r)
}

// WordsOf returns the model of single words that a model of running text implies: a word follows a space,
// anything that is not [InWord] ends it, and a capital counts as its small letter.
// It returns the model itself if that does not spell words.
func WordsOf(text Model) Model {
	if text.Alphabet().Spaced() {
		return text
	}
	own := text.Alphabet()
	folded := make([]string, own.Len())
	for t, letter := range own.Letters() {
		if !own.EndsWord(Token(t)) {
			folded[t] = strings.ToLower(letter)
		}
	}
	alphabet, err := own.NewAlphabet(slices.Compact(slices.Sorted(slices.Values(folded))))
	if err != nil { // it has no letters
		return text
	}
	w := &wordsOf{text: text, alphabet: alphabet, fed: make([]Token, alphabet.Len())}
	for t, letter := range folded {
		token, _ := alphabet.Token(letter)
		if w.counted = append(w.counted, token); w.fed[token] == Boundary || own.Letters()[t] == letter {
			w.fed[token] = Token(t)
		}
	}
	start := Start(text)
	text.Step([]Edge{start})
	w.start = start.To
	w.fed[Boundary], _ = own.Token(" ")
	w.scratch.New = func() any { return &wordsScratch{sums: make([]float64, alphabet.Len())} }
	if network, ok := text.(Embedder); ok {
		return embeddedWords{w, network}
	}
	return w
}

// embeddedWords keeps a network's states open to view.
type embeddedWords struct {
	*wordsOf
	network Embedder
}

func (e embeddedWords) Embed(s State) []float32 { return e.network.Embed(s) }

type wordsOf struct {
	text     Model
	alphabet *Alphabet
	start    State   // of the text
	fed      []Token // by own token: the text's token that it is fed as
	counted  []Token // by the text's token: the own token that it counts toward
	scratch  sync.Pool
}

type wordsScratch struct {
	edges    []Edge
	logProbs []float32
	sums     []float64
}

func (w *wordsOf) Alphabet() *Alphabet { return w.alphabet }
func (w *wordsOf) StateSize() int      { return w.text.StateSize() }

func (w *wordsOf) Step(edges []Edge) {
	s, n := w.scratch.Get().(*wordsScratch), len(w.counted)
	defer w.scratch.Put(s)
	s.edges, s.logProbs = s.edges[:0], slices.Grow(s.logProbs[:0], n*len(edges))[:n*len(edges)]
	for row, edge := range edges {
		if edge.Token == Boundary {
			edge.From = w.start
		}
		s.edges = append(s.edges, Edge{edge.From, w.fed[edge.Token], edge.To, s.logProbs[row*n:][:n]})
	}
	w.text.Step(s.edges)
	for row, edge := range edges {
		clear(s.sums)
		for t, logProb := range s.edges[row].LogProbs {
			s.sums[w.counted[t]] += math.Exp(float64(logProb))
		}
		for t, p := range s.sums {
			edge.LogProbs[t] = float32(math.Log(min(p, 1)))
		}
	}
}
