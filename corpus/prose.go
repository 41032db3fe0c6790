package corpus

import (
	"strings"
	"unicode"
)

// prose is the layout of running text. Its entries are runs of letters and digits, which an apostrophe or a
// single hyphen may join.
type prose struct{}

func (prose) split(entries []entry, line string) []entry {
	inWord := func(r rune) bool {
		return isLetterOrMark(r) || unicode.IsDigit(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune("'’-", r)
	}
	for run := range strings.FieldsFuncSeq(strings.ReplaceAll(line, "--", " "), func(r rune) bool { return !inWord(r) }) {
		entries = append(entries, entry{word: strings.Trim(run, "'’-")})
	}
	return entries
}

func (prose) check(bool) error { return nil }

func (prose) String() string {
	return "prose, so its distinct words are the list (--text learns it as it runs)"
}
