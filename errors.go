package wugsmith

import (
	"cmp"
	"fmt"
)

// MaxWords is the most words that one call makes.
const MaxWords = 10_000_000

// A RequestError reports options that are wrong, or that no word can meet.
type RequestError struct{ message string }

func (e *RequestError) Error() string { return e.message }

func badRequest(format string, args ...any) error {
	return &RequestError{fmt.Sprintf(format, args...)}
}

// A ShortError comes with the words that were found, when they are fewer than were asked for.
type ShortError struct {
	Found, Wanted int
	Exhausted     bool // no other word exists; otherwise the others are too rare to find
	advice        string
}

func (e *ShortError) Error() string {
	why := "the others are too rare to find"
	if e.Exhausted {
		why = "no others exist"
	}
	return fmt.Sprintf("found %d of the %d words asked for, and %s; %s", e.Found, e.Wanted, why, e.advice)
}

// count checks a number of words, of which 0 means 10.
func count(n int) (int, error) {
	if n < 0 || n > MaxWords {
		return 0, badRequest("-n %d: ask for 1 to %d words", n, MaxWords)
	}
	return cmp.Or(n, 10), nil
}
