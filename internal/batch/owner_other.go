//go:build !unix

package batch

import (
	"io/fs"
	"os"
)

// canStandIn reports whether a draft can take the place of an old file unnoticed. Here the
// owner and the links of a file are out of reach, so only writing into it keeps them.
func canStandIn(*os.File, fs.FileInfo) bool { return false }
