package web

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/lm"
)

const shortlist, lookalikes, maxParagraphs = 30, 10, 10

func (s *server) listModels(w http.ResponseWriter, _ *http.Request) {
	type offer struct {
		Name    string `json:"name"`
		HasList bool   `json:"hasList"`
	}
	var offers []offer
	for _, m := range s.models {
		offers = append(offers, offer{m.Name, m.HasList()})
	}
	reply(w, http.StatusOK, offers)
}

type rankedWord struct {
	Word       string  `json:"word"`
	Score      float64 `json:"score"`
	Percentile float64 `json:"percentile"`
	Respelled  string  `json:"respelled,omitempty"` // in the other scripts of a model of sound rules
}

func ranked(model *wugsmith.Model, word wugsmith.Scored) rankedWord {
	var others []string
	for _, spelling := range model.OtherSpellings() {
		if other, err := model.Respell(word.Text, spelling); err == nil {
			others = append(others, other)
		}
	}
	return rankedWord{word.Text, word.Score, word.Percentile, strings.Join(others, " · ")}
}

type wordList struct {
	Words []rankedWord `json:"words"`
	Note  string       `json:"note,omitempty"`
}

func inventWords(ctx context.Context, r *request) (any, error) {
	opts := wugsmith.SampleOptions{
		N: shortlist, Seed: r.seed(), Temperature: r.temperature(),
		Constraints: wugsmith.Constraints{Len: r.length(), Prefix: r.text("prefix"), Suffix: r.text("suffix")},
	}
	if r.err != nil {
		return nil, r.err
	}
	var list wordList
	words, err := r.model.Shortlist(ctx, opts)
	if _, short := errors.AsType[*wugsmith.ShortError](err); short && len(words) > 0 {
		_, list.Note = explain(err)
	} else if err != nil {
		return nil, err
	}
	for _, word := range words {
		list.Words = append(list.Words, ranked(r.model, word))
	}
	return list, nil
}

type verdict struct {
	rankedWord
	Real       bool        `json:"real"`
	PerLetter  float64     `json:"perLetter"`
	Surprises  []surprise  `json:"surprises"`
	Lookalikes []lookalike `json:"lookalikes"`
}

type surprise struct {
	Letter string  `json:"letter"`
	Nats   float64 `json:"nats"`
}

type lookalike struct {
	Text  string `json:"word"`
	Edits int    `json:"edits"`
}

func scoreWord(ctx context.Context, r *request) (any, error) {
	all, err := r.model.Score(ctx, []string{r.text("word")}, wugsmith.ScoreOptions{Percentile: true, Explain: true})
	if err != nil {
		return nil, err
	}
	word := all[0]
	if word.Err != nil {
		return nil, mistake(word.Err.Error())
	}
	if math.IsInf(word.Score, 1) {
		return nil, mistake(fmt.Sprintf("the model rules %q out: it can never make that word", word.Text))
	}
	v := verdict{rankedWord: ranked(r.model, word), Real: word.Real, PerLetter: word.PerLetter}
	for _, s := range word.Surprises {
		v.Surprises = append(v.Surprises, surprise(s))
	}
	for _, l := range r.model.Lookalikes(word.Text, lookalikes) {
		v.Lookalikes = append(v.Lookalikes, lookalike(l))
	}
	return v, nil
}

// writeIpsum takes running text from a model that chains whole words, since that can invent none.
func writeIpsum(ctx context.Context, r *request) (any, error) {
	const roomPerParagraph = 1000 // characters
	wanted, seed := int(r.whole("paragraphs", "paragraphs", 3, 1, maxParagraphs)), r.seed()
	var text string
	switch {
	case r.err != nil:
	case r.model.IsText() && r.model.Unit() != lm.Letters:
		text, r.err = r.model.Text(ctx, wugsmith.TextOptions{N: roomPerParagraph * wanted, Seed: seed})
	default:
		text, r.err = r.model.Ipsum(ctx, wugsmith.IpsumOptions{Paragraphs: wanted, Seed: seed, Quick: true})
	}
	paragraphs := strings.Split(strings.TrimSpace(text), "\n\n")
	return paragraphs[:min(wanted, len(paragraphs))], r.err
}
