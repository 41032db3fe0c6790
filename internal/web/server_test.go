package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/lmtest"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// testModels are the embedded one, an n-gram whose name and words look like markup, and one of sound rules.
func testModels(t *testing.T) []Model {
	_, file := lmtest.NGram(t, ngram.Options{Order: 2}, "<b>a</b>", "<i>b</i>", "a&b", "<a>i")
	var data bytes.Buffer
	path := filepath.Join(t.TempDir(), "model")
	if err := errors.Join(file.Encode(&data), os.WriteFile(path, data.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	return []Model{{"english", must(wugsmith.Open(""))}, {"<b>", must(wugsmith.Open(path))}, {"japanese", must(wugsmith.Open("japanese"))}}
}

// sharedAtlas spares each test the making of the same map.
var sharedAtlas = newAtlas()

func startServer(t *testing.T) (site string) {
	s := newServer("127.0.0.1", testModels(t))
	s.atlas = sharedAtlas
	server := httptest.NewServer(s.handler())
	t.Cleanup(server.Close)
	return server.URL
}

func get(address string) (status int, body string) {
	response := must(http.Get(address))
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func TestAnswersAreTheLibrarys(t *testing.T) {
	site, model := startServer(t), must(wugsmith.Open(""))
	_, body := get(site + "/api/words?len=5-7&prefix=B&suffix=y&temp=1.2&seed=4")
	var got wordList
	if err := json.Unmarshal([]byte(body), &got); err != nil {
		t.Fatal(err)
	}
	want := must(model.Shortlist(t.Context(), wugsmith.SampleOptions{
		N: shortlist, Seed: 4, Temperature: 1.2,
		Constraints: wugsmith.Constraints{Len: wugsmith.Length{Min: 5, Max: 7}, Prefix: "b", Suffix: "y"},
	}))
	if !slices.EqualFunc(got.Words, want, func(a rankedWord, b wugsmith.Scored) bool { return a == rankedWord{b.Text, b.Score, b.Percentile, ""} }) {
		t.Errorf("got %v, want %v", got, want)
	}

	_, body = get(site + "/api/ipsum?paragraphs=2&seed=4")
	text := must(model.Ipsum(t.Context(), wugsmith.IpsumOptions{Paragraphs: 2, Seed: 4, Quick: true}))
	var paragraphs []string
	if err := json.Unmarshal([]byte(body), &paragraphs); err != nil || strings.Join(paragraphs, "\n\n") != strings.TrimSpace(text) {
		t.Errorf("got %s, want %s", body, text)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	site := startServer(t)
	for query, want := range map[string]string{
		"words?len=x":             "is no length",
		"words?len=8-5":           "runs backward",
		"words?len=3&prefix=abcd": "the length 3 and the start",
		"words?suffix=%C3%A9":     "the ending",
		"words?temp=NaN":          "strangeness must be",
		"words?seed=-1":           "the seed must be",
		"words?len=3&prefix=cat":  "no new word",
		"words?prefix=%zz":        "garbled",
		"words?model=../../checkpoints/english.safetensors": "there is no model",
		"words?prefix=" + strings.Repeat("a", 5000):         "too long",
		"score?word=":         "a word has 1 to",
		"score?word=%FF":      "no letter",
		"ipsum?paragraphs=11": "from 1 to 10",
		"map?model=%3Cb%3E":   "try another model",
	} {
		if status, body := get(site + "/api/" + query); status/100 != 4 || !strings.Contains(body, want) || strings.Contains(body, "--") {
			t.Errorf("%.40s: got %d %s, want %q", query, status, body, want)
		}
	}
}

func TestAChainOfWordsWritesOnlyIpsum(t *testing.T) {
	list := must(corpus.Load(t.Context(), []string{"-"}, corpus.Options{
		Text: true, Unit: lm.Words, Stdin: strings.NewReader(strings.Repeat("the cat sat on the mat.\n\n", 20)),
	}))
	chain := must(wugsmith.Train(t.Context(), list, wugsmith.TrainOptions{NGram: &ngram.Options{Order: 2}}))
	server := httptest.NewServer(newServer("localhost", []Model{{"chain", chain}}).handler())
	defer server.Close()
	for query, want := range map[string]string{"ipsum?": "the cat", "words?": "try Ipsum", "score?word=cat": "try Ipsum", "map?": "one LSTM"} {
		if _, body := get(server.URL + "/api/" + query); !strings.Contains(body, want) {
			t.Errorf("%s: got %s, want %q", query, body, want)
		}
	}
}

func TestForeignHostsAndSitesAreRefused(t *testing.T) {
	models := testModels(t)
	for _, c := range []struct {
		listening, host, site string
		want                  int
	}{
		{"127.0.0.1", "127.0.0.1:8137", "same-origin", 200},
		{"127.0.0.1", "LocalHost:9", "", 200},
		{"::1", "[::1]:8137", "", 200},
		{"127.0.0.1", "other.example:8137", "", 403},
		{"127.0.0.1", "localhost.other.example", "", 403},
		{"127.0.0.1", "192.0.2.1:8137", "", 403},
		{"127.0.0.1", "", "", 403},
		{"127.0.0.1", "localhost", "cross-site", 403},
		{"0.0.0.0", "192.0.2.1:8137", "", 200},
		{"0.0.0.0", "other.example", "", 403},
		{"desk.example", "desk.example:8137", "", 200},
	} {
		r, w := httptest.NewRequest("GET", "/api/models", nil), httptest.NewRecorder()
		r.Host = c.host
		r.Header.Set("Sec-Fetch-Site", c.site)
		if newServer(c.listening, models).handler().ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("%+v: got %d", c, w.Code)
		}
	}
}

func TestModelsWithOneNameStayApart(t *testing.T) {
	models := testModels(t)
	models[1].Name = "english"
	if s := newServer("localhost", models); s.find("english") != models[0].Model || s.find("english (2)") != models[1].Model {
		t.Errorf("got %v", s.models)
	}
}

func TestFiftyClientsGetTheirOwnAnswers(t *testing.T) {
	site := startServer(t)
	var addresses, want []string
	for i := range 4 {
		for _, query := range []string{"words?len=5&seed=%d", "score?word=wug%c", "ipsum?paragraphs=1&seed=%d"} {
			addresses = append(addresses, site+"/api/"+fmt.Sprintf(query, 'a'+i))
			_, body := get(addresses[len(addresses)-1])
			want = append(want, body)
		}
	}
	var clients sync.WaitGroup
	for client := range 50 {
		clients.Go(func() {
			i := client % len(addresses)
			if status, body := get(addresses[i]); status != http.StatusOK || body != want[i] {
				t.Errorf("%s: got %d %s, want %s", addresses[i], status, body, want[i])
			}
		})
	}
	clients.Wait()
}

func TestWorkStopsWhenTheClientLeaves(t *testing.T) {
	s := newServer("127.0.0.1", testModels(t))
	server := httptest.NewServer(s.handler())
	ctx, leave := context.WithCancel(t.Context())
	go func() {
		for len(s.atlas.making) == 0 && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		leave()
	}()
	if _, err := http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, "GET", server.URL+"/api/map", nil))); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	server.Close() // waits for the handler
	if _, made := s.atlas.made.Load(s.models[0].Model); made || len(s.atlas.making) > 0 {
		t.Error("the map was finished, or its turn was not given back")
	}
}

func TestAWaitForATurnEndsInAMessage(t *testing.T) {
	s := newServer("127.0.0.1", testModels(t))
	for range cap(s.turns) {
		s.turns <- struct{}{}
	}
	w := httptest.NewRecorder()
	s.api(time.Millisecond, s.inTurn(inventWords))(w, httptest.NewRequest("GET", "/api/words", nil))
	if w.Code != http.StatusServiceUnavailable || !strings.Contains(w.Body.String(), "too long") {
		t.Errorf("got %d %s", w.Code, w.Body)
	}
}

func TestServeEndsWithItsContext(t *testing.T) {
	listener, models := must(net.Listen("tcp", "127.0.0.1:0")), testModels(t)
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- Serve(ctx, listener, "127.0.0.1", models) }()
	if _, body := get("http://" + listener.Addr().String()); !strings.Contains(body, "<title>wugsmith") {
		t.Errorf("got %s", body)
	}
	if stop(); !errors.Is(<-ended, context.Canceled) {
		t.Error("it ended for another reason")
	}
}

func BenchmarkActions(b *testing.B) {
	handler := newServer("localhost", []Model{{"english", must(wugsmith.Open(""))}}).handler()
	for _, query := range []string{
		"words?", "words?len=6-9", "words?suffix=ix", "words?len=12&prefix=z&suffix=ible", "words?len=3", "words?temp=2",
		"score?word=unfrumptiously", "ipsum?paragraphs=3", "ipsum?paragraphs=10", "map?",
	} {
		b.Run(query, func(b *testing.B) {
			ask := func(seed int) {
				w := httptest.NewRecorder()
				if handler.ServeHTTP(w, httptest.NewRequest("GET", fmt.Sprintf("http://localhost/api/%s&seed=%d", query, seed), nil)); w.Code != 200 {
					b.Fatal(w.Body)
				}
			}
			ask(0) // the first does work that the others share
			for seed := 1; b.Loop(); seed++ {
				ask(seed)
			}
		})
	}
}
