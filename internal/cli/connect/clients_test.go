package connect

import (
	"os"
	"path/filepath"
	"testing"
)

func TestClaudeDesktopsPackageHasAFileOfItsOwn(t *testing.T) {
	local := filepath.Join(t.TempDir(), "O'Neil [work]")
	t.Setenv("LOCALAPPDATA", local)
	client, _ := Find("Claude Desktop")
	if got := client.File("home", "roaming"); got != filepath.Join("roaming", "Claude", "claude_desktop_config.json") {
		t.Errorf("without the package, the file is %s", got)
	}

	packaged := filepath.Join(local, "Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming", "Claude")
	os.MkdirAll(packaged, 0o700)
	if got := client.File("home", "roaming"); got != filepath.Join(packaged, "claude_desktop_config.json") {
		t.Errorf("with the package, the file is %s", got)
	}
}
