package wugsmith_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/wugsmith/wugsmith"
)

func ExampleModel_Sample() {
	model, err := wugsmith.Open("english")
	if err != nil {
		log.Fatal(err)
	}
	words, err := model.Sample(context.Background(), wugsmith.SampleOptions{
		N:           3,
		Seed:        1,
		Constraints: wugsmith.Constraints{Len: wugsmith.Length{Min: 6, Max: 6}, Suffix: "ix"},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, word := range words {
		fmt.Println(len(word.Text), word.Text[4:], word.Real)
	}
	// Output:
	// 6 ix false
	// 6 ix false
	// 6 ix false
}

func ExampleShortError() {
	model, err := wugsmith.Open("english")
	if err != nil {
		log.Fatal(err)
	}
	words, err := model.Best(context.Background(), 10, wugsmith.Constraints{Match: "^florp[aeo]x$"}, wugsmith.Filter{})
	if short, ok := errors.AsType[*wugsmith.ShortError](err); ok {
		fmt.Println(len(words), short.Exhausted)
	}
	// Output: 3 true
}

func ExampleModel_Score() {
	model, err := wugsmith.Open("english")
	if err != nil {
		log.Fatal(err)
	}
	scored, err := model.Score(context.Background(), []string{"Garden", "plander", "xqzzkv", "日本"},
		wugsmith.ScoreOptions{Percentile: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, word := range scored {
		switch {
		case word.Err != nil:
			fmt.Printf("%s: %v\n", word, word.Err)
		case word.Real:
			fmt.Printf("%s: real\n", word)
		case word.Percentile < 1:
			fmt.Printf("%s: gibberish\n", word)
		default:
			fmt.Printf("%s: plausible\n", word)
		}
	}
	// Output:
	// garden: real
	// plander: plausible
	// xqzzkv: gibberish
	// 日本: the model has no letter "日"
}

func ExampleModel_Rank() {
	model, err := wugsmith.Open("english")
	if err != nil {
		log.Fatal(err)
	}
	ranking, err := model.Rank(context.Background(), wugsmith.SampleOptions{N: 5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(ranking.Invented), ranking.Invented[0].Score < ranking.WorstReal[0].Score)
	// Output: 5 true
}

func ExampleModel_Ipsum() {
	model, err := wugsmith.Open("english")
	if err != nil {
		log.Fatal(err)
	}
	text, err := model.Ipsum(context.Background(), wugsmith.IpsumOptions{Template: "Hello, world!"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d %q %q\n", len(text), text[5:7], text[12:])
	// Output: 13 ", " "!"
}

func ExampleModel_Like() {
	model, err := wugsmith.Open("english")
	if err != nil {
		log.Fatal(err)
	}
	all, err := model.Like(context.Background(), []string{"garden", "window"},
		wugsmith.LikeOptions{N: 2, Overlap: wugsmith.DefaultOverlap})
	if err != nil {
		log.Fatal(err)
	}
	for _, matches := range all {
		for _, match := range matches.Matches {
			fmt.Println(matches.Source, len(match.Text), match.Distance)
		}
	}
	// Output:
	// garden 6 2
	// garden 6 2
	// window 6 2
	// window 6 2
}
