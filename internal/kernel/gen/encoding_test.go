package main

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// Each instruction that is written as bytes has a comment that says what it should be.
func TestHandEncodedInstructions(t *testing.T) {
	for arch, tool := range map[string][]string{
		"amd64": {"x86_64-linux-gnu-objdump", "-mi386:x86-64"},
		"arm64": {"aarch64-linux-gnu-objdump", "-maarch64"},
	} {
		t.Run(arch, func(t *testing.T) {
			if _, err := exec.LookPath(tool[0]); err != nil {
				t.Skip(err)
			}
			out := &output{}
			for _, tier := range tiers[arch] {
				out.addTier(tier)
			}
			var code []byte
			var want []string
			for _, line := range regexp.MustCompile(`\t((?:LONG|WORD) .*) // (.*)`).FindAllStringSubmatch(out.assembly.String(), -1) {
				for datum := range strings.SplitSeq(line[1], "; ") {
					directive, number, _ := strings.Cut(datum, " $")
					value, _ := strconv.ParseUint(number, 0, 32)
					size := map[string]int{"amd64 BYTE": 1, "amd64 WORD": 2, "amd64 LONG": 4, "arm64 WORD": 4}[arch+" "+directive]
					code = append(code, binary.LittleEndian.AppendUint32(nil, uint32(value))[:size]...)
				}
				want = append(want, line[2])
			}
			path := filepath.Join(t.TempDir(), "code")
			if err := os.WriteFile(path, code, 0o600); err != nil {
				t.Fatal(err)
			}
			listing, err := exec.Command(tool[0], tool[1], "-D", "-bbinary", "--no-show-raw-insn", path).Output()
			if err != nil {
				t.Fatal(err)
			}
			got := regexp.MustCompile(`(?m)^ +\w+:\t(.*)$`).FindAllStringSubmatch(string(listing), -1)
			if len(got) != len(want) || len(want) == 0 {
				t.Fatalf("objdump read %d instructions, want %d", len(got), len(want))
			}
			for i := range want {
				if read := strings.Join(strings.Fields(got[i][1]), " "); read != want[i] {
					t.Fatalf("objdump reads %q, want %q", read, want[i])
				}
			}
		})
	}
}
