package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/wugsmith/wugsmith/internal/modelfile"
)

// textsOf returns the texts of a picture's SVG, which must be well formed and hold only shapes and text.
func textsOf(t *testing.T, p Picture) (texts []string) {
	t.Helper()
	data, err := p.svg()
	if err != nil || bytes.Contains(data, []byte("NaN")) {
		t.Fatalf("%v: %.2000s", err, data)
	}
	decoder, inside := xml.NewDecoder(bytes.NewReader(data)), ""
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if inside = token.Name.Local; !slices.Contains([]string{"svg", "g", "path", "text"}, inside) {
				t.Errorf("the picture holds a %s", inside)
			}
		case xml.EndElement:
			inside = ""
		case xml.CharData:
			if inside == "text" {
				texts = append(texts, string(token))
			}
		}
	}
}

func wantTexts(t *testing.T, p Picture, want ...string) {
	t.Helper()
	texts := textsOf(t, p)
	for _, text := range want {
		if !slices.Contains(texts, text) {
			t.Errorf("%q is not among %q", text, texts)
		}
	}
}

func mapOf(words ...string) Picture {
	var dots []Dot
	for i, word := range words {
		dots = append(dots, Dot{Word: word, X: float64(i), Y: float64(i), Real: i%2 == 0, Group: -1})
	}
	return Map(dots, nil)
}

func TestWordsStayText(t *testing.T) {
	words := []string{"<script>alert(1)</script>", "a&amp;b", `"x' onload="y`, "]]>", "$x^2$", "100%s", `"font-family:Liberation Sans`, "日本語"}
	wantTexts(t, mapOf(words...), words...)
	wantTexts(t, mapOf("a\x00b", "c\xffd"), "a\ufffdb", "c\ufffdd")
}

func TestPNGRefusesWhatItCannotShow(t *testing.T) {
	data, err := mapOf("œuf", "ёжик", "λόγος", "tiếng").png()
	if _, damage := png.Decode(bytes.NewReader(data)); err != nil || damage != nil {
		t.Error(err, damage)
	}
	for _, word := range []string{"日本", "हिंदी", "كتاب", "שלום"} {
		if _, err := mapOf(word).png(); err == nil || !strings.Contains(err.Error(), ".svg") {
			t.Errorf("%s: got %v", word, err)
		}
	}
}

func TestLabelsKeepClearOfEachOtherAndOfTheirClusters(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var dots []Dot
	var groups []Group
	for g := range 30 {
		groups = append(groups, Group{Name: fmt.Sprint("-group", g), Shade: g})
		for i := range 60 {
			spread := []float64{0.002, 0.1}[g%2]
			x, y := float64(g%6)+spread*random.NormFloat64(), float64(g/6)+spread*random.NormFloat64()
			dots = append(dots, Dot{Word: fmt.Sprint("word", i), X: x, Y: y, Real: i%2 == 0, Group: g})
		}
	}
	var canvas recorder.Canvas
	Map(dots, groups).draw(&canvas)
	overlap := func(a, b vg.Rectangle) bool {
		return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
	}
	var boxes, discs []vg.Rectangle
	names := 0
	for _, action := range canvas.Actions {
		switch a := action.(type) {
		case *recorder.Fill:
			if a.Path[1].Type == vg.ArcComp && len(boxes) > 0 && names == 0 {
				discs = append(discs, boxAround(a.Path[1].Pos, 1, 1))
			}
		case *recorder.FillString:
			a.Font.Size = a.Size
			box := vg.Rectangle{Min: a.Point, Max: a.Point.Add(vg.Point{X: textWidth(a.Font, a.String), Y: 0.7 * a.Size})}
			isName := strings.HasPrefix(a.String, "-")
			if slices.ContainsFunc(boxes, func(b vg.Rectangle) bool { return overlap(box, b) }) ||
				isName && slices.ContainsFunc(discs, func(b vg.Rectangle) bool { return overlap(box, b) }) {
				t.Errorf("%q runs into something", a.String)
			}
			if boxes = append(boxes, box); isName {
				names++
			}
		}
	}
	if names != len(groups) || len(boxes) < 2*len(groups) || len(discs) < len(dots)/2 {
		t.Errorf("got %d names, %d texts and %d discs", names, len(boxes), len(discs))
	}
}

func TestPairsLeaveUnseenOnesBlank(t *testing.T) {
	fills := func(counts ...[]int) (n int) {
		var canvas recorder.Canvas
		Pairs(PairCounts{Letters: []string{"", "q"}, Counts: counts, Totals: []int{1e6, 1e6}}).draw(&canvas)
		for _, action := range canvas.Actions {
			if _, ok := action.(*recorder.Fill); ok {
				n++
			}
		}
		return n
	}
	if never, once := fills([]int{0, 9}, []int{9, 0}), fills([]int{0, 9}, []int{9, 1}); once != never+1 {
		t.Errorf("got %d cells without the pair, and %d with it", never, once)
	}
	pairs := PairCounts{Letters: []string{"", " ", "\u0301"}, Counts: slices.Repeat([][]int{{1, 1, 1}}, 3), Totals: []int{3, 3, 3}}
	wantTexts(t, Pairs(pairs), "start", "end", "space", "◌\u0301", "never")
}

func TestScores(t *testing.T) {
	wantTexts(t, Scores([]float64{9, 1, 2}, []float64{4, math.Inf(1), 5}), "3 real, median 2.0", "2 invented, median 4.5")
	wantTexts(t, Scores(nil, []float64{7}), "Scores of invented words", "1 invented, median 7.0")
}

func TestLossMarksTheKeptEpoch(t *testing.T) {
	epochs := []modelfile.Epoch{{Training: 3, Validation: 2.5}, {Training: 2, Validation: 2.25}, {Training: 1, Validation: 2.4}}
	wantTexts(t, Loss(modelfile.History{Epochs: epochs, Kept: 2}), "training", "validation", "kept: epoch 2, loss 2.250")
	wantTexts(t, Loss(modelfile.History{Epochs: []modelfile.Epoch{{Training: 3}}, Kept: 1}), "kept: epoch 1, loss 3.000")
}

func TestAFailedSaveLosesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map.PNG")
	save := func(word string) ([]byte, error) {
		f, err := NewFile(path)
		if err == nil {
			err = f.Save(mapOf(word))
		}
		data, _ := os.ReadFile(path) // its absence shows as no data
		return data, err
	}
	first, err := save("wug")
	if err != nil || len(first) == 0 {
		t.Fatal(err)
	}
	if after, err := save("日本"); err == nil || !bytes.Equal(after, first) {
		t.Errorf("got %v, and %d bytes of %d", err, len(after), len(first))
	}
	if after, err := save("blick"); err != nil || bytes.Equal(after, first) {
		t.Errorf("the picture was not replaced: %v", err)
	}
}
