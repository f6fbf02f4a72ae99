package wsb

import (
	"os"
	"path/filepath"

	system "golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

func thisWindows() windows {
	w := windows{build: int(system.RtlGetVersion().BuildNumber)}
	if key, err := registry.OpenKey(registry.LOCAL_MACHINE, `SOFTWARE\Microsoft\Windows NT\CurrentVersion`, registry.QUERY_VALUE); err == nil {
		w.edition, _, _ = key.GetStringValue("EditionID") // Without it, the other causes are tried.
		_ = key.Close()
	}
	// Asking for the feature itself takes an administrator.
	_, err := os.Stat(filepath.Join(os.Getenv("SystemRoot"), "System32", "WindowsSandbox.exe"))
	w.feature = err == nil
	return w
}
