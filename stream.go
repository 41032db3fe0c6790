package wugsmith

import (
	"context"
	"iter"
	"time"
)

const (
	// A stream is scored in batches of so many words at most. The larger a batch, the more prefixes it shares.
	streamBatch = 1 << 18
	// When the input pauses this long, someone is typing or waiting, and what has come is answered.
	streamPause = 10 * time.Millisecond
)

// ScoreStream scores any number of words in bounded memory, and yields them in order, a batch at a time.
// Reading, scoring and the caller's own work overlap. An error, from the input or the context, comes last.
// If the caller stops early, the input is dropped when it next yields.
func (m *Model) ScoreStream(
	ctx context.Context, words iter.Seq2[string, error], opts ScoreOptions,
) iter.Seq2[[]Scored, error] {
	return func(yield func([]Scored, error) bool) {
		if err := m.needWords(); err != nil {
			yield(nil, err)
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		incoming, read, done := make(chan string, 1024), make(chan []string), make(chan []Scored)
		inputErr := make(chan error, 1)
		go func() {
			defer close(incoming)
			for word, err := range words {
				if err != nil {
					inputErr <- err
				}
				if err != nil || !send(ctx, incoming, word) {
					return
				}
			}
		}()
		go func() {
			defer close(read)
			for words := gather(ctx, incoming); len(words) > 0; words = gather(ctx, incoming) {
				send(ctx, read, words)
			}
		}()
		go func() {
			defer close(done)
			for words := range read {
				if scored, err := m.Score(ctx, words, opts); err == nil { // it fails only with the context
					send(ctx, done, scored)
				}
			}
		}()

		for scored := range done {
			if !yield(scored, nil) {
				return
			}
		}
		if ctx.Err() != nil {
			yield(nil, ctx.Err())
		} else if len(inputErr) > 0 {
			yield(nil, <-inputErr)
		}
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// gather waits for words, until it has a full batch or the input pauses or ends.
func gather(ctx context.Context, incoming <-chan string) (words []string) {
	for len(words) < streamBatch {
		var pause <-chan time.Time
		if len(words) > 0 && len(incoming) == 0 {
			pause = time.After(streamPause)
		}
		select {
		case word, open := <-incoming:
			if !open {
				return words
			}
			words = append(words, word)
		case <-pause:
			return words
		case <-ctx.Done():
			return nil
		}
	}
	return words
}
