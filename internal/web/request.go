package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/wugsmith/wugsmith"
)

const (
	maxQuery = 4096 // bytes
	// A request gets this long, its wait for a turn included.
	patience, mapPatience = 10 * time.Second, time.Minute
)

// A request holds the page's settings. Reading a bad one sets err.
type request struct {
	model  *wugsmith.Model
	values url.Values
	err    error
}

// An action works out the answer to a request, which goes out as JSON.
type action func(context.Context, *request) (any, error)

// A mistake is a fault in the settings, in words for the page.
type mistake string

func (m mistake) Error() string { return string(m) }

func (r *request) text(name string) string { return strings.TrimSpace(r.values.Get(name)) }

func (r *request) length() (length wugsmith.Length) {
	if text := r.text("len"); text != "" {
		if err := length.UnmarshalText([]byte(text)); err != nil {
			r.err = err
		}
	}
	return length
}

// whole reads a whole number. The label is its name on the page.
func (r *request) whole(name, label string, fallback, low, high uint64) uint64 {
	if r.text(name) == "" {
		return fallback
	}
	n, err := strconv.ParseUint(r.text(name), 10, 64)
	if err != nil || n < low || n > high {
		r.err = mistake(fmt.Sprintf("%s must be a whole number from %d to %d", label, low, high))
	}
	return n
}

func (r *request) seed() uint64 { return r.whole("seed", "the seed", 0, 0, 1<<64-1) }

func (r *request) temperature() float64 {
	const tamest, wildest = 0.5, 2.0
	if r.text("temp") == "" {
		return 1
	}
	x, err := strconv.ParseFloat(r.text("temp"), 64)
	if valid := err == nil && x >= tamest && x <= wildest; !valid {
		r.err = mistake(fmt.Sprintf("strangeness must be a number from %g to %g", tamest, wildest))
	}
	return x
}

func (s *server) parse(query string) (*request, error) {
	values, err := url.ParseQuery(query)
	if err != nil || len(query) > maxQuery {
		return nil, mistake("the settings are too long or garbled; shorten them")
	}
	r := &request{model: s.models[0].Model, values: values}
	if name := values.Get("model"); name != "" {
		if r.model = s.find(name); r.model == nil {
			return nil, mistake(fmt.Sprintf("there is no model %q here; pick one from the list", name))
		}
	}
	return r, nil
}

// api runs an action until it is done, its time is up or the client leaves.
func (s *server) api(limit time.Duration, act action) http.HandlerFunc {
	return func(w http.ResponseWriter, httpRequest *http.Request) {
		ctx, cancel := context.WithTimeout(httpRequest.Context(), limit)
		defer cancel()
		var answer any
		r, err := s.parse(httpRequest.URL.RawQuery)
		if err == nil {
			answer, err = act(ctx, r)
		}
		status := http.StatusOK
		if err != nil {
			var message string
			status, message = explain(err)
			answer = map[string]string{"error": message}
		}
		reply(w, status, answer)
	}
}

func (s *server) inTurn(act action) action {
	return func(ctx context.Context, r *request) (any, error) {
		if err := s.turns.take(ctx); err != nil {
			return nil, err
		}
		defer s.turns.giveBack()
		return act(ctx, r)
	}
}

func reply(w http.ResponseWriter, status int, answer any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // the client has left
}

// The library's messages name flags and commands, where the page has fields and views.
var forThePage = strings.NewReplacer(
	"--prefix", "the start", "--suffix", "the ending", "--len", "the length",
	"; try text", "; try Ipsum", "; try words", "; try Invent", "; try plot pairs or plot scores", "; try another model or view",
)

func explain(err error) (status int, message string) {
	if short, ok := errors.AsType[*wugsmith.ShortError](err); ok {
		found := "no new word"
		if short.Found > 0 {
			found = "no more new words"
		}
		return http.StatusUnprocessableEntity, "the model found " + found + " with these settings; loosen them"
	}
	_, mistaken := errors.AsType[mistake](err)
	_, refused := errors.AsType[*wugsmith.RequestError](err)
	switch {
	case mistaken || refused:
		return http.StatusBadRequest, forThePage.Replace(err.Error())
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return http.StatusServiceUnavailable, "that took too long; loosen the settings, or try again"
	}
	return http.StatusInternalServerError, err.Error()
}
