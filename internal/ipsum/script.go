package ipsum

import (
	"cmp"
	"unicode"
)

// A Style departs from what is usual in a language's script. The zero Style does not.
type Style struct {
	NoCapitals, NoSpaces  bool
	Comma, Stop, Question string
	Definite              func(word string) string // joins the definite article to a word
}

func (l Language) punctuation() punctuation {
	usual := punctuationFor(l.Letters)
	if l.NoSpaces {
		usual.space = ""
	}
	return punctuation{usual.space, cmp.Or(l.Comma, usual.comma), cmp.Or(l.Stop, usual.stop), cmp.Or(l.Question, usual.question)}
}

// punctuation is how a script sets words and sentences apart. The marks come without their following space.
type punctuation struct{ space, comma, stop, question string }

var scripts = []struct {
	letters []*unicode.RangeTable
	punctuation
}{
	{[]*unicode.RangeTable{unicode.Latin, unicode.Cyrillic}, punctuation{" ", ",", ".", "?"}}, // and all the unlisted
	{[]*unicode.RangeTable{unicode.Han}, punctuation{"", "，", "。", "？"}},
	{[]*unicode.RangeTable{unicode.Hiragana, unicode.Katakana}, punctuation{"", "、", "。", "？"}},
	{[]*unicode.RangeTable{unicode.Arabic}, punctuation{" ", "،", ".", "؟"}},
	{[]*unicode.RangeTable{unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi}, punctuation{" ", ",", "।", "?"}},
	{[]*unicode.RangeTable{unicode.Greek}, punctuation{" ", ",", ".", ";"}},
	{[]*unicode.RangeTable{unicode.Armenian}, punctuation{" ", ",", "։", "։"}},
	{[]*unicode.RangeTable{unicode.Ethiopic}, punctuation{" ", "፣", "።", "?"}},
	{[]*unicode.RangeTable{unicode.Thai, unicode.Lao}, punctuation{"", " ", " ", " "}},
}

// punctuationFor returns the punctuation of the script that most of the letters are in.
func punctuationFor(letters string) punctuation {
	best, most := 0, 0
	for i, script := range scripts {
		count := 0
		for _, r := range letters {
			if unicode.In(r, script.letters...) {
				count++
			}
		}
		if count > most {
			best, most = i, count
		}
	}
	return scripts[best].punctuation
}
