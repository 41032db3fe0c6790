package phonotactics

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

func TestMistakes(t *testing.T) {
	plain := toy("C V", "")
	edited := func(old, replacement string) string { return strings.Replace(plain, old, replacement, 1) }
	rules := func(lines string) string { return toy("C V", "[rules]\n"+lines) }
	var phonemes, reaching []string
	for i := range maxPhonemes {
		phonemes = append(phonemes, fmt.Sprint("x", i))
	}
	for i := range 30 {
		reaching = append(reaching, fmt.Sprintf("x%d ... x%d", i, i+1))
	}
	exploding := strings.NewReplacer("p:1 t:1 k:1", strings.Join(phonemes[:31], " "), "counts = 1", "counts = 20")

	for _, c := range []struct {
		file string
		line int
		says string
	}{
		{"", 1, "start it with version = 1"},
		{edited("version = 1", "version = 2"), 1, "upgrade"},
		{"version = 1", 1, "no phonemes"},
		{edited("shapes", "#"), 6, "no syllable shapes"},
		{edited(`"C V"`, "“C V”"), 7, "straight quotes"},
		{edited(`"C V"`, "\"C \xe9\""), 7, "UTF-8"},
		{edited("Other", "V"), 5, "each key once"},
		{edited("[syllables]", "[sylables]"), 6, `did you mean "syllables"?`},
		{plain + "forbid = 'a'", 9, "move it under its own heading"},
		{plain + "[spelling]\nrules = ['a > b']", 10, "[spelling.roman]"},
		{edited("Other", "other"), 5, "starts with a capital"},
		{edited("a:3", "a:0,5"), 4, "unclear as a weight"},
		{edited("a:3", "a: 3"), 4, "unclear as a weight"},
		{edited("a:3", "a:30%"), 4, "unclear as a weight"},
		{edited("a:3 i:1", "a:0"), 4, "nothing to choose from"},
		{edited("a:3", "a:9999999999"), 4, "out of range"},
		{edited("a:3 i:1", "a/i"), 4, `"/" cannot stand here`},
		{edited("a:3", strings.Join(phonemes, " ")), 4, "more than 500 phonemes"},
		{edited("counts = 1", "counts = 21"), 8, "from 1 to 20"},
		{toy("C Othre", ""), 7, `did you mean "Other"?`},
		{toy("C x", ""), 7, `"x" is not a phoneme`},
		{toy("ɡ V", ""), 7, "only looks like it"},
		{toy("CV CVC", ""), 7, "one shape or two"},
		{toy("C:2 V", ""), 7, "a weight ends an alternative"},
		{toy("C (V", ""), 7, `add ")"`},
		{toy("C (V:30)", ""), 7, "from 0 to 1"},
		{toy("C V)", ""), 7, `")" cannot stand here`},
		{toy("A", "[parts]\nA = 'C (B)'\nB = '''\nV,\nV A'''"), 13, "for ever"},
		{toy(strings.Repeat("a ", 101), ""), 6, "more than 100 letters"},
		{toy("-", ""), 6, "allow no word"},
		{rules("changes = [\n'a > i',\n'a i']"), 12, "no arrow"},
		{rules("changes = 'a > i / C'"), 10, `mark it with "_"`},
		{rules("changes = 'a > i C _'"), 10, "not one rule"},
		{rules("changes = 'C > {b d}'"), 10, "a list of 2"},
		{rules("changes = 'C* > b'"), 10, "fixed length"},
		{rules("changes = '# > b'"), 10, "cannot rewrite a boundary"},
		{rules("changes = 'a >'"), 10, "nothing to choose from"},
		{rules("changes = [" + strings.Repeat("'a > a a',", 40) + "]"), 10, "more than 100 letters"},
		{rules("changes = 'Other Other Other Other > Other Other Other Other'"), 10, "too many cases"},
		{rules("forbid = [\n'a',\n'i #',\n'p']"), 12, `up to "i #" allow no word`},
		{rules("forbid = 'C*'"), 10, "every word"},
		{rules("rare = 'a:2'"), 10, "nothing rarer"},
		{toy("C V", "[parts]\nP = 'p t'\n[rules]\nforbid = 'P'"), 12, "is a part"},
		{exploding.Replace(rules(fmt.Sprintf("forbid = %q", strings.Join(reaching, ",")))), 10, "too large"},
		{toy("C V", "[spelling.x]\nrules = 'k > Q'"), 10, "lower case"},
		{toy("C V", "[spelling.x]\nrules = '- > e'"), 10, "add them to a neighbour"},
	} {
		_, err := Compile([]byte(c.file), "")
		if mistake, ok := errors.AsType[*Error](err); !ok || mistake.Line != c.line || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v\nwant line %d and %s", err, c.line, c.says)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := "version = 1\n[phonemes]\nC = \"\"\"\nñ t\n\"\"\"\nV = \"é a\"\n[syllables]\nshapes = \"CV\"\ncounts = [1, 2]\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	want := distribution(t, compile(t, clean))
	if want["ñé"] == 0 {
		t.Fatalf("the clean file gave %v", want)
	}
	for name, file := range map[string]string{
		"BOM": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "decomposed": norm.NFD.String(clean), "UTF-16": utf16,
		"no-break space": strings.ReplaceAll(clean, " ", "\u00a0"), "commas": strings.Replace(clean, "é a", "é, a,", 1),
	} {
		if got := distribution(t, compile(t, file)); !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestOpen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "toy.TOML")
	if !Handles(path) || !Handles("Japanese") || Handles("english") || Handles("") || Handles("words.safetensors") {
		t.Error("Handles should take rule files and built-in languages only")
	}
	if _, err := Open(path, ""); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	for file, want := range map[string]string{
		toy("C V", ""):                      "<nil>",
		toy("C X", ""):                      path + ": line 7: ",
		strings.Repeat("\n", MaxFileSize+1): path + ": a rule file has at most 256 KiB",
	} {
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(path, ""); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if got := open(t, "urdu", "").Spelling(); got != "urdu" {
		t.Errorf("urdu opens in the spelling %s", got)
	}
}

// FuzzCompile checks that a file is either refused with a line, or gives words that can be scored and respelled.
func FuzzCompile(f *testing.F) {
	f.Add("C V (n:0.2):2, {a i} . -", "C V > V C / # _ | a (C) _ ...", "C =, a ... !i #", "k V > c{a i}:2, q / _ .")
	f.Add("(C) V", "- > e / C* _", "# t", "{. #} > \u0301")
	f.Fuzz(func(t *testing.T, shapes, change, forbid, spelling string) {
		m, err := Compile([]byte(toy(shapes, fmt.Sprintf("[rules]\nchanges = %q\nforbid = %q\n[spelling.x]\nrules = %q", change, forbid, spelling))), "")
		if err != nil {
			if !errors.As(err, new(*Error)) {
				t.Fatal(err)
			}
			return
		}
		for _, word := range drawMany(m, 3) {
			if p := probability(t, m, word); p <= 0 || p > 1 || math.IsNaN(p) || !norm.NFC.IsNormalString(word) {
				t.Errorf("drew %q, of probability %g", word, p)
			}
			respell(t, m, word, IPA)
			if longer := word + "a"; (m.Explain(longer) == nil) != (probability(t, m, longer) > 0) {
				t.Errorf("the score of %q and its explanation disagree", longer)
			}
		}
	})
}
