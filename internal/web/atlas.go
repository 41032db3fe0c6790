package web

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"sync"

	"github.com/wugsmith/wugsmith"
)

const mapWords, mapsKept = 3000, 16

// An atlas keeps the latest maps, since each takes a second or so. It makes one at a time.
type atlas struct {
	making turns

	mu   sync.Mutex
	kept []keptMap // oldest first
}

type keptMap struct {
	model  *wugsmith.Model
	length wugsmith.Length
	answer json.RawMessage
}

func newAtlas() *atlas { return &atlas{making: make(turns, 1)} }

func (a *atlas) answer(ctx context.Context, r *request) (any, error) {
	length := r.length()
	if r.err != nil {
		return nil, r.err
	}
	if !r.model.CanMap() {
		return nil, mistake("a map shows the states of a network, and this model is none; pick an LSTM")
	}
	return a.get(ctx, r.model, length)
}

func (a *atlas) get(ctx context.Context, model *wugsmith.Model, length wugsmith.Length) (json.RawMessage, error) {
	if answer := a.lookUp(model, length); answer != nil {
		return answer, nil
	}
	if err := a.making.take(ctx); err != nil {
		return nil, err
	}
	defer a.making.giveBack()
	if answer := a.lookUp(model, length); answer != nil { // made during the wait
		return answer, nil
	}
	// One thread leaves room for the other actions.
	wordMap, err := model.WithThreads(1).Map(ctx, wugsmith.SampleOptions{N: mapWords, Constraints: wugsmith.Constraints{Len: length}})
	if err != nil {
		return nil, err
	}
	answer, err := json.Marshal(forPage(wordMap))
	if err != nil {
		return nil, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.kept = append(slices.Delete(a.kept, 0, max(0, len(a.kept)+1-mapsKept)), keptMap{model, length, answer})
	return answer, nil
}

func (a *atlas) lookUp(model *wugsmith.Model, length wugsmith.Length) json.RawMessage {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, kept := range a.kept {
		if kept.model == model && kept.length == length {
			return kept.answer
		}
	}
	return nil
}

type pageMap struct {
	Places   []place   `json:"places"`
	Clusters []cluster `json:"clusters"`
}

type place struct {
	Word    string  `json:"word"`
	Real    bool    `json:"real"`
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Cluster int     `json:"cluster"`
}

type cluster struct {
	Ending string  `json:"ending"`
	Size   int     `json:"size"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Shade  int     `json:"shade"`
}

func forPage(wordMap wugsmith.WordMap) pageMap {
	short := func(x float64) float64 { return math.Round(x*1000) / 1000 }
	m := pageMap{Clusters: []cluster{}}
	for _, p := range wordMap.Places {
		m.Places = append(m.Places, place{p.Text, p.Real, short(p.X), short(p.Y), p.Cluster})
	}
	for _, c := range wordMap.Clusters {
		m.Clusters = append(m.Clusters, cluster(c))
	}
	return m
}
