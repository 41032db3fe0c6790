package phonotactics

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// toy returns a rule file with the given shapes, for words of one syllable.
func toy(shapes, rest string) string {
	return fmt.Sprintf(`version = 1
[phonemes]
C = "p:1 t:1 k:1"
V = "a:3 i:1"
Other = "b d g n m s h e"
[syllables]
shapes = %q
counts = 1
%s`, shapes, rest)
}

func checkWords(t *testing.T, file string, want map[string]float64) {
	t.Helper()
	got := distribution(t, compile(t, file))
	same := len(got) == len(want)
	for word, p := range want {
		same = same && math.Abs(got[word]-p) < 1e-5*p
	}
	if !same {
		t.Errorf("%s\ngot  %v\nwant %v", file, got, want)
	}
}

func TestProbabilities(t *testing.T) {
	fall := math.Log(3) / (math.Log(3) + math.Log(1.5))
	for name, c := range map[string]struct {
		shapes, rest string
		want         map[string]float64
	}{
		"weights":         {"p V (n:0.2)", "", map[string]float64{"pa": .6, "pi": .2, "pan": .15, "pin": .05}},
		"fall-off":        {"a, i", "", map[string]float64{"a": fall, "i": 1 - fall}},
		"sum over parses": {"a (n) (n)", "", map[string]float64{"a": .25, "an": .5, "ann": .25}},
		"no empty word":   {"(a) (i)", "", map[string]float64{"a": 1. / 3, "i": 1. / 3, "ai": 1. / 3}},
		"forbidden":       {"{p:1 t} V", "[rules]\nforbid = 't a'", map[string]float64{"pa": .6, "pi": .2, "ti": .2}},
		"rare":            {"V", "[rules]\nrare = 'a:0.5'", map[string]float64{"a": .6, "i": .4}},
		"optional change": {"a", "[rules]\nchanges = 'a > e:3, a'", map[string]float64{"e": .75, "a": .25}},
		"forbid sees the changes": {
			"V", "[rules]\nchanges = 'i > e'\nforbid = 'e'", map[string]float64{"a": 1},
		},
		"spelled alike": {
			"C a", "[spelling.x]\nrules = ['t > th:1, c:1', 'k > c']", map[string]float64{"pa": 1. / 3, "tha": 1. / 6, "ca": .5},
		},
		"accents compose": {
			"V (h)", "[spelling.x]\nrules = \"h > \\u0301\"", map[string]float64{"a": .375, "á": .375, "i": .125, "í": .125},
		},
	} {
		t.Run(name, func(t *testing.T) { checkWords(t, toy(c.shapes, c.rest), c.want) })
	}
}

func TestSyllablePlaces(t *testing.T) {
	file := strings.Replace(toy("m a", "first = 'a'\nlast = 's'\nonly = 'e'"), "counts = 1", `counts = "1:1, 2:2, 4:5"`, 1)
	checkWords(t, file, map[string]float64{"e": .125, "as": .25, "amamas": .625})
}

func TestRewriting(t *testing.T) {
	const change, spelling = "[rules]\nchanges = [%s]", "[spelling.x]\nrules = [%s]"
	for _, c := range []struct{ kind, word, rules, want string }{
		{change, "a n . p a", `"n > m / _ p"`, "ampa"},
		{change, "p a . t a k", `"C → {b d g} / V _ V"`, "padak"},
		{change, "p a t a k", `"C -> {b d g} / # _ | _ #"`, "batag"},
		{change, "a t . k a . t a", `"C > h / _ ."`, "ahkata"},
		{change, "a t . k a", `"C > h / . _"`, "atha"},
		{change, "s t a", `"- > e / # _ s C"`, "esta"},
		{change, "a t . k a", `"∅ > e / C _ C"`, "ateka"},
		{change, "a t . k a t", `"- > e / t _"`, "atekate"},
		{change, "a", `"- > h / _ #"`, "ah"},
		{change, "h a h", `"h > -"`, "a"},
		{change, "p a n", `"C V > V C"`, "apn"},
		{change, "a t . t a k . p a", `"C = > C"`, "atakpa"},
		{change, "a a a a", `"a > e / a _"`, "aeee"},
		{change, "a a a", `"a a > e"`, "ea"},
		{change, "a a", `"a > a a"`, "aaaa"},
		{change, "a p i t a k a", `"a > e / i ... _"`, "apiteke"},
		{change, "a p t i a n i", `"a > e / _ C* i"`, "eptiani"},
		{change, "a t a t i t", `"t > d / _ !i"`, "adatid"},
		{change, "a t", `"!V > s"`, "as"},
		{change, "a p", `"p > t", "t > k"`, "ak"},
		{change, "a n . p a", `"n p > m b", "b > d / . _"`, "amda"},
		{spelling, "a p t", `"p > t", "t > k"`, "atk"},
		{spelling, "k i k a", `"k > qu / _ i", "k > c"`, "quica"},
		{spelling, "a k . s a", `"k s > x"`, "axa"},
		{spelling, "t i p a", `"C V > {б т к}{а и}"`, "тиба"},
		{spelling, "a . a", `". > '"`, "a'a"},
		{spelling, "a t", `"# > e / C _"`, "ate"},
	} {
		checkWords(t, toy(c.word, fmt.Sprintf(c.kind, c.rules)), map[string]float64{c.want: 1})
	}
}

// TestAgreesWithRewritingStrings sets random rules against the same rules applied to each word in turn.
func TestAgreesWithRewritingStrings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	pick := func(items ...string) string { return items[random.IntN(len(items))] }
	asRegexp := strings.NewReplacer(" ", "", "...", "[^#]*", "!V", "[^ai]", "C", "[ptk]", "V", "[ai]", ")", ")?")
	context := func() string { return pick("", "#", "C", "V", "a C*", "i ...", "t (V) p", "!V", "... k", "C V") }
	base := strings.Replace(toy("C V:2, V (C):1", "%s"), "counts = 1", `counts = "1:1, 2:1"`, 1)
	unruled := distribution(t, compile(t, fmt.Sprintf(base, "")))
	for range 150 {
		var changes []string
		words := unruled
		for range 3 {
			target, outcome, left, right := pick("C", "V", "a", "t"), pick("p", "i", "k a", "-"), context(), context()
			changes = append(changes, fmt.Sprintf("'%s > %s / %s _ %s'", target, outcome, left, right))
			behind, ahead := regexp.MustCompile(asRegexp.Replace(left)+"$"), regexp.MustCompile("^"+asRegexp.Replace(target+right))
			changed := map[string]float64{}
			for word, p := range words {
				var result strings.Builder
				for i, letter := range word {
					if behind.MatchString("#"+word[:i]) && ahead.MatchString(word[i:]+"#") {
						result.WriteString(strings.Trim(strings.ReplaceAll(outcome, " ", ""), "-"))
					} else {
						result.WriteRune(letter)
					}
				}
				changed[result.String()] += p
			}
			words = changed
		}
		forbidden := pick("a ... i", "C C", "# k V", "t V* #")
		banned, want, total := regexp.MustCompile(asRegexp.Replace(forbidden)), map[string]float64{}, 0.0
		for word, p := range words {
			if word != "" && !banned.MatchString("#"+word+"#") {
				want[word], total = p, total+p
			}
		}
		for word := range want {
			want[word] /= total
		}
		if total > 0 {
			checkWords(t, fmt.Sprintf(base, fmt.Sprintf("[rules]\nchanges = [%s]\nforbid = %q", strings.Join(changes, ","), forbidden)), want)
		}
	}
}

func TestMoreParsesThanAStateHolds(t *testing.T) {
	const n = storedParses + 16
	var shapes []string
	for i := range n {
		shapes = append(shapes, "a a"+strings.Repeat(" t", i)+" i:1")
	}
	words := distribution(t, compile(t, toy(strings.Join(shapes, ","), "")))
	if len(words) != n {
		t.Errorf("got %d words, want %d", len(words), n)
	}
	for word, p := range words {
		if math.Abs(p*n-1) > 1e-4 {
			t.Errorf("p(%s) = %g, want 1/%d", word, p, n)
		}
	}
}

func TestRespellTakesTheBestParse(t *testing.T) {
	m := compile(t, toy("{k:1 s:2} a:1, {k:2 s:1} i:1", "[spelling.x]\nrules = '{k s} > c'"))
	for word, want := range map[string]string{"ca": "sa", "ci": "ki"} {
		if got := respell(t, m, word, IPA); got != want {
			t.Errorf("%s is %s, want %s", word, got, want)
		}
	}
	if _, err := m.Respell("ca", "runes"); !errors.Is(err, ErrNoSpelling) {
		t.Errorf("an unknown spelling gave %v", err)
	}
	if _, err := m.Respell("ac", IPA); !errors.As(err, new(*IllegalError)) {
		t.Errorf("an illegal word gave %v", err)
	}
}

func TestExplain(t *testing.T) {
	m := compile(t, toy("C V (n)", "[rules]\nforbid = ['p a, k i #']\nrare = 't'\n[spelling.x]\nrules = 't > th'"))
	for word, want := range map[string]string{
		"pan":  `at letter 2, "a": the sequence "p a" is forbidden (line 10)`,
		"ki":   `at its end: the sequence "k i #" is forbidden (line 10)`,
		"ta":   `at letter 2, "a": after "t" the syllables, as spelled, allow only h (line 6)`,
		"th":   `at its end: after "th" the syllables, as spelled, need more letters (line 6)`,
		"kana": `at letter 4, "a": after "kan" the syllables, as spelled, allow nothing more (line 6)`,
		"kö":   `at letter 2, "ö": the spelling "x" has no such letter (line 12)`,
		"":     `at its end: at the start the syllables, as spelled, need more letters (line 6)`,
		"tha":  "<nil>",
	} {
		if got := fmt.Sprint(m.Explain(word)); got != want {
			t.Errorf("%q:\ngot  %s\nwant %s", word, got, want)
		}
	}
}
