// Check-languages measures how many real words the built-in languages accept, and how many random strings they refuse.
// scripts/check-languages.sh fetches the lists and runs it.
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/phonotactics"
)

var tune = flag.Bool("tune", false, "use the half of each list that is kept for tuning, and show some words that are refused")

// A check sets a model against a list. An entry is a word cut into its units: letters, or phonemes.
type check struct {
	language, spelling string
	entries            [][]string
	units              []string // of the evenly random strings
}

func main() {
	log.SetFlags(0)
	if flag.Parse(); flag.NArg() != 3 {
		log.Fatal("usage: check-languages [-tune] SPANISH-LIST FRENCH-LIST CMU-INDEX.JS")
	}
	latin, cmu := strings.Split("abcdefghijklmnopqrstuvwxyz", ""), read(flag.Arg(2))
	fmt.Println("| language | spelling | words | accepted | even strings refused | weighted strings refused |\n|---|---|---|---|---|---|")
	for _, c := range []check{
		{"spanish", "roman", spelled(strings.Fields(read(flag.Arg(0)))), latin},
		{"french", "roman", spelled(strings.Fields(read(flag.Arg(1)))), latin},
		{"english-rules", "ipa", pronounced(cmu), slices.Compact(slices.Sorted(maps.Values(arpabet)))},
		{"english-rules", "roman", spelled(corpus.English().Words), latin},
	} {
		if err := c.run(); err != nil {
			log.Fatal(err)
		}
	}
}

func read(path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	return string(text)
}

func inChosenHalf(word string) bool { return (sha256.Sum256([]byte(word))[0]%2 == 0) == *tune }

func spelled(words []string) (entries [][]string) {
	for _, word := range words {
		if word = corpus.Normalize(word); inChosenHalf(word) {
			entries = append(entries, strings.Split(word, ""))
		}
	}
	return entries
}

// cmuEntry matches a word and its phonemes. All the pronunciations of a word fall in one half.
var cmuEntry = regexp.MustCompile(`(?m)^  "([^"(]+)[^"]*": "([A-Z0-9 ]+)`)

var arpabet = map[string]string{
	"AA": "ɑ", "AE": "æ", "AH": "ʌ", "AH0": "ə", "AO": "ɔ", "AW": "aʊ", "AY": "aɪ", "EH": "ɛ", "ER": "ɝ", "ER0": "ɚ", "EY": "eɪ",
	"IH": "ɪ", "IY": "i", "OW": "oʊ", "OY": "ɔɪ", "UH": "ʊ", "UW": "u",
	"B": "b", "CH": "tʃ", "D": "d", "DH": "ð", "F": "f", "G": "ɡ", "HH": "h", "JH": "dʒ", "K": "k", "L": "l", "M": "m", "N": "n",
	"NG": "ŋ", "P": "p", "R": "ɹ", "S": "s", "SH": "ʃ", "T": "t", "TH": "θ", "V": "v", "W": "w", "Y": "j", "Z": "z", "ZH": "ʒ",
}

func pronounced(dictionary string) (entries [][]string) {
	for _, match := range cmuEntry.FindAllStringSubmatch(dictionary, -1) {
		if !inChosenHalf(match[1]) {
			continue
		}
		phonemes := strings.Fields(match[2])
		for i, code := range phonemes {
			if phonemes[i] = arpabet[code]; phonemes[i] == "" {
				phonemes[i] = arpabet[strings.TrimRight(code, "012")]
			}
		}
		entries = append(entries, phonemes)
	}
	return entries
}

func (c check) run() error {
	model, err := phonotactics.Open(c.language, c.spelling)
	if err != nil {
		return err
	}
	var refused [3][]string
	for i, entries := range [][][]string{c.entries, c.random(c.units), c.random(slices.Concat(c.entries...))} {
		if refused[i], err = refusedBy(model, entries); err != nil {
			return err
		}
	}
	share := func(words []string) float64 { return 100 * float64(len(words)) / float64(len(c.entries)) }
	fmt.Printf("| %s | %s | %d | %.1f%% | %.1f%% | %.1f%% |\n",
		c.language, c.spelling, len(c.entries), 100-share(refused[0]), share(refused[1]), share(refused[2]))
	const shown = 150
	for i := 0; *tune && i < len(refused[0]); i += 1 + len(refused[0])/shown {
		log.Printf("%s %v", refused[0][i], model.Explain(refused[0][i]))
	}
	return nil
}

// random returns, for each entry, a string of as many units, each drawn from the pool.
func (c check) random(pool []string) [][]string {
	random := rand.New(rand.NewPCG(1, 0))
	entries := make([][]string, len(c.entries))
	for i, entry := range c.entries {
		for range entry {
			entries[i] = append(entries[i], pool[random.IntN(len(pool))])
		}
	}
	return entries
}

func refusedBy(model lm.Model, entries [][]string) (refused []string, err error) {
	encoded := make([][]lm.Token, len(entries))
	for i, entry := range entries {
		encoded[i], _ = model.Alphabet().Encode(strings.Join(entry, "")) // an unknown letter gives the empty word, which is illegal
	}
	scores, err := decode.Scores(context.Background(), model, 0, encoded)
	for i, score := range scores {
		if math.IsInf(score, 1) {
			refused = append(refused, strings.Join(entries[i], ""))
		}
	}
	return refused, err
}
