package parallel

import (
	"runtime"
	"testing"
	"time"
)

func TestEveryTaskRunsOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	team := NewTeam(0)
	defer team.Close()
	for round := range 400 {
		runs, inUse := make([]int, round%23), make([]bool, team.Size())
		team.Run(len(runs), func(member, task int) {
			if inUse[member] {
				t.Errorf("member %d has two tasks at once", member)
			}
			inUse[member] = true
			if (round+task)%97 == 0 {
				time.Sleep(3 * patience) // sends the others to sleep
			}
			runs[task]++
			inUse[member] = false
		})
		team.Split(len(runs), func(_, lo, hi int) {
			for i := lo; i < hi; i++ {
				runs[i]++
			}
		})
		for task, n := range runs {
			if n != 2 {
				t.Fatalf("round %d: task %d ran %d times in two jobs", round, task, n)
			}
		}
	}
}
