package apps

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/windows"
)

func TestOnlyTheMenusAppsAreListed(t *testing.T) {
	start, err := windows.KnownFolderPath(windows.FOLDERID_StartMenu, windows.KF_FLAG_CREATE)
	if err != nil {
		t.Fatal(err)
	}
	folder, err := os.MkdirTemp(start, "test")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(folder)
	for _, name := range []string{"Ledger Pro.lnk", "Command Prompt.lnk", "Windows PowerShell (x86).lnk"} {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	listed := map[string]bool{
		"ledger pro": true, "Notepad": true, "Command Prompt": false,
		"Windows PowerShell (x86)": false, "notepad a.txt": false, "regedit": false,
	}
	for name, want := range listed {
		if got, names := (Programs{Env: os.Environ}).Listed(name); got != want {
			t.Errorf("%s: listed is %v, among %q", name, got, names)
		}
	}
}
