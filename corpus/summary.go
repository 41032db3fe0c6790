package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A source records how one file was read.
type source struct {
	name, layout   string
	weighting      string // log or linear; empty when no counts were used
	symbols        bool
	skipped        []string
	words, repeats int
	dropped        []*dropped
}

// dropped counts the entries left out for one reason.
type dropped struct {
	reason   string
	count    int
	examples []string
}

const (
	maxExamples = 3
	maxReasons  = 6
	maxSpelled  = 80 // the largest alphabet that a summary spells out
)

func (s *source) drop(reason, word string) {
	i := slices.IndexFunc(s.dropped, func(d *dropped) bool { return d.reason == reason })
	if i < 0 {
		i, s.dropped = len(s.dropped), append(s.dropped, &dropped{reason: reason})
	}
	if d := s.dropped[i]; len(d.examples) < maxExamples {
		d.examples = append(d.examples, word)
	}
	s.dropped[i].count++
}

// Summary says what was read, in a few lines with no final line end: the words and their letters, then for each
// file its layout and whatever was skipped, merged or dropped.
func (l *List) Summary() string {
	var text strings.Builder
	if l.Text != "" {
		return fmt.Sprintf("Read %s of running text, with %s", plural(utf8.RuneCountInString(l.Text), "character"), plural(len(l.Words), "different word"))
	}
	fmt.Fprintf(&text, "Read %s", plural(len(l.Words), "word"))
	if len(l.sources) > 1 {
		fmt.Fprintf(&text, " from %d files", len(l.sources))
	} else if len(l.sources) == 1 && l.sources[0].name != "" {
		fmt.Fprintf(&text, " from %s", l.sources[0].name)
	}
	text.WriteString(l.describeLetters())
	for _, s := range l.sources {
		indent := "\n  "
		if len(l.sources) > 1 {
			fmt.Fprintf(&text, "\n  %s: %s", s.name, plural(s.words, "word"))
			indent += "  "
		}
		if s.layout != "" {
			fmt.Fprintf(&text, "%sLayout: %s", indent, s.layout)
		}
		if len(s.skipped) > 0 {
			fmt.Fprintf(&text, "%sSkipped as title or header: %s", indent, quoteSome(s.skipped))
		}
		if s.weighting != "" {
			fmt.Fprintf(&text, "%sCounts weigh the words (--weights %s)", indent, s.weighting)
		}
		if s.repeats > 0 {
			fmt.Fprintf(&text, "%sMerged %s", indent, plural(s.repeats, "duplicate"))
		}
		text.WriteString(s.describeDropped(indent + "Dropped "))
	}
	return text.String()
}

func (l *List) describeLetters() string {
	alphabet, err := l.Alphabet()
	if err != nil {
		return "" // training says why
	}
	letters, between := alphabet.Letters()[1:], ""
	if alphabet.Spaced() {
		between = " "
	}
	text := ", in " + plural(len(letters), alphabet.Unit.String())
	switch {
	case alphabet.Composes():
		return text + ", with characters taken apart"
	case len(letters) <= maxSpelled:
		return fmt.Sprintf("%s: %q", text, strings.Join(letters, between))
	}
	return text
}

// describeDropped puts lead before each reason for which entries were dropped, the commonest first.
func (s *source) describeDropped(lead string) string {
	reasons := slices.SortedStableFunc(slices.Values(s.dropped), func(a, b *dropped) int { return cmp.Compare(b.count, a.count) })
	if len(reasons) > maxReasons {
		other := &dropped{reason: "for other reasons"}
		for _, d := range reasons[maxReasons-1:] {
			other.count += d.count
			other.examples = append(other.examples, d.examples[0])
		}
		reasons = append(reasons[:maxReasons-1], other)
	}
	var text strings.Builder
	for _, d := range reasons {
		fmt.Fprintf(&text, "%s%s %s (%s)", lead, commas(d.count), d.reason, quoteSome(d.examples))
	}
	return text.String()
}

func quoteSome(texts []string) string {
	var quoted []string
	for _, text := range texts[:min(len(texts), maxExamples)] {
		quoted = append(quoted, quote(text))
	}
	return strings.Join(quoted, ", ")
}

// quote shows users' text short and with its control characters escaped.
func quote(text string) string {
	const longest = 30
	if letters := []rune(text); len(letters) > longest {
		text = string(letters[:longest]) + "…"
	}
	return strconv.Quote(text)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return commas(n) + " " + noun
}

func commas(n int) string { return message.NewPrinter(language.English).Sprint(n) }
