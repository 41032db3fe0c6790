package ipsum

import (
	"regexp"
	"strings"
	"testing"
)

// language spells the numbers in its letters, and has no word of one letter.
func language(letters string) Language {
	digits := []rune(letters)
	return Language{Letters: letters, TypicalLength: 8, Longest: 12, Words: func(length, n int) (words []string, _ error) {
		for i := 0; i < max(n, 1) && length > 1; i++ {
			var word []rune
			for rest := i; len(word) < length; rest /= len(digits) {
				word = append(word, digits[rest%len(digits)])
			}
			words = append(words, string(word))
		}
		return words, nil
	}}
}

func TestImitate(t *testing.T) {
	for _, c := range []struct{ letters, template, want string }{
		{"abc", "The cat, THE dog...\r\n 42 McCoy!", "Aaa baa, AAA caa...\r\n 42 AaAaa!"},
		{"abc", "I am OK", "Aa ba CA"},
		{"abc", "cafe\u0301 café incomprehensibilities", "aaaa aaaa aaaaaaaaaaaa"},
		{"iı", "Hello", "İiiii"},
		{"abc", "1, 2", "1, 2"},
	} {
		if got, err := language(c.letters).Imitate(c.template); got != c.want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", c.template, got, err, c.want)
		}
	}
}

func compose(t *testing.T, letters string, extent Extent) string {
	text, err := language(letters).Compose(extent, uint64(extent.Words))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestComposeKeepsToItsExtent(t *testing.T) {
	const letters = "abcdefghij"
	prose := regexp.MustCompile(`^([A-Z][a-z]+(,? [a-z]+)*[.?]( |\n\n|$))+$`)
	for n := 1; n < 60; n++ {
		words, sentences := compose(t, letters, Extent{Words: n}), compose(t, letters, Extent{Sentences: n})
		paragraphs := compose(t, letters, Extent{Paragraphs: n})
		if len(strings.Fields(words)) != n || strings.Count(paragraphs, "\n\n") != n-1 ||
			strings.Count(sentences, ".")+strings.Count(sentences, "?") != n {
			t.Fatalf("%d is not the extent of each of\n%q\n%q\n%q", n, words, sentences, paragraphs)
		}
		if !prose.MatchString(words) || !prose.MatchString(paragraphs) {
			t.Fatalf("not prose:\n%q\n%q", words, paragraphs)
		}
	}
}

func TestPunctuationFollowsTheScript(t *testing.T) {
	for letters, only := range map[string]string{
		"あいうえおか": `^[\p{Hiragana}、。？]+$`,
		"ابتثجح": `^[\p{Arabic} ،.؟]+$`,
		"कखगघचछ": `^[\p{Devanagari} ,।?]+$`,
	} {
		if text := compose(t, letters, Extent{Words: 200}); !regexp.MustCompile(only).MatchString(text) {
			t.Errorf("got %s", text)
		}
	}
}
