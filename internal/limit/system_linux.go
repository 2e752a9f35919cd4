package limit

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime/metrics"
	"strconv"
	"strings"
	"syscall"
)

// allowance leaves a margin for garbage, for the gaps that a growing slice leaves behind, and
// for what a stage allocates between two checks. To pass a cap by one page is fatal, so its
// margin is the larger.
func allowance() int64 {
	hardCap := min(controlGroupCap(os.DirFS("/")), resourceCap(syscall.RLIMIT_DATA), addressSpace())
	return min(hardCap/10*6, installed()/10*8)
}

// installed returns the size of the machine's memory and swap space.
func installed() int64 {
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) != nil {
		return noCap
	}
	return (int64(info.Totalram) + int64(info.Totalswap)) * int64(info.Unit)
}

// resourceCap returns a limit that ulimit has set.
func resourceCap(resource int) int64 {
	limit := syscall.Rlimit{Cur: noCap}
	_ = syscall.Getrlimit(resource, &limit) // a failure leaves it unlimited
	return int64(min(limit.Cur, noCap))
}

// addressSpace returns what "ulimit -v" leaves for the heap. That is far less than its
// figure, since the runtime reserves most of a gigabyte of addresses for its own tables.
func addressSpace() int64 {
	const arena = 64 * megabyte // the heap takes addresses in pieces of this size
	limit := resourceCap(syscall.RLIMIT_AS)
	if limit == noCap {
		return noCap
	}
	var pages int64
	status, _ := os.ReadFile("/proc/self/statm") // without it, all addresses count as free
	_, _ = fmt.Sscan(string(status), &pages)
	mapped := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(mapped)
	return (limit-pages*int64(os.Getpagesize()))/arena*arena + int64(mapped[0].Value.Uint64())
}

// controlGroupCap returns the least limit of the process's control group and of the
// groups above it. This is how a container's memory is capped.
func controlGroupCap(root fs.FS) int64 {
	least := int64(noCap)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // a system without it has no such cap
	for line := range strings.Lines(string(groups)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controller, group, _ := strings.Cut(line, ":")
		file, limitsMemory := map[string]string{"": "memory.max", "memory": "memory.limit_in_bytes"}[controller] // versions 2 and 1
		for more := limitsMemory; more; group = path.Dir(group) {
			text, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", controller, group, file))
			if bytes, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
				least = min(least, bytes)
			}
			more = len(group) > len("/")
		}
	}
	return least
}
