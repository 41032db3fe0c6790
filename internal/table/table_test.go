package table

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"strings"
	"testing"
)

func write(t *testing.T, format string, words ...string) string {
	var out strings.Builder
	w := New(&out, format, "word", "score", "real")
	for i, word := range words {
		w.Row(String(word), Float([]float64{-1.5, 12, math.Inf(1)}[i%3], 1), Bool(i == 0))
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAlignedTextMeasuresWhatATerminalShows(t *testing.T) {
	want := "word    score  real\n" +
		"日本語   -1.5  true\n" +
		"e\u0301        12.0  false\n" +
		"\uFFFD[2J           false\n"
	if got := write(t, Text, "日本語", "e\u0301", "\x1b[2J"); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestSeparatedTextStaysText(t *testing.T) {
	words := []string{"=1+1", "+a", "@sum(a1)", "-2+3", "-ish", `a,"b"`, "a\tb\nc"}
	for format, want := range map[string][]string{
		CSV: {"'=1+1", "'+a", "'@sum(a1)", "'-2+3", "'-ish", `a,"b"`, "a\tb\nc"},
		TSV: {"'=1+1", "'+a", "'@sum(a1)", "'-2+3", "-ish", `a,"b"`, "a\tb\nc"},
	} {
		reader := csv.NewReader(strings.NewReader(write(t, format, words...)))
		if format == TSV {
			reader.Comma = '\t'
		}
		rows, err := reader.ReadAll()
		if err != nil || rows[1][1] != "-1.5" {
			t.Fatal(format, rows, err)
		}
		for i, word := range want {
			if rows[i+1][0] != word {
				t.Errorf("%s: got %q, want %q", format, rows[i+1][0], word)
			}
		}
	}
}

func TestJSON(t *testing.T) {
	words := []string{`"`, "é\n", "c"}
	for n := range len(words) + 1 {
		var rows []struct {
			Word  string
			Score *float64
			Real  bool
		}
		if err := json.Unmarshal([]byte(write(t, JSON, words[:n]...)), &rows); err != nil || len(rows) != n {
			t.Fatal(n, rows, err)
		}
		for i, row := range rows {
			if row.Word != words[i] || (row.Score == nil) != (i == 2) || row.Real != (i == 0) {
				t.Errorf("row %d is %+v", i, row)
			}
		}
	}
}
