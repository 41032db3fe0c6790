// Package wugsmith invents plausible words, and says how plausible a word is.
//
// [Open] a model, then ask it to [Model.Sample] new words, [Model.Score] given ones, [Model.Rank] the best,
// write [Model.Ipsum], or find pseudowords [Model.Like] real ones.
//
// A word's score is -ln p of its letters and its end, so lower is more plausible. A word is real when it is in
// the model's list, in a set given to [Model.WithKnown], or, for an English model, in the embedded dictionary.
//
// Nothing here prints. A [Model] is safe for many goroutines, and a call's result depends only on its arguments,
// the seed among them. Error messages name options by the flags of the sample command.
package wugsmith
