//go:build unix

package batch

import (
	"io/fs"
	"os"
	"syscall"
)

// canStandIn gives the draft the owner and group of the old file, and reports whether it
// can then take that file's place unnoticed. It cannot if the old file has other names too.
func canStandIn(draft *os.File, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink <= 1 && draft.Chown(int(stat.Uid), int(stat.Gid)) == nil
}
