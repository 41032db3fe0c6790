// Package parallel runs many short jobs on a few goroutines.
//
// A training step is hundreds of jobs of some microseconds each, less than it takes to wake a thread.
// So idle members watch for the next job for a moment before they sleep. Nobody waits for a member
// that has not started on a task, which lets a team slow down gently on a busy machine.
package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// patience is how long a member watches for news before it sleeps.
const patience = 150 * time.Microsecond

// A Team runs one job at a time. The goroutine that calls Run is its member 0.
type Team struct {
	current atomic.Pointer[job]
	members []member
}

type member struct {
	asleep atomic.Bool
	wake   chan struct{}
}

type job struct {
	do    func(member, task int) // nil ends the team
	tasks int
	taken []counter // for each member's share of the tasks
	left  counter
}

// A counter has a cache line to itself.
type counter struct {
	atomic.Int64
	_ [56]byte
}

// NewTeam starts a team of up to size members, and no more than can run at once; 0 means that many.
func NewTeam(size int) *Team {
	if cores := runtime.GOMAXPROCS(0); size <= 0 || size > cores {
		size = cores
	}
	t := &Team{members: make([]member, size)}
	for i := range t.members {
		t.members[i].wake = make(chan struct{}, 1)
		if i > 0 {
			go t.serve(i)
		}
	}
	return t
}

// Size counts the members.
func (t *Team) Size() int { return len(t.members) }

// Close ends the team's goroutines.
func (t *Team) Close() { t.post(&job{}) }

// Run calls do for each task from 0 up to tasks, and returns when all are done. Members start on
// their own even share, in order, so that jobs cut alike find their data in the same core's cache.
func (t *Team) Run(tasks int, do func(member, task int)) {
	if tasks <= 1 || t.Size() == 1 {
		for task := range tasks {
			do(0, task)
		}
		return
	}
	j := &job{do: do, tasks: tasks, taken: make([]counter, t.Size())}
	j.left.Store(int64(tasks))
	t.post(j)
	t.work(0, j)
	t.members[0].await(func() bool { return j.left.Load() == 0 })
}

// Split cuts the range from 0 up to n into one piece for each member, and runs those.
func (t *Team) Split(n int, do func(member, lo, hi int)) {
	pieces := min(n, t.Size())
	t.Run(pieces, func(member, i int) { do(member, i*n/pieces, (i+1)*n/pieces) })
}

func (t *Team) post(j *job) {
	t.current.Store(j)
	for i := 1; i < t.Size(); i++ {
		t.members[i].rouse()
	}
}

func (t *Team) serve(self int) {
	for last := (*job)(nil); ; {
		t.members[self].await(func() bool { return t.current.Load() != last })
		if last = t.current.Load(); last.do == nil {
			return
		}
		t.work(self, last)
	}
}

// work does a member's own share of a job, and then what is left of the others'.
func (t *Team) work(self int, j *job) {
	size, done := t.Size(), int64(0)
	for i := range size {
		owner := (self + i) % size
		lo, hi := owner*j.tasks/size, (owner+1)*j.tasks/size
		for lo+int(j.taken[owner].Load()) < hi {
			if task := lo + int(j.taken[owner].Add(1)) - 1; task < hi {
				j.do(self, task)
				done++
			}
		}
	}
	if done > 0 && j.left.Add(-done) == 0 {
		t.members[0].rouse()
	}
}

func (m *member) await(ready func() bool) {
	const looksPerClock = 1000
	var since time.Time
	for looks := 1; !ready(); looks++ {
		switch {
		case looks%looksPerClock != 0:
		case since.IsZero():
			since = time.Now()
		case time.Since(since) > patience:
			m.asleep.Store(true)
			// If the news came meanwhile and somebody has cleared the flag, a wake-up is on its way: take it.
			if !ready() || !m.asleep.Swap(false) {
				<-m.wake
			}
			since = time.Time{}
		}
	}
}

func (m *member) rouse() {
	if m.asleep.Load() && m.asleep.Swap(false) {
		m.wake <- struct{}{}
	}
}
