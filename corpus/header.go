package corpus

import (
	"slices"
	"strconv"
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
			fréquence frecuencia frequenza frequência häufigkeit anzahl aantal частота количество 頻度 频率`,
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

// findHeader returns the row that names the columns, or -1, and the first row of the body.
func (g grid) findHeader(column string) (header, body int) {
	profiles := g.profiles()
	// labels reports whether a row has text above the columns of numbers, as a header or a row of units does.
	labels := func(row []string) bool {
		found := false
		for i, p := range profiles {
			if c := cell(row, i); p.numeric && c != "" {
				if strings.ContainsFunc(c, unicode.IsDigit) || isMissingValue(c) {
					return false
				}
				found = true
			}
		}
		return found
	}

	header, best := -1, 0
	hasNumbers := slices.ContainsFunc(profiles, func(p profile) bool { return p.numeric })
	for i, row := range g.rows[:min(len(g.rows), maxPreamble)] {
		if len(row) < 2 || slices.ContainsFunc(row, isNumber) && !labels(row) {
			continue
		}
		score := 2 * knownNames(row)
		if _, err := strconv.Atoi(column); err != nil && columnNamed(row, column) >= 0 {
			score += 100
		}
		switch {
		case labels(row) && g.isFull(row):
			score++
		case score == 2 && (!g.isFull(row) || hasNumbers && i > 0 || g.followsData(i) || !slices.ContainsFunc(row, namesWords)):
			score = 0 // one familiar word, as any row may hold
		case score < 100 && i > 0 && !hasNumbers && knownNames(row) < len(row)-1:
			score = 0
		}
		if score > best {
			header, best = i, score
		}
	}
	if header < 0 {
		return -1, max(0, slices.IndexFunc(g.rows, func(row []string) bool {
			if isBareWord(row[0]) && row[0] != strings.ToUpper(row[0]) && row[0] == strings.ToLower(row[0]) && len(row) <= g.width {
				return true // no title is one small word
			}
			return g.isFull(row) && (!hasNumbers || slices.ContainsFunc(row, isNumber) || g.separator != spaces && row[1] != "")
		}))
	}
	body = header + 1
	for body < len(g.rows) && labels(g.rows[body]) {
		body++
	}
	return header, body
}

// followsData reports whether a full row stands above row i.
func (g grid) followsData(i int) bool {
	return slices.ContainsFunc(g.rows[:i], func(row []string) bool { return g.isFull(row) && row[1] != "" })
}

func isMissingValue(cell string) bool {
	return strings.HasPrefix(cell, "#") && len(cell) > 1 || slices.Contains([]string{"", "na", "nan", "null", "none", "inf", "infinity", "unknown"}, columnKey(cell))
}

func namesWords(name string) bool { return roleOf(name) == plainName || roleOf(name) == likelyName }

func knownNames(row []string) int {
	known := 0
	for _, name := range row {
		if roleOf(name) != 0 {
			known++
		}
	}
	return known
}

// columnNamed finds a column by its name, or returns -1.
func columnNamed(names []string, name string) int {
	key := columnKey(name)
	return slices.IndexFunc(names, func(n string) bool { return key != "" && columnKey(n) == key })
}
