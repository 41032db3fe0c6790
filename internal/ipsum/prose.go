package ipsum

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// An Extent is how much to write. One field is set.
type Extent struct{ Paragraphs, Sentences, Words int }

// rhythm gives each word length of English prose its rough share, and the number of words that it draws on:
// short words are few and recur. Other languages stretch the lengths.
var rhythm = []struct{ length, share, stock int }{
	{2, 7, 3}, {3, 20, 14}, {4, 19, 120}, {5, 15, 400}, {6, 12, 800},
	{7, 10, 800}, {8, 7, 800}, {9, 5, 600}, {10, 3, 400}, {11, 2, 200},
}

const (
	rhythmTypicalLength = 8 // of an English word list
	longestFunctionWord = 3 // in the rhythm's own lengths
)

// A draft is prose whose words are still to be chosen.
type draft struct {
	random  *rand.Rand
	stretch float64
	marks   punctuation
	slots   []slot
	after   []string // what follows each word
	opens   []bool   // whether it starts a sentence
}

// Compose writes prose.
func (l Language) Compose(extent Extent, seed uint64) (string, error) {
	d := &draft{
		random:  rand.New(rand.NewPCG(seed, 0)),
		stretch: min(float64(l.TypicalLength)/rhythmTypicalLength, 1.5),
		marks:   l.punctuation(),
	}
	d.layOut(extent)
	words, err := l.fill(d.slots)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for i, s := range d.slots {
		word := words[s]
		if l.Definite != nil && !s.short() && d.random.IntN(3) == 0 {
			word = l.Definite(word)
		}
		if d.opens[i] {
			word = l.capitalise(word, func(place int) bool { return place == 0 })
		}
		text.WriteString(word)
		text.WriteString(d.after[i])
	}
	return strings.TrimSpace(text.String()), nil
}

// layOut breaks only a count of paragraphs into paragraphs; sentences and words run on.
func (d *draft) layOut(extent Extent) {
	for range extent.Paragraphs {
		for range 3 + d.random.IntN(4) {
			d.sentence(d.sentenceLength())
		}
		last := &d.after[len(d.after)-1]
		*last = strings.TrimSpace(*last) + "\n\n"
	}
	for range extent.Sentences {
		d.sentence(d.sentenceLength())
	}
	for left := extent.Words; left > 0; left = extent.Words - len(d.slots) {
		words := d.sentenceLength()
		if left < words+shortestClause {
			words = left
		}
		d.sentence(words)
	}
}

const shortestClause = 3

// sentenceLength is log-normal, as in real prose: most sentences are of middling length, and a few run long.
func (d *draft) sentenceLength() int {
	return min(max(int(12*math.Exp(0.45*d.random.NormFloat64())), shortestClause), 32)
}

func (d *draft) sentence(words int) {
	clause, shortRun := 0, 0
	for i := range words {
		clause++
		after, left := d.marks.space, words-i-1
		switch {
		case left == 0 && d.random.IntN(14) == 0:
			after = d.marks.question + after
		case left == 0:
			after = d.marks.stop + after
		case clause >= shortestClause && left >= shortestClause && d.random.IntN(24) < clause:
			after, clause = d.marks.comma+after, 0
		}
		// Short words lead into longer ones: they end no clause, and come two in a row at most.
		s := d.word(after == d.marks.space && shortRun < 2)
		if shortRun++; !s.short() {
			shortRun = 0
		}
		d.slots, d.after, d.opens = append(d.slots, s), append(d.after, after), append(d.opens, i == 0)
	}
}

// word picks a slot that none of the last few words had.
func (d *draft) word(mayBeShort bool) slot {
	const memory = 6
	for {
		kind, ticket := 0, d.random.IntN(100)
		for ticket >= rhythm[kind].share {
			ticket -= rhythm[kind].share
			kind++
		}
		beat, u := rhythm[kind], d.random.Float64()
		// Squaring favours the first of the stock, so that some words recur.
		rank := int(u * u * float64(beat.stock))
		s := slot{max(1, int(math.Round(float64(beat.length)*d.stretch))), rank*len(rhythm) + kind}
		if (mayBeShort || !s.short()) && !slices.Contains(d.slots[max(0, len(d.slots)-memory):], s) {
			return s
		}
	}
}

// short reports whether a slot of a draft stands for a function word.
func (s slot) short() bool { return rhythm[s.id%len(rhythm)].length <= longestFunctionWord }
