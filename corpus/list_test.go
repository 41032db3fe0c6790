package corpus

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func writeFiles(t *testing.T, texts ...string) (paths []string) {
	for i, text := range texts {
		paths = append(paths, filepath.Join(t.TempDir(), fmt.Sprint(i)))
		if err := os.WriteFile(paths[i], []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func TestWeights(t *testing.T) {
	const counts = "the 1000\nwug 1\n"
	for _, c := range []struct {
		files []string
		opts  Options
		want  string
	}{
		{[]string{counts}, Options{}, "the=7.90776|wug=1"},
		{[]string{"the 0.1\nwug 0.0001\n"}, Options{}, "the=7.90776|wug=1"},
		{[]string{counts}, Options{Weights: "linear"}, "the=1000|wug=1"},
		{[]string{counts}, Options{Weights: "none"}, "the|wug"},
		{[]string{"the 5\nwug 5\n"}, Options{}, "the|wug"},
		{[]string{"the\nthe\nwug\n"}, Options{}, "the|wug"},
		{[]string{"ant\nbee\nfox\n", "bee\ncat\n"}, Options{SourceWeights: []float64{9, 3}}, "ant=9|bee=12|cat=3|fox=9"},
		{[]string{"ant\nbee\n", "bee\ncat\n"}, Options{}, "ant=1|bee=2|cat=1"},
		{[]string{"ant\nbee\n", "bee\ncat\n"}, Options{Weights: "none"}, "ant|bee|cat"},
		{[]string{"ant 300\nbee 100\n", "cat\n"}, Options{Weights: "linear"}, "ant=1.5|bee=0.5|cat=1"},
	} {
		list, err := Load(t.Context(), writeFiles(t, c.files...), c.opts)
		if err != nil {
			t.Fatal(err)
		}
		if got := show(list); got != c.want {
			t.Errorf("%q with %+v: got %s, want %s", c.files, c.opts, got, c.want)
		}
	}
}

func han(n int) []string {
	words := make([]string, n)
	for i := range words {
		words[i] = string([]rune{0x20000 + rune(i), '山'})
	}
	return words
}

func TestScriptsSurviveWhole(t *testing.T) {
	for name, words := range map[string][]string{
		"Han":        han(3000),
		"Japanese":   append(han(50), "ひらがな", "コーヒー", "人々", "ジョン・スミス"),
		"Devanagari": {"हिन्दी", "क्षमा", "माँ", "दुःख"},
		"Arabic":     {"كِتَاب", "مدرسة", "می\u200cخواهم"},
		"Hebrew":     {"שָׁלוֹם", "ג׳ירפה", "בית־ספר"},
		"Tibetan":    {"བོད་སྐད", "ཀ"},
		"Turkish":    {"ışık", "iğne", "çocuk"},
		"Greek":      {"οδός", "προϊόν", "ἄνθρωπος"},
		"IPA":        append(invented(50), "ˈθɪŋk", "ˌbiːˈtiː", "t͡ʃɑ̃", "ˈwɔ.tɚ", "ma˧˥", "lez‿ami", "βaχ", "kʼa", "ǃa"),
		"emoji":      {"😀", "👨\u200d👩\u200d👧", "👍🏽", "🇫🇷", "❤️", "1️⃣", "#️⃣", "*️⃣", "‼️", "↔️", "ℹ️", "🏴\U000e0067\U000e0062\U000e007f", "\U0001fae9", "🐱🐶", "🌞", "🌙"},
		"pinyin":     {"ni3hao3", "ma1", "ma"},
		"private":    {"\ue000\ue001", "\ue002"},
		"two":        {"peace", "world", "мир", "свет"},
		"rare":       append(invented(500), "señor", "o'brien", "'tis", "x-ray", "col·legi"),
	} {
		list := mustLoad(t, strings.Join(words, "\n"), Options{})
		if slices.Sort(words); !slices.Equal(list.Words, words) {
			t.Errorf("%s: %s", name, list.Summary())
		}
	}
}

func TestStraysAreDroppedAndReported(t *testing.T) {
	words := invented(40)
	strays := []string{"r2d2", "1984", "<b>bold</b>", "мир", "cаt", "😀", "a@b.c", "\u0301a", strings.Repeat("a", MaxWordLength+1), "\x1b[1m"}
	text := strings.Join(slices.Concat(words, strays, words[:2]), "\n")
	list := mustLoad(t, text, Options{})
	if slices.Sort(words); !slices.Equal(list.Words, words) {
		t.Errorf("kept %q", list.Words)
	}
	for _, want := range []string{"Read 40 words from standard input", "Merged 2 duplicates", `Dropped 2 in Cyrillic script ("cаt", "мир")`, `\x1b`} {
		if !strings.Contains(list.Summary(), want) {
			t.Errorf("the summary lacks %q:\n%s", want, list.Summary())
		}
	}

	set, err := LoadSet(t.Context(), writeFiles(t, text), Options{})
	if err != nil || set.Len() != len(words)+len(strays) || !set.Has("r2d2") {
		t.Errorf("a set must keep strays, but has %d words, %v", set.Len(), err)
	}
	if both, err := Load(t.Context(), writeFiles(t, text, "мир\n"), Options{}); err != nil || !slices.Contains(both.Words, "мир") {
		t.Errorf("a file of its own must keep its script: %v", err)
	}
}

func TestNewList(t *testing.T) {
	list, err := NewList([]string{" Wug", "blick", "WUG", "", "42"}, []float64{1, 5, 2, 1, 1})
	if err != nil || show(list) != "blick=5|wug=3" {
		t.Errorf("got %v, %v", list, err)
	}
	for _, weights := range [][]float64{{}, {0}, {-1}, {math.NaN()}, {math.Inf(1)}} {
		if _, err := NewList([]string{"wug"}, weights); err == nil {
			t.Errorf("the weights %v were accepted", weights)
		}
	}
	if _, err := NewList(nil, nil); err == nil {
		t.Error("an empty list was accepted")
	}
	if _, err := NewList(han(MaxLetters), nil); err == nil || !strings.Contains(err.Error(), "30,001 different letters") {
		t.Errorf("too many letters: %v", err)
	}
}

func TestLoadNamesTheFile(t *testing.T) {
	folder := t.TempDir()
	if _, err := Load(t.Context(), []string{folder}, Options{}); err == nil || !strings.Contains(err.Error(), folder+" is a folder") {
		t.Error(err)
	}
	missing := filepath.Join(folder, "missing.txt")
	if _, err := Load(t.Context(), []string{missing}, Options{}); !errors.Is(err, os.ErrNotExist) || !strings.HasPrefix(err.Error(), missing) {
		t.Error(err)
	}
}

func TestCancellingEndsAWaitingLoad(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r, w := io.Pipe()
	t.Cleanup(func() { _ = w.Close() })
	go func() {
		_, _ = w.Write([]byte("wug\n"))
		cancel()
	}()
	if _, err := Load(ctx, []string{"-"}, Options{Stdin: r}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestEnglish(t *testing.T) {
	list, blocklist := English(), NewBlocklist(nil)
	cleaned, err := NewList(list.Words, nil)
	if n := len(list.Words); err != nil || n < 25_000 || n > 35_000 || !slices.Equal(cleaned.Words, list.Words) {
		t.Fatalf("want about 30,000 clean words, got %d, %v", n, err)
	}
	for _, word := range list.Words {
		if blocklist.Blocks(word) || !Dictionary().Has(word) {
			t.Errorf("%q is blocked or not real", word)
		}
	}
	set := NewSet(list.Words)
	for word := range strings.FieldsSeq("cat house thing morning seed bless teacher forest always water king") {
		if !set.Has(word) {
			t.Errorf("the headword %q is missing", word)
		}
	}
	for word := range strings.FieldsSeq("cats walked running bigger happiest women went taken knives dying london etc mph cat's") {
		if set.Has(word) {
			t.Errorf("%q is no headword", word)
		}
	}
	if !list.IsEnglish() || (&List{Words: invented(100)}).IsEnglish() {
		t.Error("IsEnglish cannot tell English from noise")
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, n := range []int{50_000, 500_000, 5_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			text := strings.Join(invented(n), "\n")
			for b.Loop() {
				mustLoad(b, text, Options{})
			}
		})
	}
}
