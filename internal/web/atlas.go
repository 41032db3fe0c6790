package web

import (
	"context"
	"encoding/json"
	"math"
	"sync"

	"github.com/wugsmith/wugsmith"
)

// An atlas keeps each model's map, which takes some seconds to make. It makes one at a time.
type atlas struct {
	making turns
	made   sync.Map // of JSON, by *wugsmith.Model
}

func newAtlas() *atlas { return &atlas{making: make(turns, 1)} }

func (a *atlas) answer(ctx context.Context, r *request) (any, error) {
	if answer, ok := a.made.Load(r.model); ok {
		return answer, nil
	}
	if err := a.making.take(ctx); err != nil {
		return nil, err
	}
	defer a.making.giveBack()
	if answer, ok := a.made.Load(r.model); ok { // made during the wait
		return answer, nil
	}
	wordMap, err := r.model.WithThreads(1).Map(ctx, wugsmith.SampleOptions{}) // one thread leaves room for the other actions
	if err != nil {
		return nil, err
	}
	answer, err := json.Marshal(forPage(wordMap))
	if err == nil {
		a.made.Store(r.model, json.RawMessage(answer))
	}
	return json.RawMessage(answer), err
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
	Ending string `json:"ending"`
	Shade  int    `json:"shade"`
}

func forPage(wordMap wugsmith.WordMap) pageMap {
	short := func(x float64) float64 { return math.Round(x*1000) / 1000 }
	m := pageMap{Clusters: []cluster{}}
	for _, p := range wordMap.Places {
		m.Places = append(m.Places, place{p.Text, p.Real, short(p.X), short(p.Y), p.Cluster})
	}
	for _, c := range wordMap.Clusters {
		m.Clusters = append(m.Clusters, cluster{c.Ending, c.Shade})
	}
	return m
}
