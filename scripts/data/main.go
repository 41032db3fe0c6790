// Command data builds the dictionary and the training list from unpacked packages. scripts/data.sh runs it.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/data/wordgraph"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: data SCOWL-FOLDER HUNSPELL.dic OUT-FOLDER")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func run(scowlFolder, hunspellPath, out string) error {
	scowl, err := readSCOWL(scowlFolder)
	if err != nil {
		return err
	}
	hunspell, err := os.ReadFile(hunspellPath)
	if err != nil {
		return err
	}

	words := dictionary(scowl, string(hunspell))
	graph, err := wordgraph.Build(words)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(out, "dictionary.bin"), []byte(graph), 0o644); err != nil {
		return err
	}
	fmt.Printf("dictionary: %d words in %d bytes\n", len(words), len(graph))

	words = headwords(scowl)
	candidates := len(words)
	words = slices.DeleteFunc(words, corpus.NewBlocklist(nil).Blocks)
	fmt.Printf("training list: %d words, after the blocklist caught %d\n", len(words), candidates-len(words))
	return os.WriteFile(filepath.Join(out, "english.txt"), []byte(strings.Join(words, "\n")+"\n"), 0o644)
}

// A scowlFile is one of SCOWL's lists, such as american-words.35.
type scowlFile struct {
	category string // american-words
	size     int    // from 10, the commonest words, to 95
	words    []string
}

func readSCOWL(folder string) ([]scowlFile, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var files []scowlFile
	for _, entry := range entries {
		category, digits, _ := strings.Cut(entry.Name(), ".")
		size, err := strconv.Atoi(digits)
		if err != nil {
			return nil, fmt.Errorf("%s is not a SCOWL list: %w", entry.Name(), err)
		}
		text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		files = append(files, scowlFile{category, size, strings.Fields(string(text))})
	}
	return files, nil
}

// dictionary returns every word of both sources, with and without its accents. Hunspell's affixes need no
// expanding, because its list was made from SCOWL's inflected forms.
func dictionary(scowl []scowlFile, hunspell string) []string {
	words := map[string]bool{}
	add := func(word string) {
		word = corpus.Normalize(word)
		words[word], words[corpus.Unaccented(word)] = true, true
	}
	for _, file := range scowl {
		for _, word := range file.words {
			add(word)
		}
	}
	for _, entry := range strings.Fields(hunspell)[1:] {
		if stem, _, _ := strings.Cut(entry, "/"); !strings.ContainsAny(stem, "0123456789") {
			add(stem)
		}
	}
	return slices.Sorted(maps.Keys(words))
}
