package corpus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wugsmith/wugsmith/lm"
)

func TestRunningTextAsPeopleSaveIt(t *testing.T) {
	const want = "Café's open.\n\n  It is, Joe."
	for name, text := range map[string]string{
		"clean":           want,
		"Windows":         "\ufeffCafé's open.\r\n\r\n  It is, Joe.\r\n",
		"typeset":         "Cafe\u0301’s\u00a0op\u00aden.\n\n  It is, Joe.",
		"trailing spaces": "\n\nCafé's open.  \n \n  It is, Joe.\t\n",
		"colours":         "Café's \x1b[1;31mopen\x1b[0m.\n\n  It is, Joe.",
		"gzip":            gzipped(want),
		"Gutenberg":       "Title: Joe\n*** START OF THE PROJECT GUTENBERG EBOOK JOE ***\n" + want + "\n*** END OF THE PROJECT GUTENBERG EBOOK JOE ***\nLicence",
	} {
		if list := mustLoad(t, text, Options{Text: true}); list.Text != want || show(list) != "café|is|it|joe|open|s" {
			t.Errorf("%s: %q with the words %s", name, list.Text, show(list))
		}
	}
}

func TestSymbolLayouts(t *testing.T) {
	for name, c := range map[string]struct{ text, column string }{
		"bare":         {text: "K AE1 T\r\nD  AO1 G \r\n"},
		"CMU":          {text: ";;; a comment\nCAT  K AE1 T\nDOG  D AO1 G # a note\n"},
		"tabs":         {text: "cat\tK AE1 T\ndog\tD AO1 G\n"},
		"JSON":         {text: "\"cat\": \"K AE1 T\",\n\"dog\": \"D AO1 G\"\n"},
		"header":       {text: "word,pronunciation\ncat,K AE1 T\ndog,D AO1 G\n"},
		"title":        {text: "Pets,\n\nword,IPA\ncat,K AE1 T\ndog,D AO1 G\n"},
		"named column": {text: "gloss;said\na small furry pet;K AE1 T\na loyal and loud pet;D AO1 G\n", column: "said"},
		"by number":    {text: "a small furry pet;K AE1 T\na loyal and loud pet;D AO1 G\n", column: "2"},
	} {
		if got := show(mustLoad(t, c.text, Options{Unit: lm.Symbols, Column: c.column})); got != "D AO1 G|K AE1 T" {
			t.Errorf("%s: %s", name, got)
		}
	}
	if got := show(mustLoad(t, "S i\t3\ns i\t1\n", Options{Unit: lm.Symbols, Weights: "linear"})); got != "S i=3|s i=1" {
		t.Errorf("case and counts: %s", got)
	}
}

func TestPartsTables(t *testing.T) {
	for name, table := range map[string]string{
		"plain":       "好\t⿰女子\n林\t⿰木木\n",
		"code points": "# a comment\r\nU+597D\t好\t⿰女子[GTJ]\r\nU+6797\t林\t^⿰木木$(G)\r\nU+4E00\t一\t一\r\n",
		"variants":    "\ufeff中\t⿻丨口\n好\t{好}⿰女子(.,T)\n林\t#(H);⿰木木(.)\n",
	} {
		path := filepath.Join(t.TempDir(), "parts.txt")
		if err := os.WriteFile(path, []byte(table), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := mustLoad(t, "好\n林\n", Options{Parts: path}).Spelling.Parts.Table(); got != "好⿰女子\n林⿰木木\n" {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestRefusalsOfOtherMaterial(t *testing.T) {
	for _, c := range []struct {
		text string
		opts Options
		want string
	}{
		{" \n", Options{Text: true}, "no text"},
		{"1, 2, 3.", Options{Text: true}, "no letters"},
		{"Some text.", Options{Unit: lm.Words, Column: "2"}, "for word lists"},
		{"cat\ndog\n", Options{Unit: lm.Symbols}, "K AE1 T"},
		{"cat\tK AE1 T\n", Options{Unit: lm.Symbols, Column: "3"}, "from 1 to 2"},
		{"好\n", Options{Parts: "-"}, "no descriptions"},
		{"好\n", Options{Parts: "-", Unit: lm.Symbols}, "cannot go with"},
	} {
		if _, err := load(t, c.text, c.opts); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
}
