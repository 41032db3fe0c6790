package kernel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// adviseHugePages asks for huge pages behind a large array, which saves faults and TLB misses.
// Arrays that are allocated together lie together, so the advice goes out to whole pages and covers neighbours too.
func adviseHugePages(data []float32) {
	const hugePage, large = 2 << 20, 64 << 10
	if len(data) >= large {
		start := uintptr(unsafe.Pointer(&data[0]))
		lo, hi := start&^(hugePage-1), (start+4*uintptr(len(data))+hugePage-1)&^(hugePage-1)
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, lo, hi-lo, unix.MADV_HUGEPAGE) // only advice
	}
}
