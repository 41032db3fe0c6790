// Package web serves the page for exploring models. docs/page.md is its manual.
package web

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"runtime"
	"strings"
	"time"

	"github.com/wugsmith/wugsmith"
)

//go:embed static
var static embed.FS

// A Model is one that the page offers.
type Model struct {
	Name string
	*wugsmith.Model
}

type server struct {
	host   string
	models []Model
	turns  turns // for all but maps
	atlas  *atlas
}

// Serve answers on a listener until the context ends. Host is the name that it was opened under.
// The first of the models, of which there must be one, is the default.
func Serve(ctx context.Context, listener net.Listener, host string, models []Model) error {
	s := newServer(host, models)
	go s.warmUp(ctx)
	httpServer := &http.Server{
		Handler:        s.handler(),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: 64 << 10, // other local servers' cookies come here too
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   2 * mapPatience,
		IdleTimeout:    time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = httpServer.Close() })() // Serve reports how it ended
	if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return ctx.Err()
}

func newServer(host string, models []Model) *server {
	s := &server{host: host, turns: make(turns, min(max(runtime.GOMAXPROCS(0), 2), 4)), atlas: newAtlas()}
	for _, m := range models {
		for base, n := m.Name, 2; s.find(m.Name) != nil; n++ {
			m.Name = fmt.Sprintf("%s (%d)", base, n)
		}
		s.models = append(s.models, m)
	}
	return s
}

func (s *server) find(name string) *wugsmith.Model {
	for _, m := range s.models {
		if m.Name == name {
			return m.Model
		}
	}
	return nil
}

// warmUp does the work that the default model's first answers would wait for. A failure will show again in those.
func (s *server) warmUp(ctx context.Context) {
	model := s.models[0].Model
	anyLength := wugsmith.Constraints{Len: wugsmith.Length{Max: 24}}
	if words, _ := model.Shortlist(ctx, wugsmith.SampleOptions{N: 1, Constraints: anyLength}); len(words) > 0 {
		var oneOfEach []string // each length has its own percentiles
		for length := range anyLength.Len.Max {
			oneOfEach = append(oneOfEach, strings.Repeat(string([]rune(words[0].Text)[:1]), length+1))
		}
		_, _ = model.Score(ctx, oneOfEach, wugsmith.ScoreOptions{Percentile: true})
	}
	_, _ = s.atlas.answer(ctx, &request{model: model})
}

func (s *server) handler() http.Handler {
	files, _ := fs.Sub(static, "static") // the name is valid
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /api/models", s.listModels)
	mux.Handle("GET /api/words", s.api(patience, s.inTurn(inventWords)))
	mux.Handle("GET /api/score", s.api(patience, s.inTurn(scoreWord)))
	mux.Handle("GET /api/ipsum", s.api(patience, s.inTurn(writeIpsum)))
	mux.Handle("GET /api/map", s.api(mapPatience, s.atlas.answer))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		site := r.Header.Get("Sec-Fetch-Site")
		switch {
		case !s.knowsHost(r.Host):
			http.Error(w, "This server does not answer to that name. Use the address that sample serve printed.", http.StatusForbidden)
		case strings.HasPrefix(r.URL.Path, "/api/") && (site == "cross-site" || site == "same-site"):
			http.Error(w, "This server works only for its own page.", http.StatusForbidden)
		default:
			mux.ServeHTTP(w, r)
		}
	})
}

// knowsHost refuses the names that another site could point at this computer, to read the answers as its own.
// A server that was opened to the network answers to any number, since nobody can point a number elsewhere.
func (s *server) knowsHost(header string) bool {
	local := func(name string) bool {
		address, err := netip.ParseAddr(name)
		return strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
	}
	name := (&url.URL{Host: header}).Hostname()
	_, notNumber := netip.ParseAddr(name)
	return local(name) || !local(s.host) && (notNumber == nil || strings.EqualFold(name, s.host))
}

// turns bounds how many requests work at once, and so the memory that they take.
type turns chan struct{}

// take waits for a turn, which the caller must give back unless the context ended first.
func (t turns) take(ctx context.Context) error {
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t turns) giveBack() { <-t }
