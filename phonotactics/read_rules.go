package phonotactics

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// pattern reads elements up to one of the signs that end a pattern.
func (s *scanner) pattern() (p pattern) {
	for !s.atEnd("_", "|", ",") {
		var e element
		switch {
		case s.take("..."):
			e = s.allBut(oneOf(wordStart, wordEnd))
			e.optional, e.repeats = true, true
		case s.take("("):
			e = s.element()
			e.optional = true
			s.close(")")
		case len(p) > 0 && !p[len(p)-1].optional && s.take("="):
			e.echo = true
		default:
			if e = s.element(); s.take("*") {
				e.optional, e.repeats = true, true
			}
		}
		p = append(p, e)
	}
	return p
}

func (s *scanner) element() element {
	negated := s.take("!")
	var members []symbol
	if s.take("{") {
		for members = s.members(); s.peek() != "" && s.peek() != "}"; {
			s.take(",")
			members = append(members, s.members()...)
		}
		s.close("}")
	} else {
		members = s.members()
	}
	if negated && s.inTarget {
		members = append(members, wordStart, wordEnd)
	}
	if negated {
		return s.allBut(oneOf(members...))
	}
	return oneOf(members...)
}

func (s *scanner) members() []symbol {
	switch {
	case s.take("#"):
		return []symbol{wordStart, wordEnd}
	case s.take("."):
		if s.inTarget {
			return []symbol{syllableBreak}
		}
		return []symbol{syllableBreak, wordStart, wordEnd}
	}
	return s.classTerm().members
}

// allBut matches every other phoneme and word edge.
func (s *scanner) allBut(e element) element {
	var others []symbol
	for x := wordStart; int(x) < min(len(s.phonemes.values), int(firstPhoneme+maxPhonemes)); x++ {
		if x != syllableBreak && !e.set.has(x) {
			others = append(others, x)
		}
	}
	return oneOf(others...)
}

// expand is [pattern.expand] within the limits. Each result comes with extra elements of context.
func (r *reader) expand(source text, p pattern, extra int, chosen func(place int) bool) []pattern {
	all := p.expand(chosen)
	if r.places += len(all) * (len(p) + extra + 1); all == nil || r.places > maxPlaces {
		r.fail(source.line, fmt.Sprintf("with %q the rules have too many cases", source.string), "use smaller classes, or move some to the context")
		return nil
	}
	return all
}

// bans reads sequences with commas between them. Rare ones, whose usual factor is above 0, may state their own.
func (r *reader) bans(source text, usual float64) (bans []ban) {
	s := r.scan(notation, source)
	for more := true; more; more = s.take(",") && s.peek() != "" {
		s.taken = s.taken[:0]
		p := s.pattern()
		if p.matchesNothing() {
			r.fail(source.line, fmt.Sprintf("%q would match every word", source.string), "name a phoneme or a class that must be there")
		}
		own := text{tighten.Replace(strings.Join(s.taken, " ")), s.line}
		factor := usual
		if usual > 0 {
			if factor, _ = s.weight(usual); factor > 1 {
				r.fail(s.line, fmt.Sprintf("a factor of %g makes nothing rarer", factor), `give one from 0 to 1, as in "n r:0.02"`)
			}
		}
		for _, settled := range r.expand(own, p, 0, func(int) bool { return false }) {
			bans = append(bans, ban{own, settled, factor})
		}
	}
	s.close("")
	return bans
}

var tighten = strings.NewReplacer("{ ", "{", " }", "}", "( ", "(", " )", ")", "! { ", "!{", "! ", "!", " *", "*")

// A template is an outcome before its lists are paired with the target. Each slot holds one piece or a list of them.
type template struct {
	slots  [][]string
	weight float64
}

// An outcomeReader reads a rule's right-hand side, given its target, which it may narrow to what can be rewritten.
// It returns the templates, and the way to share a template's pieces among the target's symbols.
type outcomeReader func(source text, target pattern) ([]template, func(pieces []string) []string)

var arrows = strings.NewReplacer("→", ">", " -> ", " > ")

// rules reads "target > outcomes / left _ right | left _ right", which stands for one rule or many.
func (r *reader) rules(source text, readOutcomes outcomeReader) (rules []rule) {
	before, after, ok := strings.Cut(arrows.Replace(source.string), ">")
	if !ok {
		r.fail(source.line, fmt.Sprintf("%q has no arrow", source.string), `write a rule as "n > m / _ p"`)
	}
	after, contexts, _ := strings.Cut(after, "/")
	if strings.ContainsAny(after, "_>") {
		r.fail(source.line, fmt.Sprintf("%q is not one rule", source.string), `write each as a text of its own, with "/" before its context`)
	}
	target := r.target(text{before, source.line})
	templates, share := readOutcomes(text{after, source.line}, target)
	paired := make([][]int, len(templates))
	for i, t := range templates {
		paired[i] = r.pairLists(source, t, target)
	}
	for _, base := range r.contexts(text{contexts, source.line}) {
		if base.source = source; len(target) == 0 && base.right.matchesNothing() {
			base.right = pattern{r.scan(notation).allBut(element{})} // an insertion needs a symbol to go before
		}
		for _, base.target = range r.expand(source, target, len(base.left)+len(base.right), func(place int) bool {
			return slices.ContainsFunc(paired, func(places []int) bool { return slices.Contains(places, place) })
		}) {
			if r.err != nil {
				return nil
			}
			base.outcomes = nil
			for i, t := range templates {
				var pieces []string
				for slot, list := range t.slots {
					if place := paired[i][slot]; place >= 0 {
						list = list[slices.Index(target[place].members, base.target[place].members[0]):]
					}
					pieces = append(pieces, list[0])
				}
				base.outcomes = append(base.outcomes, outcome{share(pieces), t.weight})
			}
			rules = append(rules, base)
		}
	}
	return rules
}

func (r *reader) target(source text) pattern {
	s := r.scan(notation, source)
	if s.inTarget = true; s.take("-") {
		s.close("")
		return nil
	}
	target := s.pattern()
	if s.close(""); len(target) == 0 || slices.ContainsFunc(target, func(e element) bool { return e.optional }) {
		r.fail(source.line, "a rule needs a target of fixed length", `move what is optional to the context; the target "-" inserts`)
	}
	return target
}

// contexts returns a rule with only its contexts set, for each of the alternatives.
func (r *reader) contexts(source text) (rules []rule) {
	s := r.scan(notation, source)
	if s.peek() == "" {
		return []rule{{}}
	}
	for more := true; more; more = s.take("|") {
		left := s.pattern()
		if !s.take("_") {
			r.fail(source.line, "a context lacks the target's place", `mark it with "_", as in "V _ V"`)
		}
		right := s.pattern()
		if slices.ContainsFunc(slices.Concat(left, right), func(e element) bool { return e.echo }) {
			r.fail(source.line, `"=" cannot stand in a context`, "make the pair the rule's target")
		}
		if left.matchesNothing() {
			left = nil
		}
		rules = append(rules, rule{left: left, right: right})
	}
	s.close("")
	return rules
}

// pairLists returns, for each slot that is a list, the place of the target that picks from it, and -1 for the others.
// That is the first free place with the very same members or, failing that, with as many.
func (r *reader) pairLists(source text, t template, target pattern) []int {
	places := slices.Repeat([]int{-1}, len(t.slots))
	for slot, list := range t.slots {
		if len(list) == 1 {
			continue
		}
		same := func(e element) bool { return string(e.members) == strings.Join(list, "") }
		sized := func(e element) bool { return len(e.members) == len(list) }
		for _, tryTaken := range []bool{false, true} {
			for _, fits := range []func(element) bool{same, sized} {
				for place, e := range target {
					if places[slot] < 0 && fits(e) && (tryTaken || !slices.Contains(places, place)) {
						places[slot] = place
					}
				}
			}
		}
		if places[slot] < 0 {
			r.fail(source.line, fmt.Sprintf("%q has a list of %d after the arrow, and none of that length before it", source.string, len(list)),
				"give each member of the target its own outcome, in the same order")
		}
	}
	return places
}

// templates reads weighted outcomes, each a run of slots.
func (s *scanner) templates(slot func() []string) (templates []template) {
	weights := s.weighted("", func() {
		var t template
		for first := true; first || !s.atEnd(","); first = false {
			t.slots = append(t.slots, slot())
		}
		templates = append(templates, t)
	})
	for i, weight := range weights {
		templates[i].weight = weight
	}
	return templates
}

// list reads one item or, in braces, several. An item gives one or more pieces, and "-" an empty one.
func (s *scanner) list(item func() []string) (pieces []string) {
	braced := s.take("{")
	for first := true; first || braced && s.peek() != "" && s.peek() != "}"; first = false {
		if !first {
			s.take(",")
		}
		if s.take("-") {
			pieces = append(pieces, "")
		} else {
			pieces = append(pieces, item()...)
		}
	}
	if braced {
		s.close("}")
	}
	return pieces
}

// soundOutcomes is the [outcomeReader] of a sound change. Pieces go to the target's symbols one each, and the last
// takes what is left, so a syllable break inside the target stays in its place.
func (r *reader) soundOutcomes(source text, target pattern) ([]template, func([]string) []string) {
	for i, e := range target {
		target[i] = e.narrowed(func(x symbol) bool { return x >= firstPhoneme })
		if !e.echo && len(target[i].members) == 0 {
			r.fail(source.line, "a sound change cannot rewrite a boundary", `move it to the context; the target "-" inserts`)
		}
	}
	s := r.scan(notation, source)
	templates := s.templates(func() []string {
		return s.list(func() []string { return strings.Split(string(s.classTerm().members), "") })
	})
	return templates, func(pieces []string) []string {
		last := max(len(target)-1, 0)
		pieces = reach(pieces, int32(last))
		return append(pieces[:last:last], strings.Join(pieces[last:], ""))
	}
}

// letterOutcomes is the [outcomeReader] of a spelling. The target's first symbol takes all the letters.
func (r *reader) letterOutcomes(source text, target pattern) ([]template, func([]string) []string) {
	if len(target) == 0 {
		r.fail(source.line, "a spelling cannot insert letters on their own", `add them to a neighbour, which may be "#" or "."`)
	}
	if len(target) > 1 && slices.ContainsFunc(target, func(e element) bool { return e.set.has(syllableBreak) }) {
		r.fail(source.line, `"." can be a target only on its own`, "move it to the context")
	}
	s := r.scan(lettered, source)
	templates := s.templates(func() []string {
		return s.list(func() []string {
			word := s.next()
			if strings.Contains(lettered, word.string) || isWeight(word.string) {
				s.misplaced(word)
			}
			r.checkLetters(word)
			return []string{word.string}
		})
	})
	return templates, func(pieces []string) []string {
		return reach([]string{norm.NFC.String(strings.Join(pieces, ""))}, int32(len(target)-1))
	}
}

func (e element) narrowed(keep func(symbol) bool) element {
	narrow := oneOf(slices.DeleteFunc(slices.Clone(e.members), func(x symbol) bool { return !keep(x) })...)
	narrow.echo = e.echo
	return narrow
}
