package phonotactics

import (
	"os"
	"strings"
	"testing"
)

// TestTutorial builds the language of docs/rules.md block by block, and checks each table of words on the way.
func TestTutorial(t *testing.T) {
	page, err := os.ReadFile("../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	tutorial, _, _ := strings.Cut(string(page), "\n## The file")
	var file strings.Builder
	var columns []string
	inBlock, checked := false, 0
	for line := range strings.Lines(tutorial) {
		cells := strings.Split(strings.Trim(line, "| \n"), " | ")
		switch {
		case strings.HasPrefix(line, "```"):
			if inBlock = !inBlock; !inBlock {
				file.WriteString("\n")
			}
		case inBlock:
			file.WriteString(line)
		case strings.HasPrefix(line, "| word"):
			columns = cells
		case strings.HasPrefix(line, "| `"):
			m, word := compile(t, file.String()), strings.Trim(cells[0], "`")
			for i := 1; i < len(cells); i++ {
				got := "legal"
				if columns[i] != "verdict" {
					got = respell(t, m, word, columns[i])
				} else if err := m.Explain(word); err != nil {
					got = err.Error()
				}
				if checked++; got != cells[i] {
					t.Errorf("%s, %s: got %s, but the page says %s", word, columns[i], got, cells[i])
				}
			}
		}
	}
	if checked == 0 {
		t.Error("the page has no table of words")
	}
}
