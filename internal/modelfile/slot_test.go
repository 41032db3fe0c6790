package modelfile

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/wugsmith/wugsmith/lm"
)

// saveForEver is the process that TestAKillNeverDamagesAModel kills.
func saveForEver(path string) {
	slot, f := must(Claim(path, true)), example()
	f.Tensors["large"] = lm.Tensor{Shape: []int{1 << 18}, Floats: make([]float32, 1<<18)}
	for i := 0; ; i++ {
		f.Kind = []string{Resume, LSTM}[i%2]
		must(0, slot.Save(f))
		if i == 1 {
			fmt.Println("saved")
		}
	}
}

func TestAKillNeverDamagesAModel(t *testing.T) {
	if path := os.Getenv("SAVE_FOR_EVER"); path != "" {
		saveForEver(path)
	}
	path := filepath.Join(t.TempDir(), "m"+Extension)
	for i := range 15 {
		saver := exec.Command(os.Args[0], "-test.run", t.Name())
		saver.Env = append(os.Environ(), "SAVE_FOR_EVER="+path)
		output := bufio.NewReader(must(saver.StdoutPipe()))
		must(0, saver.Start())
		if line, _ := output.ReadString('\n'); line != "saved\n" {
			t.Fatalf("the saver said %q", line)
		}
		time.Sleep(time.Duration(i) * 300 * time.Microsecond)
		must(0, saver.Process.Kill())
		_ = saver.Wait()
		must(Read(path))
		must(ReadResume(path))
	}
	slot := must(Claim(path, true))
	must(0, slot.Finish(example()))
	slot.Release()
	if left := must(os.ReadDir(filepath.Dir(path))); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestReplacingKeepsLinksAndPrivacy(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes")
	}
	path, link := filepath.Join(t.TempDir(), "m"), filepath.Join(t.TempDir(), "link")
	must(0, os.WriteFile(path, encoded(example())[:40], 0o600))
	must(0, os.Symlink(path, link))
	slot := must(Claim(link, true))
	defer slot.Release()
	must(0, slot.Save(example()))
	must(Read(path))
	if mode := must(os.Stat(path)).Mode().Perm(); mode != 0o600 {
		t.Errorf("the mode became %v", mode)
	}
	if _, err := Claim(path, true); err == nil {
		t.Error("the link and its target were claimed at once")
	}
}
