// Package data holds the word lists that are built into the program. scripts/data.sh rebuilds them,
// and README.md credits their sources.
package data

import _ "embed" // for go:embed

// English is the training list: common headwords, sorted, one a line.
//
//go:embed english.txt
var English string

// Dictionary is every word that counts as real English, in the form that package wordgraph reads.
//
//go:embed dictionary.bin
var Dictionary string

// NaughtyWords is the English list of npm's naughty-words, one entry a line.
//
//go:embed naughty-words.txt
var NaughtyWords string

// NaughtyWordsAbroad is that package's lists for other languages, merged, less common English words.
//
//go:embed naughty-words-abroad.txt
var NaughtyWordsAbroad string

// BlockRules adds to NaughtyWords and says which stems count inside a word. Its header gives the syntax.
//
//go:embed block-rules.txt
var BlockRules string
