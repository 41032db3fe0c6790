package phonotactics

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wugsmith/wugsmith/corpus"
)

const maxNesting = 20

// A definition is a class or a part. It is read when first used, so the order in the file does not matter.
type definition struct {
	source  *value
	isClass bool
	reading bool
	choice  *choice
	members []symbol // of a class
}

func isName(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// nameLength measures the name at the start of a word: a capital and all up to the next, so that CV is two names.
func nameLength(word string) int {
	_, size := utf8.DecodeRuneInString(word)
	if next := strings.IndexFunc(word[size:], unicode.IsUpper); next >= 0 {
		return size + next
	}
	return len(word)
}

// define reads the classes, which declare the phonemes, and the parts.
func (r *reader) define(classes, parts *value) {
	if len(r.table(classes)) == 0 {
		r.fail(1, "the file has no phonemes", `under [phonemes], write classes such as C = "t k n" and V = "a i u"`)
	}
	sources := slices.Concat(r.table(classes), r.table(parts))
	for i, v := range sources {
		name, isClass := v.key.string, i < len(r.table(classes))
		switch {
		case !isName(name) || tokenLength(name, notation) < len(name):
			r.fail(v.key.line, fmt.Sprintf("%q cannot name a class or a part", name), "use one word that starts with a capital, such as Onset")
		case r.named[name] != nil:
			r.fail(v.key.line, fmt.Sprintf("%q names both a class and a part", name), "rename one")
		}
		r.named[name] = &definition{source: v, isClass: isClass}
		for s := r.scan(notation, r.list(v)...); isClass && s.peek() != ""; {
			if isWord, word := s.atWord(), s.next(); isWord && !isName(word.string) {
				r.declare(word)
			}
		}
	}
	for _, v := range sources {
		r.lookUp(v.key)
	}
}

func (r *reader) declare(phoneme text) {
	r.checkLetters(phoneme)
	if r.phonemes.of(phoneme.string) >= firstPhoneme+maxPhonemes {
		r.fail(phoneme.line, fmt.Sprintf("there are more than %d phonemes", maxPhonemes), "make tone or length a phoneme of its own")
	}
}

// checkLetters refuses letters that a word would lose when it is read back.
func (r *reader) checkLetters(t text) {
	if plain := corpus.Normalize(t.string); plain != t.string {
		r.fail(t.line, fmt.Sprintf("%q cannot be part of a word, since words are read in plain lower case", t.string),
			fmt.Sprintf("write %q, or another letter", plain))
	} else if strings.ContainsFunc(plain, unicode.IsControl) {
		r.fail(t.line, fmt.Sprintf("%q holds a control character", t.string), "remove it")
	}
}

// lookUp returns a class or a part. After a mistake it returns a harmless one.
func (r *reader) lookUp(name text) *definition {
	d := r.named[name.string]
	switch {
	case r.err != nil:
	case d == nil:
		r.fail(name.line, fmt.Sprintf("there is no class or part %q", name.string), suggest(name.string, slices.Sorted(maps.Keys(r.named)),
			"define it under [phonemes] or [parts], and keep a space between a class and a phoneme"))
	case d.reading:
		r.fail(name.line, fmt.Sprintf("%q holds itself, so it would grow for ever", name.string),
			`write out the repeats that you want, as in "C (C) (C)"`)
	case d.choice == nil:
		d.reading = true
		if s := r.scan(notation, r.list(d.source)...); d.isClass {
			s.line = d.source.key.line
			d.choice, d.members = s.class("")
		} else {
			d.choice = s.whole(d.source.key)
		}
		d.reading = false
	}
	if r.err != nil {
		return &definition{isClass: true, choice: &choice{}, members: []symbol{firstPhoneme}}
	}
	return d
}

// term reads one phoneme, class or part. A word may run several together: the longest phoneme that fits comes first.
func (s *scanner) term() *definition {
	if !s.atWord() {
		s.misplaced(s.next())
		return s.lookUp(text{})
	}
	word := s.tokens[0]
	n := len(word.string)
	if !isName(word.string) {
		for n = min(n, longestPhoneme); n > 0 && s.phonemes.numbers[word.string[:n]] < firstPhoneme; {
			n--
		}
	} else if s.named[word.string] == nil && s.named[word.string[:nameLength(word.string)]] != nil {
		n = nameLength(word.string)
	}
	if n == 0 {
		s.fail(word.line, fmt.Sprintf("%q is not a phoneme", word.string), "add it to a class under [phonemes]"+s.lookAlike(word.string))
		return s.lookUp(text{})
	}
	if word = s.split(n); isName(word.string) {
		return s.lookUp(word)
	}
	x := s.phonemes.numbers[word.string]
	return &definition{isClass: true, choice: &choice{symbol: x}, members: []symbol{x}}
}

const longestPhoneme = 64 // bytes

// keyboardForms undoes the IPA letters that look like ordinary ones.
var keyboardForms = strings.NewReplacer("ɡ", "g", "ː", ":", "ʼ", "'", "ɑ", "a", "\u0361", "")

func (s *scanner) lookAlike(word string) string {
	for _, phoneme := range s.phonemes.values[firstPhoneme:] {
		if keyboardForms.Replace(phoneme) == keyboardForms.Replace(word) {
			return fmt.Sprintf(", or write %q (%+q), which only looks like it", phoneme, phoneme)
		}
	}
	return ""
}

// classTerm reads a term that stands for one phoneme.
func (s *scanner) classTerm() *definition {
	d := s.term()
	if !d.isClass {
		s.fail(s.line, fmt.Sprintf("%q is a part, and only a phoneme or a class can stand here", d.source.key.string),
			"make a class of its phonemes, or list them in braces")
		return s.lookUp(text{})
	}
	return d
}

// class reads weighted phonemes and classes, up to a closing bracket.
func (s *scanner) class(bracket string) (*choice, []symbol) {
	var members []symbol
	c := s.choose(bracket, func() []*choice {
		d := s.classTerm()
		members = oneOf(append(members, d.members...)...).members
		return []*choice{d.choice}
	})
	return c, members
}

// whole reads all of a key's value as alternatives with commas between them.
func (s *scanner) whole(key text) *choice {
	s.line = key.line
	return s.choose("", func() []*choice {
		sequence := s.sequence()
		if weighed := isWeight(s.peek()); weighed && len(s.tokens) > 1 && s.tokens[1].string != "," {
			s.misplaced(s.next())
		}
		return sequence
	})
}

func (s *scanner) choose(bracket string, item func() []*choice) *choice {
	c := &choice{}
	weights := s.weighted(bracket, func() { c.alternatives = append(c.alternatives, alternative{sequence: item()}) })
	for i, weight := range weights {
		c.alternatives[i].weight = weight
	}
	return c
}

func (s *scanner) sequence() (sequence []*choice) {
	for first := true; first || !s.atEnd(",", ")"); first = false {
		switch {
		case s.take("-"):
		case s.take("."):
			sequence = append(sequence, &choice{symbol: syllableBreak})
		case s.take("{"):
			c, _ := s.class("}")
			sequence = append(sequence, c)
		case s.take("("):
			sequence = append(sequence, s.optional())
		default:
			s.checkSpacing()
			sequence = append(sequence, s.term().choice)
		}
	}
	return sequence
}

// checkSpacing refuses "CV CVC", which other tools read as two shapes and this notation as one.
func (s *scanner) checkSpacing() {
	if len(s.tokens) < 2 {
		return
	}
	a, b := s.tokens[0], s.tokens[1]
	runTogether := func(word string) bool { return s.named[word] == nil && nameLength(word) < len(word) }
	if isName(a.string) && isName(b.string) && (runTogether(a.string) || runTogether(b.string)) {
		s.fail(a.line, fmt.Sprintf("%q could be one shape or two", a.string+" "+b.string), "put a comma between shapes, or a space between all classes")
	}
}

// optional reads what follows an opening parenthesis.
func (s *scanner) optional() *choice {
	if s.depth++; s.depth > maxNesting {
		s.fail(s.line, "the parentheses nest too deep", "name the inner ones as a part")
	}
	sequence := s.sequence()
	s.depth--
	chance, _ := s.weight(0.5)
	if chance > 1 {
		s.fail(s.line, fmt.Sprintf("%g is no chance", chance), `give one from 0 to 1, as in "(C:0.3)"`)
	}
	s.close(")")
	return &choice{alternatives: []alternative{{sequence, chance}, {nil, 1 - chance}}}
}
