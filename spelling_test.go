package wugsmith

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/lm"
)

const (
	koreanWords = "가다 간다 나라 날다 사람 사랑 하늘 바다 바람 소리 손님 학교 마음 아침 나무 가방 다리 강산"
	hanWords    = "好 妈 她 他们 林 河 池 沐 村 树林 好妈 江河 他 杠 仔 汝 子 女子 马"
	hanParts    = "好\t⿰女子\n妈\t⿰女马\n她\t⿰女也\n他\t⿰亻也\n们\t⿰亻门\n林\t⿰木木\n河\t⿰氵可\n池\t⿰氵也\n沐\t⿰氵木\n村\t⿰木寸\n" +
		"江\t⿰氵工\n杠\t⿰木工\n仔\t⿰亻子\n汝\t⿰氵女\n休\t⿰亻木\n何\t⿰亻可\n柯\t⿰木可\n"
	// One character, or a description of one whose parts may be descriptions in turn.
	hanPart      = `(?:[^⿰]|⿰[^⿰]{2})`
	hanCharacter = `(?:[^⿰]|⿰` + hanPart + `{2})`
)

func withHanParts(t *testing.T) corpus.Options {
	path := filepath.Join(t.TempDir(), "parts.txt")
	must(0, os.WriteFile(path, []byte(hanParts), 0o600))
	return corpus.Options{Parts: path}
}

func lines(words string) string { return strings.ReplaceAll(words, " ", "\n") }

// Constraints speak of whole characters and symbols, whatever the model's tokens are.
func TestConstraintsInEverySpelling(t *testing.T) {
	korean := learned(t, lines(koreanWords), corpus.Options{}, chain(2, ""))
	han := learned(t, lines(hanWords), withHanParts(t), chain(2, ""))
	symbols := learned(t, "S T AA1 P\nSH IH1 P\nT IH1 S\nP AA1 SH\nS IH1 T S\nTH IH1 S\n", corpus.Options{Unit: lm.Symbols}, chain(2, ""))
	ipa := learned(t, lines("ˈt͡ʃiːz ˌbɔ̃ˈʒuːʁ ˈkʰæt ˈbʌ.tn̩ ˈθiːm"), corpus.Options{}, chain(2, ""))
	for _, c := range []struct {
		model *Model
		Constraints
		want string
	}{
		{korean, Constraints{}, `^[가-힣]+$`},
		{korean, Constraints{Len: Length{3, 3}}, `^[가-힣]{3}$`},
		{korean, Constraints{Prefix: "가", Suffix: "다"}, `^가.*다$`},
		{korean, Constraints{Contains: []string{"사"}}, `사`},
		{korean, Constraints{Match: `^.[가-깋]$`}, `^.[가-깋]$`},
		{korean, Constraints{Letters: "가나람"}, `^[가나람]+$`},
		{han, Constraints{}, `^` + hanCharacter + `+$`},
		{han, Constraints{Len: Length{2, 2}}, `^` + hanCharacter + `{2}$`},
		{han, Constraints{Prefix: "休"}, `^休`},
		{han, Constraints{Suffix: "子"}, `^` + hanCharacter + `*子$`},
		{han, Constraints{Match: `^.林$`}, `^` + hanCharacter + `林$`},
		{symbols, Constraints{Len: Length{3, 3}}, `^\S+ \S+ \S+$`},
		{symbols, Constraints{Prefix: "s", Suffix: "ih1 t"}, `^S (.* )?IH1 T$`},
		{symbols, Constraints{Contains: []string{"T"}}, `\bT\b`},
		{symbols, Constraints{Letters: "S T AA1"}, `^((S|T|AA1)( |$))+$`},
		{symbols, Constraints{Match: `^[ST]H .*1$`}, `^[ST]H .*1$`},
		{ipa, Constraints{Contains: []string{"t͡ʃ"}, Suffix: "ː"}, `^(\PM.*)?t͡ʃ.*ː$`},
	} {
		words := must(c.model.Sample(t.Context(), SampleOptions{N: 20, Constraints: c.Constraints}))
		words = append(words, must(c.model.Best(t.Context(), 3, c.Constraints, Filter{}))...)
		for _, word := range words {
			if again := scoreOf(t, c.model, word.Text); !regexp.MustCompile(c.want).MatchString(word.Text) || again.Real || !near(again.Score, word.Score) {
				t.Errorf("%+v gave %+v, which reads back as %+v", c.Constraints, word, again.Word)
			}
		}
	}
}

func TestPartsMakeCharactersThatTheListLacks(t *testing.T) {
	m := learned(t, lines(hanWords), withHanParts(t), chain(3, ""))
	words := texts(must(m.Sample(t.Context(), SampleOptions{N: 300, AllowAwkward: true, Constraints: Constraints{Len: Length{1, 1}}})))
	if !slices.Contains(words, "休") || slices.Contains(words, "⿰亻木") || !slices.Contains(words, "⿰女木") {
		t.Errorf("got %v", words)
	}
	if typed := scoreOf(t, m, "⿰女子"); typed.Text != "好" || !typed.Real {
		t.Errorf("a typed description reads as %+v", typed.Word)
	}
}

func TestLikeCountsWholeCharacters(t *testing.T) {
	m := learned(t, lines(koreanWords), corpus.Options{}, chain(2, ""))
	matches := must(m.Like(t.Context(), []string{"사람"}, LikeOptions{N: 5, Overlap: DefaultOverlap}))[0]
	if matches.Err != nil {
		t.Fatal(matches.Err)
	}
	for _, match := range matches.Matches {
		if len([]rune(match.Text)) != 2 || match.Distance > 2 {
			t.Errorf("got %+v", match)
		}
	}
}

func TestRunningTextHoldsOnlyWholeCharacters(t *testing.T) {
	for _, c := range []struct {
		text    string
		reading corpus.Options
		want    string
	}{{koreanWords, corpus.Options{}, `^[가-힣 ]{1,200}$`}, {hanWords, withHanParts(t), `^` + hanCharacter + `{1,200}$`}} {
		c.reading.Text = true
		m := learned(t, c.text, c.reading, chain(2, ""))
		for _, invented := range []bool{false, true} {
			if text := must(m.Text(t.Context(), TextOptions{N: 200, Invented: invented})); !regexp.MustCompile(c.want).MatchString(text) {
				t.Errorf("with Invented %v: %q", invented, text)
			}
		}
	}
}

func TestIpsumLeavesTheIPAWithoutCapitals(t *testing.T) {
	m := learned(t, lines("tˈiːz bˈuːt kˈæt bˈæd dˈiːm mˈuːd"), corpus.Options{}, chain(2, ""))
	if text := must(m.Ipsum(t.Context(), IpsumOptions{Sentences: 10})); text != strings.ToLower(text) {
		t.Error(text)
	}
}
