package corpus

import (
	"strings"
	"unicode"
)

// What a column's name says of it. Names of words come first, the likeliest lowest.
type columnRole int

const (
	plainName   columnRole = iota + 1 // the words, beyond doubt
	likelyName                        // the words, unless another column has a plain name
	countName                         // how common each word is
	ignoredName                       // neither; but it shows that its row is a header
)

// columnRoles is keyed by columnKey.
var columnRoles = func() map[string]columnRole {
	roles := map[string]columnRole{}
	for role, names := range map[columnRole]string{
		plainName: `word words wordlist wordform headword headwords name names firstname firstnames givenname surname surnames lastname
			mot mots wort palabra palavra parola woord слово kelime nom nombre vorname prenom имя 単語 词 词语 단어`,
		likelyName: `lemma lemmas term terms token tokens entry entries form spelling ortho item text string vocabulary`,
		countName: `count counts freq frequency frequencies occurrences weight weights n number total hits births
			frequence frecuencia frequenza frequencia haufigkeit anzahl aantal частота количество 頻度 频率`,
		ignoredName: `id no index rank year date length len letters syllables score real pos partofspeech class category type tag tags
			gender sex language lang origin source definition meaning gloss translation pronunciation ipa example note notes comment comments`,
	} {
		for name := range strings.FieldsSeq(names) {
			roles[columnKey(name)] = role
		}
	}
	return roles
}()

// columnKey makes "First name", "first_name" and "FIRSTNAME " the same.
func columnKey(name string) string {
	return strings.Map(func(r rune) rune {
		if isLetterOrMark(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, Unaccented(Normalize(name)))
}

// roleOf returns the role of a column's name, or 0 if it is not known.
func roleOf(name string) columnRole {
	key := columnKey(name)
	if role, ok := columnRoles[key]; ok {
		return role
	}
	for _, compound := range []string{"wordcount", "wordfreq", "freqcount", "freqper", "frequencyper", "rawfreq", "totalcount"} {
		if strings.HasPrefix(key, compound) {
			return countName
		}
	}
	return 0
}
