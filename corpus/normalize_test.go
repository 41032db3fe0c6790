package corpus

import "testing"

var spellings = map[string]string{
	"wug": "wug", " WUG\r\n": "wug", "New \t York": "new york", "": "",
	"CAFE\u0301": "café", "O’Brien": "o'brien", "soft\u00adware\u200b": "software",
	"İZMİR": "izmir", "I\u0307zmir": "izmir", "i\u0307zmir": "izmir", "ışık": "ışık",
	"ΟΔΟΣ": "οδος", "ΣΟΦΌΣ ΛΑΌΣ": "σοφός λαός", "προσ": "προσ", "Σ": "σ",
	"Straße": "straße", "kʼa": "kʼa", "می\u200cخواهم": "می\u200cخواهم", "👨\u200d💻": "👨\u200d💻",
}

func TestNormalize(t *testing.T) {
	for word, want := range spellings {
		if got := Normalize(word); got != want {
			t.Errorf("Normalize(%q) = %q, want %q", word, got, want)
		}
	}
}

func FuzzNormalize(f *testing.F) {
	for word := range spellings {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		if once := Normalize(word); Normalize(once) != once {
			t.Errorf("%+q gives %+q, and then %+q", word, once, Normalize(once))
		}
	})
}
