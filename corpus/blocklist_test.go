package corpus

import (
	"strings"
	"testing"
)

func expect(t *testing.T, b *Blocklist, blocked bool, words string) {
	t.Helper()
	for word := range strings.FieldsSeq(words) {
		if b.Blocks(word) != blocked {
			t.Errorf("Blocks(%q) = %v", word, !blocked)
		}
	}
}

func TestBlocklist(t *testing.T) {
	b := NewBlocklist(nil)
	expect(t, b, true, `fuck unfuckable FUCK phuck fukk fuuuck fucq fück f.u.c.k f-uck shyt sh1t $hit gloshitter kunt qunt bytch b!tch
		ass asses azz a55 asss big-ass dumbassery tit titz cum kum anal rape rapeful sunrape kok dik dikhead
		nigger niggger nygger niqqer phaggot fagling kike kyke spic wetbak retardo nazify putain cabrón хуй`)
	expect(t, b, false, `as class passage assimilate title constitute cucumber document analysis canal therapeutic trapeze
		con cook bob pistol spice spicy butter monger success lunacy medic cocoa sheet shoot escort bite wug blicket мир`)
	if b.Blocks("") || b.Blocks(strings.Repeat("s", 1<<20)) {
		t.Error("blocked a word with no stem in it")
	}
}

func TestUsersOwnStems(t *testing.T) {
	b := NewBlocklist(NewSet([]string{"zorp", "quaffle", "кот", "café", "*", "~"}))
	expect(t, b, true, "zorp unzorped zorrp sorp dekuaffle котёнок cafeteria fuck")
	expect(t, b, false, "zor absorption кит wug")
}

func BenchmarkNewBlocklist(b *testing.B) {
	for b.Loop() {
		NewBlocklist(nil)
	}
}
