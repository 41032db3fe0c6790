package corpus

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/wugsmith/wugsmith/lm"
)

// MaxText is the longest running text, in bytes.
const MaxText = 1 << 30

var errTextTooLong = fmt.Errorf("more than %d MiB of text, the limit: use a part of it", MaxText>>20)

// CleanText gives running text one spelling: composed accents (NFC), plain apostrophes, hyphens and spaces, and no
// invisible formatting. Case, line ends and indents stay.
func CleanText(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r == '\n' || ' ' <= r && r <= '~' {
			return r
		}
		if r = plainForm(r); unicode.IsControl(r) {
			return -1
		}
		return r
	}, text))
}

// LoadProse returns files as one cleaned text, with a blank line between them.
// It drops the spaces that end a line and a terminal's colour codes, and of a Project Gutenberg file takes only the book.
func LoadProse(ctx context.Context, paths []string, opts Options) (string, error) {
	var texts []string
	size := 0
	for _, path := range paths {
		text, err := LoadText(ctx, path, opts)
		if err != nil {
			return "", err
		}
		if text = strings.TrimSpace(trimLines(CleanText(withoutColours(bookIn(text))))); text == "" {
			return "", fileError(path, errors.New("no text in it: give a plain text file"))
		}
		if size += len(text); size > MaxText {
			return "", errTextTooLong
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, lm.Paragraph), nil
}

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

func withoutColours(text string) string {
	if !strings.Contains(text, "\x1b") { // spares a copy
		return text
	}
	return colourCode.ReplaceAllString(text, "")
}

func trimLines(text string) string {
	var trimmed strings.Builder
	trimmed.Grow(len(text) + 1)
	for line := range strings.Lines(text) {
		trimmed.WriteString(strings.TrimRight(line, " \n"))
		trimmed.WriteByte('\n')
	}
	return trimmed.String()
}

// bookIn leaves out Project Gutenberg's header and licence.
func bookIn(text string) string {
	_, book, wrapped := strings.Cut(text[:min(len(text), blockSize)], "*** START OF TH")
	if !wrapped {
		return text
	}
	_, book, _ = strings.Cut(text[min(len(text), blockSize)-len(book):], "\n")
	for _, end := range []string{"\n*** END OF TH", "\nEnd of the Project Gutenberg", "\nEnd of Project Gutenberg"} {
		book, _, _ = strings.Cut(book, end)
	}
	return book
}

// NewText makes a list of running text, which [CleanText] has seen, and of the distinct words in it.
func NewText(ctx context.Context, text string) (*List, error) {
	var t tally
	for word := range WordsIn(text) {
		if t.entries%(1<<16) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if len(word) <= MaxWordLength*utf8.UTFMax {
			if err := t.add(word, 0); err != nil {
				return nil, err
			}
		}
	}
	if !strings.ContainsFunc(text, lm.InWord) {
		return nil, errors.New("the text has no letters: give a plain text file")
	}
	words, _ := t.sorted()
	return &List{Words: words, Text: text}, nil
}

// WordsIn yields the runs of letters in a text, normalised.
func WordsIn(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !lm.InWord(r) }) {
			if !yield(Normalize(run)) {
				return
			}
		}
	}
}
