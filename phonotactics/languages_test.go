package phonotactics

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wugsmith/wugsmith/corpus"
)

// misspelled holds, for some spellings, what no word may match. The first choice is a letter of no such word.
var misspelled = map[string]string{
	"japanese hiragana": `[^ぁ-ん]|^[んっゃゅょ]|っ$|っ[^かきくけこさしすせそたちつてとぱぴぷぺぽ]|ん[んっ]|[^きしちにひみりぎじび][ゃゅょ]`,
	"japanese katakana": `[^ァ-ンー]|^[ンッャュョー]|ッ$`,
	"japanese romaji":   `[^a-zōū']|si|ti|tu|zi|di|du|yi|ye|w[^a]|[^aiueoōūn]$`,
	"mandarin pinyin": `[^a-z'üāáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ]|^['iuü]|'[^aeoāáǎàēéěèōóǒò]|[jqxy][üǖǘǚǜ]` +
		`|[aeo][īíǐìūúǔù]|a[ōóǒò]|[īíǐìūúǔùǖǘǚǜ][aeo]|[īíǐì]u|[ūúǔù]i`,
	"spanish roman":         `[^a-zñáéíóúü]|z[eiéí]|q[^u]|qu[aouáóú]|gü[^eiéí]|^rr|[nls]rr|n[pb]|mv|v[lr]|[áéíóú].*[áéíóú]`,
	"french roman":          `[^a-zçéèêâîôûï]|ç[eéèêiy]|q[^u]|n[pb]|^(ss|ll|rr|tt)|è$`,
	"english-rules roman":   `[^a-z]|q[^u]|^(ck|ng|ss|ll)|[vj]$`,
	"hindi-urdu devanagari": `\P{Devanagari}|^\pM|्$|[ा-ौ][ा-ौ्]|^[डढ]़`,
	"hindi-urdu urdu":       `\P{Arabic}|[ےں].|^[ڑھئ]|.آ`,
	"arabic arabic":         `\P{Arabic}|[ةء].|^[اءئة]|اا|.[أإ]`,
}

func TestEverySpellingOfEveryLanguage(t *testing.T) {
	builtins := Builtins()
	if len(builtins) != 7 {
		t.Errorf("there are %d built-in languages, want 7", len(builtins))
	}
	for _, builtin := range builtins {
		for _, spelling := range builtin.Spellings {
			name := builtin.Name + " " + spelling
			t.Run(name, func(t *testing.T) {
				m := open(t, builtin.Name, spelling)
				if want := name == "english-rules roman"; m.English() != want {
					t.Errorf("English() = %v", m.English())
				}
				var wrong *regexp.Regexp
				if misspelled[name] != "" {
					wrong = regexp.MustCompile(misspelled[name])
					// A sound that no rule spells is written as itself, and may be too rare to draw.
					foreign, _, _ := strings.Cut(misspelled[name], "|")
					if letters := strings.Join(m.Alphabet().Letters(), ""); regexp.MustCompile(foreign).MatchString(letters) {
						t.Errorf("the letters are %s", letters)
					}
				}
				for i, word := range drawMany(m, 3000) {
					if corpus.Normalize(word) != word || wrong != nil && wrong.MatchString(word) {
						t.Fatalf("drew %s", word)
					}
					if i < 20 && probability(t, m, respell(t, m, word, spelling)) == 0 {
						t.Fatalf("%s does not score", word)
					}
				}
			})
		}
	}
}

func TestRealWords(t *testing.T) {
	for name, c := range map[string]struct {
		legal   []string // each in all the spellings, in their order
		illegal string
	}{
		"japanese": {
			[]string{"さくら サクラ sakura sakɯɾa", "きっぷ キップ kippu kippɯ", "とうきょう トーキョー tōkyō toːkʲoː", "しんぶん シンブン shinbun ɕimbɯɴ", "きんえん キンエン kin'en kiɴeɴ"},
			"んか っか かっ かっな",
		},
		"mandarin": {
			[]string{"běijīng pei˨˩˦tɕiŋ˥", "xī'ān ɕi˥an˥", "lǜshī ly˥˩ʂɨ˥", "liúxué ljou˧˥ɕɥɛ˧˥", "guìyuán kwei˥˩ɥɛn˧˥"},
			"beǐjīng líuxué gùiyuán xǜ beijing gěn'gí",
		},
		"spanish": {
			[]string{"queso ˈkeso", "guerra ˈɡera", "cigüeña θiˈɡweɲa", "canción kanˈθjon", "árbol ˈaɾbol", "música ˈmusika", "país paˈis"},
			"quaso zena canpo cása rrosa spada",
		},
		"french": {
			[]string{"chanson ʃɑ̃sɔ̃", "maison mɛzɔ̃", "poisson pwasɔ̃", "garçon ɡaʁsɔ̃", "guitare ɡitaʁ", "bouteille butɛj", "nation nasjɔ̃"},
			"çine chanbre qatre",
		},
		"english-rules": {[]string{"blick blɪk", "wug wʌɡ", "stripe stɹaɪp", "little lɪtəl", "badge bædʒ"}, "bnick ngap tlop"},
		"hindi-urdu": {
			[]string{"लड़का لڑکا laṛkā ləɽkaː", "पानी پانی pānī paːniː", "किताब کتاب kitāb kɪt̪aːb", "पक्का پکا pakkā pəkkaː", "आम آم ām aːm"},
			"ड़का ाम",
		},
		"arabic": {
			[]string{"مكتوب مَكْتُوب maktūb maktuːb", "كاتبة كَاتِبَة kātiba kaːtiba", "تقسيم تَقْسِيم taqsīm taqsiːm"},
			"ةكت عحل",
		},
	} {
		m := open(t, name, "")
		for _, entry := range c.legal {
			want := strings.Fields(entry)
			var got []string
			for _, spelling := range m.Spellings() {
				got = append(got, respell(t, m, want[0], spelling))
			}
			if !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		}
		for word := range strings.FieldsSeq(c.illegal) {
			if probability(t, m, word) > 0 || m.Explain(word) == nil {
				t.Errorf("%s allows %s", name, word)
			}
		}
	}
}

func TestProse(t *testing.T) {
	roman := open(t, "arabic", "roman")
	for word, want := range map[string]string{"qamar": "al-qamar", "shams": "ash-shams", "salām": "as-salām", "ṭālib": "aṭ-ṭālib"} {
		if got := roman.Definite(word); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := open(t, "arabic", "").Definite("شمس"); got != "الشمس" {
		t.Errorf("got %s", got)
	}
	japanese := open(t, "japanese", "")
	if got := japanese.Definite("かさ"); got != "かさ" || !japanese.Prose().NoSpaces {
		t.Errorf("Japanese gave %s and %+v", got, japanese.Prose())
	}
	if got := open(t, "urdu", "").Prose().Stop; got != "۔" {
		t.Errorf("Urdu's full stop is %q", got)
	}
	if open(t, "urdu", IPA).Prose().Capitals || !roman.Prose().Capitals {
		t.Error("a romanisation has capitals, and the IPA has none")
	}
}
