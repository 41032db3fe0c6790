package lm_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/wugsmith/wugsmith/lm"
)

func TestSpellingsTakeApartAndPutTogether(t *testing.T) {
	// 孜 shares its description with 好 here, so it must stay whole.
	parts := lm.Spelling{Parts: lm.NewParts("好⿰女子\n孜⿰女子\n森⿱木林\n林⿰木木\n")}
	for _, c := range []struct {
		spelling      lm.Spelling
		text, letters string
		length        int
	}{
		{lm.Spelling{}, "ˈt͡ʃiː", "ˈ|t|͡|ʃ|i|ː", 6},
		{lm.Spelling{}, "한가a", "\u1112|\u1161|\u11ab|\u1100|\u1161|a", 3},
		{lm.Spelling{Unit: lm.Symbols}, "K AE1 T", "K|AE1|T", 3},
		{lm.Spelling{Unit: lm.Words}, "No, 한.\n\nYes", "No,|한.|\n\n|Yes", 4},
		{parts, "好孜森", "⿰|女|子|孜|⿱|木|林", 3},
		{parts, "⿰子女好", "⿰|子|女|⿰|女|子", 2},
	} {
		alphabet := must(c.spelling.AlphabetOf([]string{c.text}))
		tokens := must(alphabet.Encode(c.text))
		letters := strings.Join(slices.Collect(alphabet.Split(c.text)), "|")
		if text, length := alphabet.Decode(tokens), alphabet.Length(tokens); letters != c.letters || text != c.text || length != c.length {
			t.Errorf("%q falls into %q, and comes back as %q of length %d", c.text, letters, text, length)
		}
	}
}

func TestIsDescription(t *testing.T) {
	for text, want := range map[string]bool{
		"⿰女子": true, "⿲彳丨亍": true, "⿱⿰木木火": true, "⿰女": false, "⿰女子子": false, "女": false, "⿰女a": false, "⿻丨口": false,
	} {
		if lm.IsDescription(text) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestWordsOfFoldsCaseAndEndsAtAnythingElse(t *testing.T) {
	text := newCounting(" ,Aab")
	words := lm.WordsOf(text)
	if got := words.Alphabet().Letters(); !slices.Equal(got, []string{"", "a", "b"}) {
		t.Fatalf("the letters are %q", got)
	}
	for _, prefix := range []string{"", "a", "ab"} {
		inText := func(letter string) float64 { return probability(text, " "+prefix, letter) }
		for letter, want := range map[string]float64{"a": inText("a") + inText("A"), "": inText("") + inText(" ") + inText(",")} {
			if got := probability(words, prefix, letter); math.Abs(got-want) > 1e-6 {
				t.Errorf("%q after %q has %v, want %v", letter, prefix, got, want)
			}
		}
	}
}
