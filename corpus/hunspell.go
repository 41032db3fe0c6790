package corpus

import (
	"regexp"
	"strings"
)

// hunspell is the layout of a .dic file: a count, then lines of word/FLAGS with optional notes such as po:noun.
type hunspell struct{}

var (
	hunspellCount = regexp.MustCompile(`^\s*\d+\s*(#.*)?$`)
	hunspellNote  = regexp.MustCompile(` +([a-z]{2}:|#)`)
)

// detectHunspell also returns the first line after the count.
func detectHunspell(head []string) (start int, ok bool) {
	if len(head) > 0 && hunspellCount.MatchString(head[0]) {
		start = 1
	}
	lines, flagged := 0, 0
	for _, line := range head[start:] {
		if !hasContent(line) {
			continue
		}
		lines++
		if word, flags, _ := strings.Cut(line, "/"); word != "" && flags != "" && !strings.ContainsAny(word, "\t ,;:<") && flags[0] != '/' {
			flagged++
		}
	}
	if start == 1 {
		return start, flagged > lines/100
	}
	return 0, flagged > 1 && flagged > lines/3 && !strings.ContainsAny(head[0], "\t,;")
}

func (hunspell) split(entries []entry, line string) []entry {
	if !hasContent(line) || line[0] == '#' {
		return entries
	}
	line, _, _ = strings.Cut(line, "\t") // a line that starts with a tab is a comment
	if strings.Contains(line, " ") {
		line = hunspellNote.Split(line, 2)[0]
	}
	for i, c := range []byte(line) {
		if c == '/' && (i == 0 || line[i-1] != '\\') {
			line = line[:i]
			break
		}
	}
	return append(entries, entry{word: strings.ReplaceAll(line, `\/`, "/")})
}

func (hunspell) check(bool) error { return nil }

func (hunspell) String() string { return "a Hunspell dictionary, without its affixes" }
