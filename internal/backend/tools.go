package backend

import (
	"io/fs"
	"os/exec"
	"path/filepath"
)

// FindTool returns the path of a host program, or "". It also looks where
// PATH often does not: Debian keeps runc in sbin, and MCP clients pass little PATH.
func FindTool(name string) string {
	for _, dir := range []string{"", "/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin", "/opt/homebrew/bin"} {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path
		}
	}
	return ""
}

// FolderBytes is the room that a folder's files take. It leaves out what cannot be read, or goes meanwhile.
func FolderBytes(dir string) (sum int64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			sum += allocated(info)
		}
		return nil
	})
	return sum
}
