package corpus_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/wugsmith/wugsmith/corpus"
)

func ExampleLoad() {
	file := strings.NewReader("Birds\nName;Count\nWren;20\nOwl;3\nwren;5\nTern;4\nR2D2;1\n")
	list, err := corpus.Load(context.Background(), []string{"-"}, corpus.Options{Stdin: file, Weights: "linear"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(list.Words, list.Weights)
	fmt.Println(list.Summary())
	// Output:
	// [owl tern wren] [3 4 25]
	// Read 3 words from standard input, in 7 letters: "elnortw"
	//   Layout: a table with words in column 1 ("Name") and counts in column 2 ("Count")
	//   Skipped as title or header: "Birds", "Name;Count"
	//   Counts weigh the words (--weights linear)
	//   Merged 1 duplicate
	//   Dropped 1 with digits ("r2d2")
}
