package corpus

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

func load(t testing.TB, text string, opts Options) (*List, error) {
	opts.Stdin = strings.NewReader(text)
	return Load(t.Context(), []string{"-"}, opts)
}

func mustLoad(t testing.TB, text string, opts Options) *List {
	t.Helper()
	list, err := load(t, text, opts)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func collect(r io.Reader, opts Options) (words []string, err error) {
	for word, err := range Words(r, opts) {
		if err != nil {
			return words, err
		}
		words = append(words, word)
	}
	return words, nil
}

// show writes a list as "apple=3|pear=1", or as "apple|pear" when it has no weights.
func show(list *List) string {
	entries := slices.Clone(list.Words)
	for i, weight := range list.Weights {
		entries[i] += fmt.Sprintf("=%.6g", weight)
	}
	return strings.Join(entries, "|")
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func cleanUTF16(order unicode.Endianness, mark unicode.BOMPolicy) string {
	encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(clean)
	return encoded
}

// invented returns n distinct words of five letters or more, in no order.
func invented(n int) []string {
	words := make([]string, n)
	for i := range words {
		var word []byte
		for x := uint32(i) * 2654435761; x > 0 || len(word) < 5; x /= 26 {
			word = append(word, 'a'+byte(x%26))
		}
		words[i] = string(word)
	}
	return words
}

const (
	clean   = "apple\ncafé\nnew york\no'brien\nx-ray\n"
	whole   = "apple|café|new york|o'brien|x-ray"
	fruit   = "apple|fig|kiwi|lime|pear|plum"
	counted = "apple=1200|café=35|new york=15000|zebra=2"
)

var layouts = []struct {
	name, text string
	opts       Options
	want       string
}{
	{name: "clean", text: clean, want: whole},
	{name: "CRLF", text: strings.ReplaceAll(clean, "\n", "\r\n"), want: whole},
	{name: "CR", text: strings.ReplaceAll(clean, "\n", "\r"), want: whole},
	{name: "no last line end", text: strings.TrimSpace(clean), want: whole},
	{name: "byte-order mark", text: "\ufeff" + clean, want: whole},
	{name: "UTF-16LE", text: cleanUTF16(unicode.LittleEndian, unicode.UseBOM), want: whole},
	{name: "UTF-16BE", text: cleanUTF16(unicode.BigEndian, unicode.UseBOM), want: whole},
	{name: "UTF-16 by name", text: cleanUTF16(unicode.LittleEndian, unicode.IgnoreBOM), opts: Options{Encoding: "utf-16le"}, want: whole},
	{name: "Latin-1", text: strings.ReplaceAll(clean, "é", "\xe9"), opts: Options{Encoding: "latin1"}, want: whole},
	{name: "a mark beats a name", text: "\ufeff" + clean, opts: Options{Encoding: "latin1"}, want: whole},
	{name: "gzip", text: gzipped(clean), want: whole},
	{name: "gzip of UTF-16", text: gzipped(cleanUTF16(unicode.LittleEndian, unicode.UseBOM)), want: whole},
	{name: "typed", text: "\n  APPLE \n\nCafe\u0301\t\nNew\u00a0 York\n \nO’Brien\nX\u2011ray\n\x1a", want: whole},
	{name: "marks", text: "apple+\ncafé=\nnew york^\no'brien<#\nx-ray~\n", want: whole},
	{name: "bullets", text: "# Ideas\n```\n- apple\n* café\n• new york\n- **o'brien**\n- x-ray\n```\n", want: whole},
	{name: "numbered", text: "1. apple\n2. café\n3. new york\n4. o'brien\n5. x-ray\n", want: whole},
	{name: "numbered with brackets", text: "1) apple\n2) café\n3) new york\n4) o'brien\n5) x-ray\n", want: whole},
	{name: "title and total", text: "My word list\n\n" + clean + "\nTotal: 5\n", want: whole},
	{name: "underlined title", text: "Ideas\n=====\n" + clean + "5 words\n", want: whole},
	{name: "heading", text: "Things I like:\n" + clean, want: whole},
	{name: "one named column", text: "Animal\n" + clean, opts: Options{Column: "animal"}, want: whole},
	{name: "comma paste", text: "apple, café, new york, o'brien, x-ray.", want: whole},
	{name: "wrapped paste", text: "apple, café,\nnew york, o'brien,\nx-ray\n", want: whole},
	{name: "JSON", text: "[\n  \"apple\",\n  \"café\",\n  \"new york\",\n  \"o'brien\",\n  \"x-ray\"\n]\n", want: whole},
	{name: "Python", text: `['apple', 'café', 'new york', "o'brien", 'x-ray']`, want: whole},
	{name: "dump", text: "pear apple fig plum\nkiwi lime\n", want: fruit},
	{name: "dump on one line", text: "pear apple fig plum kiwi lime", want: fruit},
	{name: "dump with a title", text: "Fruit names\n\npear apple fig\nplum kiwi lime\n", want: fruit},
	{name: "grid", text: "pear,apple,fig\nplum,kiwi,lime\n", want: fruit},
	{name: "tabbed grid", text: "pear\tapple\tfig\tplum\nkiwi\tlime\n", want: fruit},
	{name: "paste with a column's name", text: "name, place, thing, animal, colour\ncat, dog, hen, owl, pig\n", want: "animal|cat|colour|dog|hen|name|owl|pig|place|thing"},
	{name: "pairs on request", text: "pear apple\nfig plum\nkiwi lime\n", opts: Options{Column: "all"}, want: fruit},
	{name: "full names", text: "Ada Byron\nAlan Turing\nGrace Brewster Hopper\n", want: "ada byron|alan turing|grace brewster hopper"},
	{name: "names in three parts", text: "Gaius Julius Caesar\nMarcus Tullius Cicero\n", want: "gaius julius caesar|marcus tullius cicero"},
	{name: "a word above counts", text: "yak\napple 3\nfig 2\n", want: "apple=3|fig=2|yak=2"},
	{name: "a note", text: "apple (n)\ncafé\nnew york\no'brien\nx-ray\n", want: whole},
	{name: "glossary", text: "- apple - a red fruit, or green\n- new york - a big city\n- fig - sweet\n", want: "apple|fig|new york"},
	{name: "pandas", text: ",word\n0,apple\n1,fig\n2,kiwi\n", want: "apple|fig|kiwi"},
	{name: "tabs among spaces", text: "apple  1200\ncafé\t35\nnew york 15000\nzebra 2\n", want: counted},
	{name: "footnote", text: "Wort;Anzahl\nHaus;1.200\nBaum;35\nSumme;1.235\nStand Mai;\n", want: "baum=35|haus=1200"},
	{name: "one counted word", text: "word count\napple 3\n", want: "apple"},
	{name: "phrases", text: "Isle of Man\nGulf of Mexico\nCape of Good Hope\n", want: "cape of good hope|gulf of mexico|isle of man"},
	{name: "phrases on request", text: "one flew over it\nthe big sleep ends\n", opts: Options{Column: "1"}, want: "one flew over it|the big sleep ends"},
	{name: "a phrase first", text: "new york\n\nparis\nrome\nlima\n", want: "lima|new york|paris|rome"},
	{name: "a name with a number", text: "apple\nfig\nkiwi\nlime\npear\nplum\napollo 11\n", want: fruit},
	{name: "prose", text: "“The cat’s hat,” said the cat--and the dog\nran. The dog ran to the well-fed cat.\n", want: "and|cat|cat's|dog|hat|ran|said|the|to|well-fed"},
	{name: "Hunspell", text: "6\napple/SM\nfig\nkiwi/12,7\tpo:noun\n\tcomment\nlime po:noun\npear/M\nplum/S\n", want: fruit},
	{name: "Turkish capitals", text: "IŞIK\nİZMİR\nI\u0307YI\u0307\n", want: "iyi|izmir|ışık"},
	{name: "one Turkish name", text: "İzmir\nIreland\nIndia\n", want: "india|ireland|izmir"},
	{name: "a colon as a letter", text: "ka:t\nbi:t\nsu:n\nti:\n", want: "bi:t|ka:t|su:n|ti:"},

	{name: "word count", text: "apple 1200\ncafé 35\nnew york 15000\nzebra 2\n", want: counted},
	{name: "word count with header and total", text: "Frequencies in my book\nWord Count\napple 1,200\ncafé 35\nnew york 15,000\nzebra 2\ntotal 16,237\n", want: counted},
	{name: "uniq -c", text: "   1200 apple\n     35 café\n  15000 new york\n      2 zebra\n", want: counted},
	{name: "word: count", text: "apple: 1200\ncafé: 35\nnew york: 15000\nzebra: 2\n", want: counted},
	{name: "rank, word, count", text: "1\tnew york\t15000\n2\tapple\t1200\n3\tcafé\t35\n4\tzebra\t2\n", want: counted},
	{name: "repeats add up", text: "Apple 200\napple 1000\ncafé 35\nnew york 15000\nzebra 2\n", want: counted},
	{name: "CSV", text: "Report,,\n,,\nCOUNT,pos,\"Word\"\n\"1,200\",n,apple\n35,n,café\n,,\n1.5e4,n,\"new york\"\n2,n,zebra\n16237,,Total\n", want: counted},
	{name: "semicolons", text: "sep=;\nMot;Fréquence\napple;1.200\ncafé;35,0\nnew york;15\u00a0000\nzebra;2\n", want: counted},
	{name: "unknown names", text: "sana,kpl\napple,1200\ncafé,35\nnew york,15000\nzebra,2\n", want: counted},
	{name: "units", text: "word,count\n(text),(per million)\napple,1200\ncafé,35\nnew york,15000\nzebra,2\n", want: counted},
	{name: "export details", text: "Rows,4\nSource,my book\nword,count\napple,1200\ncafé,35\nnew york,15000\nzebra,2\n", want: counted},
	{name: "no header", text: "Apple,F,1200\nCafé,F,35\nNew York,M,15000\nZebra,F,2\n", want: counted},
	{name: "a missing count", text: "apple,1200\ncafé,35\nnew york,15000\nzebra,2\nyak,n/a\n", want: "apple=1200|café=35|new york=15000|yak=2|zebra=2"},
	{name: "Markdown", text: "| word | count |\n|---|--:|\n| apple | 1200 |\n| café | 35 |\n| new york | 15000 |\n| zebra | 2 |\n", want: counted},
	{name: "lines in a cell", text: "word,note,count\napple,\"red,\nor \"\"green\"\"\n\",1200\ncafé,,35\nnew york,big,15000\nzebra,,2\n", want: counted},
	{name: "shares", text: "apple 0.125\nfig 0.5\n", want: "apple=0.125|fig=0.5"},
	{name: "total of more than is listed", text: "word,count\ncat,9\ndog,7\nTotal,5000\n", want: "cat=9|dog=7"},
	{name: "total and word as words", text: "the 90\nword 50\ntotal 40\nname 9\ncount 3\n", want: "count=3|name=9|the=90|total=40|word=50"},
	{name: "definitions", text: "word\tdefinition\napple\ta fruit, red or green\nfig\tanother, and sweeter\n", want: "apple|fig"},
	{name: "definitions with no header", text: "apple\ta fruit, red or green\nfig\tanother, and much sweeter\nkiwi\ta bird or a fruit\n", want: "apple|fig|kiwi"},
	{name: "labels with no header", text: "apple,noun\nfig,noun\nrun,verb\neat,verb\nkiwi,noun\n", want: "apple|eat|fig|kiwi|run"},
	{name: "one known name", text: "name,homeland\nfrodo,shire\ngimli,erebor\nelrond,rivendell\n", want: "elrond|frodo|gimli"},
	{name: "sample's own TSV", text: "word\tscore\treal\nblick\t9.5\tfalse\nwug\t11.25\tfalse\n", want: "blick|wug"},
	{name: "column by name", text: "English,Spanish\ncat,gato\ndog,perro\n", opts: Options{Column: "SPANISH"}, want: "gato|perro"},
	{name: "column by number", text: "cat,gato\ndog,perro\nhen,gallina\n", opts: Options{Column: "2"}, want: "gallina|gato|perro"},
}

func TestLayouts(t *testing.T) {
	for _, c := range layouts {
		t.Run(c.name, func(t *testing.T) {
			c.opts.Weights = "linear"
			list := mustLoad(t, c.text, c.opts)
			if got := show(list); got != c.want {
				t.Fatalf("got  %s\nwant %s\n%s", got, c.want, list.Summary())
			}

			c.opts.Stdin = iotest.OneByteReader(strings.NewReader(c.text))
			if slowly, err := Load(t.Context(), []string{"-"}, c.opts); err != nil || show(slowly) != c.want {
				t.Errorf("a byte at a time: %v, %v", slowly, err)
			}

			words, err := collect(strings.NewReader(c.text), c.opts)
			streamed, listErr := NewList(words, nil)
			if err != nil || listErr != nil || !slices.Equal(streamed.Words, list.Words) {
				t.Errorf("Words gave %q, %v", words, err)
			}
		})
	}
}

func TestLoneHeader(t *testing.T) {
	const text = "Word\napple\nfig\n"
	if list := mustLoad(t, text, Options{}); show(list) != "apple|fig" || !strings.Contains(list.Summary(), `header: "Word"`) {
		t.Errorf("Load gave %s\n%s", show(list), list.Summary())
	}
	if list := mustLoad(t, "Product Name\napple\nfig\n", Options{}); show(list) != "apple|fig" {
		t.Errorf("Load gave %s", show(list))
	}
	if words, _ := collect(strings.NewReader(text), Options{}); len(words) != 3 {
		t.Errorf("Words must answer every line, but gave %q", words)
	}
}

func TestLoneQuoteSwallowsNothing(t *testing.T) {
	for _, separator := range []string{" ", "\t", ","} {
		text := strings.ReplaceAll("the_9\n\"_8\nof_7\nand_6\n\"_5\nto_4\n", "_", separator)
		if got := show(mustLoad(t, text, Options{Weights: "linear"})); got != "and=6|of=7|the=9|to=4" {
			t.Errorf("with %q: %s", separator, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	long := strings.Join(invented(20_000), "\r\n")
	for _, c := range []struct {
		text string
		opts Options
		want string
	}{
		{text: "", want: "standard input: no words"},
		{text: "word,count\n", want: "no words"},
		{text: "12\n34\n56\n", want: "no usable words"},
		{text: "apple\ncaf\xe9\n", want: "line 2 is not UTF-8: name the file's encoding, as in --encoding"},
		{text: long + "\r\ncaf\xe9\r\n", want: "line 20001 is not UTF-8"},
		{text: "PK\x03\x04\x14\x00", want: "save it as CSV"},
		{text: "\xd0\xcf\x11\xe0\xa1\xb1", want: "save it as CSV"},
		{text: "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", want: "binary"},
		{text: cleanUTF16(unicode.LittleEndian, unicode.IgnoreBOM), want: "--encoding utf-16le"},
		{text: gzipped(long)[:5000], want: "cut short"},
		{text: "cat,gato\ndog,perro\nhen,gallina\n", want: `--column from 1 ("cat"), 2 ("gato")`},
		{text: "English,Spanish,Count\ncat,gato,1\ndog,perro,5\n", want: `--column from 1 ("English"), 2 ("Spanish"),`},
		{text: "count,pos\n3,noun\n4,noun\n5,noun\n", want: "no column looks like words"},
		{text: "word,count\ncat,1\n", opts: Options{Column: "name"}, want: `--column name is not in the table: choose from 1 ("word"), 2 ("count")`},
		{text: "word,note\ncat,\"pet\ndog,pet\n", want: "line 2 opens a quote"},
		{text: "Company\nacme\ninitech\n", opts: Options{Column: "firm"}, want: `no header "firm"`},
		{text: "[\n {\n  \"name\": \"wug\", \"count\": 1\n }\n]\n", want: "JSON with objects"},
		{text: "{\"name\": \"wug\"}\n{\"name\": \"blick\"}\n", want: "JSON with objects"},
		{text: clean, opts: Options{Encoding: "klingon"}, want: "--encoding"},
		{text: clean, opts: Options{Weights: "square"}, want: "log, linear or none"},
		{text: clean, opts: Options{Column: "0"}, want: "numbered from 1"},
		{text: clean, opts: Options{SourceWeights: []float64{9, 3}}, want: "2 numbers for 1 file"},
		{text: clean, opts: Options{SourceWeights: []float64{-1}}, want: "above 0"},
	} {
		if _, err := load(t, c.text, c.opts); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.40q: got %v, want one line with %q", c.text, err, c.want)
		}
	}
}

// These files are several blocks long, and the last three are one line.
func TestLongFiles(t *testing.T) {
	want := invented(30_000)
	for i := range want {
		want[i] = "é" + want[i]
	}
	for _, between := range []string{"\r\n", " 7\n", ",\"a\nb\",7\n", " ", ", ", "、"} {
		text := strings.Join(want, between) + between
		if strings.Contains(between, `"`) {
			text = "word,note,count\n" + text
		}
		if got, err := collect(strings.NewReader(text), Options{}); err != nil || !slices.Equal(got, want) {
			t.Errorf("with %q between: %d words, %v", between, len(got), err)
		}
	}
}

// A typist gives one line for each read, and only once every line before it has been answered.
type typist struct {
	t       *testing.T
	lines   []string
	typed   int
	answers []string
}

func (p *typist) Read(buf []byte) (int, error) {
	if len(p.answers) != p.typed {
		p.t.Fatalf("the reader waits for more after %q, having answered %q", p.lines[:p.typed], p.answers)
	}
	if p.typed == len(p.lines) {
		return 0, io.EOF
	}
	p.typed++
	return copy(buf, p.lines[p.typed-1]+"\n"), nil
}

func TestWordsAnswersEachLineAtOnce(t *testing.T) {
	for _, first := range []string{"a", "P", "é", "word", "42"} {
		lines := slices.Concat([]string{first, "New York", "wug", "wug", "r2d2", "c#", "<b>", "мир"}, invented(2*settledLines))
		p := &typist{t: t, lines: lines}
		for word, err := range Words(p, Options{}) {
			if want := strings.ToLower(lines[len(p.answers)]); err != nil || word != want {
				t.Fatalf("got %q, %v; want %q", word, err, want)
			}
			p.answers = append(p.answers, word)
		}
	}
}

func TestLoadText(t *testing.T) {
	text, err := LoadText(t.Context(), "-", Options{Stdin: strings.NewReader("\ufeffOne,  two.\r\n\r\nThree")})
	if err != nil || text != "One,  two.\n\nThree" {
		t.Errorf("got %q, %v", text, err)
	}
}

func FuzzReader(f *testing.F) {
	for _, c := range layouts {
		f.Add(c.text, c.opts.Column)
	}
	f.Fuzz(func(t *testing.T, text, column string) {
		opts := Options{Column: column}
		_, _ = collect(iotest.HalfReader(strings.NewReader(text)), opts)
		list, err := load(t, text, opts)
		if err != nil {
			return
		}
		for i, word := range list.Words {
			if word == "" || !utf8.ValidString(word) || word != Normalize(word) || i > 0 && list.Words[i-1] >= word {
				t.Fatalf("word %d of %q is empty, not normalised or out of order", i, list.Words)
			}
			if list.Weights != nil && !(list.Weights[i] > 0 && list.Weights[i] < 1e300) {
				t.Fatalf("%q weighs %v", word, list.Weights[i])
			}
		}
		_ = list.Summary()
	})
}

func BenchmarkWords(b *testing.B) {
	const n = 200_000
	for name, between := range map[string]string{"plain": "\n", "capitals": "É\n", "spaces": " x\n", "counts": " 120\n", "csv": ",noun,120\n"} {
		text := strings.Join(invented(n), between) + between
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, err := range Words(strings.NewReader(text), Options{}) {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(n*b.N)/b.Elapsed().Seconds(), "lines/s")
		})
	}
}
