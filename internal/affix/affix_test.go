package affix

import (
	"slices"
	"strings"
	"testing"
)

func TestAffixesAreLearnedFromTheWords(t *testing.T) {
	words := strings.Fields(`
		walk walks talk talks jump jumps look looks unwalk untalk unjump unlook
		shake shaking smile smiling skate skating trade trading
		stop stopped drop dropped trim trimmed plan planned
		стол столы шкаф шкафы завод заводы билет билеты walker
		plant glide grip мост`)
	affixes := Learn(words, func(word string) bool { return slices.Contains(words, word) })
	for word, want := range map[string]bool{
		"plants": true, "unplant": true, "gliding": true, "gripped": true, "мосты": true,
		"planter": false, // -er was seen but once
		"blicks":  false,
	} {
		if affixes.Derived(word) != want {
			t.Errorf("%s: got %v", word, !want)
		}
	}
}
