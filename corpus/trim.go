package corpus

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A trimmer takes off what surrounds an entry: quotes, brackets, a note such as "(n)", and the marks with which lists annotate words.
type trimmer struct{ marks string }

// trimmerFor leaves out the marks that a list also uses inside words, as X-SAMPA does its colon.
func trimmerFor(head []string) trimmer {
	const marks = "+=^#~<&:*%!?†‡"
	inside := map[rune]int{}
	for _, line := range head {
		var before, mark rune
		for _, after := range line {
			if unicode.IsLetter(before) && !unicode.IsLetter(mark) && unicode.IsLetter(after) {
				inside[mark]++
			}
			before, mark = mark, after
		}
	}
	return trimmer{strings.Map(func(mark rune) rune {
		if inside[mark] > 1+len(head)/50 {
			return -1
		}
		return mark
	}, marks)}
}

// wrappers maps what opens an entry to what closes it.
var wrappers = map[rune]string{'\'': "'", '‘': "’", '`': "`", '(': ")", '/': "/", '*': "*", '_': "_"}

func (t trimmer) trim(entry string) string {
	entry = strings.TrimSpace(entry)
	if isBareWord(entry) {
		return entry
	}
	entry = strings.Trim(entry, "\"“”„«»[] ")
	if word, _, noted := strings.Cut(entry, " ("); noted && strings.HasSuffix(entry, ")") {
		entry = word
	}
	for {
		open, size := utf8.DecodeRuneInString(entry)
		closer, wraps := wrappers[open]
		if !wraps || len(entry) <= size+len(closer) || !strings.HasSuffix(entry, closer) {
			break
		}
		entry = entry[size : len(entry)-len(closer)]
	}
	// One letter and a mark is a name: c#, a+.
	if word := strings.TrimRight(entry, t.marks); len(word) > 1 {
		return word
	}
	return entry
}

// withoutBullet takes "- ", "• " or "12. " off the start of a line.
func withoutBullet(line string) string {
	first, rest, ok := strings.Cut(line, " ")
	if !ok {
		return line
	}
	switch afterDigits := strings.TrimLeft(first, "0123456789"); afterDigits {
	case ".", ")":
		return rest
	case "-", "*", "•", "–", "·":
		if afterDigits == first {
			return rest
		}
	}
	return line
}
