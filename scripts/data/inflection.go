package main

import (
	"slices"
	"strings"
)

// irregularEndings pairs the ending of a plural with that of its singular.
var irregularEndings = [][2]string{
	{"men", "man"}, {"ves", "f"}, {"ves", "fe"}, {"ses", "sis"}, {"ices", "ex"}, {"ices", "ix"}, {"nges", "nx"},
	{"ae", "a"}, {"i", "us"}, {"feet", "foot"}, {"teeth", "tooth"}, {"children", "child"}, {"mice", "mouse"}, {"geese", "goose"},
}

// irregularForms is a model-written list of the inflections that no rule finds and that are not headwords too.
var irregularForms = strings.Fields(`am are is was were been has had does did done went gone ate eaten arose arisen awoke awoken
	bade bidden became began begun bitten bled blew blown bore borne bought bred brought built burnt came caught chose chosen clung
	crept dealt drank drawn dreamt drew driven dug dwelt fallen fed fled flew flown flung forgot forgotten forsook forsaken fought froze
	frozen gave given got gotten grew grown heard held hid hidden hung kept knelt knew known laid lain leapt led lent lice made meant
	men met mice mown oxen paid ran rang ridden risen rode said sang sank sat seen sent sewn shaken shone shook shorn shown shrank
	shrunk slain slept slid slung slunk smitten smote sold sought sown spent sped spoken sprang sprung spun stank stolen stood
	strode stridden striven strove struck strung stung stunk sung sunk swam swept swollen swore sworn swum swung taken taught threw
	thrown told took tore torn trod trodden wept woke woken won wore worn wove woven written wrote wrung`)

var verbPrefixes = []string{"", "be", "for", "fore", "inter", "mis", "out", "over", "par", "pre", "re", "under", "up", "with"}

// lookalikes are common headwords that the rules below would take for inflections.
var lookalikes = strings.Fields("beam begone fester his its mathematics news pester ream relent series species yes")

func (l lexicon) inflected(word string) bool {
	if slices.Contains(lookalikes, word) {
		return false
	}
	return l.isIrregular(word) || l.isPlural(word) || l.isVerbForm(word) || l.isComparison(word)
}

func (l lexicon) isIrregular(word string) bool {
	return slices.ContainsFunc(irregularEndings, func(endings [2]string) bool {
		stem, ok := strings.CutSuffix(word, endings[0])
		return ok && len(word) > 4 && l[stem+endings[1]] != 0 && !l.within(word+"s", commonSize)
	}) || slices.ContainsFunc(verbPrefixes, func(prefix string) bool {
		form, ok := strings.CutPrefix(word, prefix)
		return ok && slices.Contains(irregularForms, form) && !l.within(word+"s", basicSize)
	})
}

func (l lexicon) isPlural(word string) bool {
	return !strings.HasSuffix(word, "ss") && l.sizeOfBase(word, "s") != 0 || l.sizeOfBase(word, "es") != 0
}

// isVerbForm spares words with plurals of their own: need, building.
func (l lexicon) isVerbForm(word string) bool {
	return l.inflects(word, "ed") && !l.within(word+"s", everydaySize) || l.inflects(word, "ing") && !l.within(word+"s", basicSize)
}

func (l lexicon) isComparison(word string) bool {
	stem := strings.TrimSuffix(strings.TrimSuffix(word, "er"), "est")
	compared := l[stem+"er"] != 0 && l[stem+"est"] != 0 || strings.HasSuffix(word, "iest")
	return compared && (l.inflects(word, "er") || l.inflects(word, "est")) && !l.within(word+"s", basicSize)
}

// inflects reports whether word is a base plus the suffix. A basic word is no form of a rare one: honest, hone.
func (l lexicon) inflects(word, suffix string) bool {
	base := l.sizeOfBase(word, suffix)
	return base != 0 && (l[word] > basicSize || base <= basicSize)
}

func (l lexicon) within(word string, size int) bool { return l[word] != 0 && l[word] <= size }

// sizeOfBase returns the size of the commonest word that makes this one with the suffix, by the usual rules of
// spelling, or 0 if there is none.
func (l lexicon) sizeOfBase(word, suffix string) (size int) {
	stem, ok := strings.CutSuffix(word, suffix)
	if !ok || len(stem) < 2 {
		return 0
	}
	bases := []string{stem}
	last, shorter := stem[len(stem)-1], stem[:len(stem)-1]
	if last == 'i' && suffix != "s" {
		bases = append(bases, shorter+"y")
	}
	if hasVowel.MatchString(suffix[:1]) && hasVowel.MatchString(stem) {
		bases = append(bases, stem+"e")
		if last == shorter[len(shorter)-1] || strings.HasSuffix(stem, "ck") {
			bases = append(bases, shorter)
		}
		if last == 'y' && suffix == "ing" {
			bases = append(bases, shorter+"ie")
		}
	}
	for _, base := range bases {
		if l[base] != 0 && (size == 0 || l[base] < size) {
			size = l[base]
		}
	}
	return size
}
