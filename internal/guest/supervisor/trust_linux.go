package supervisor

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// operatorsCAs holds the certificates of the setting ca_certificates, each named by its hash.
const operatorsCAs = "/usr/local/share/ca-certificates/cubicle"

//go:embed trust-in-chromium.sh
var chromiumHook []byte

// hookChromium has update-ca-certificates tell Chromium too, which does not read the system's list.
func hookChromium() {
	const path = "/etc/ca-certificates/update.d/cubicle-chromium"
	if present, _ := os.ReadFile(path); !slices.Equal(present, chromiumHook) {
		_ = os.WriteFile(path, chromiumHook, 0o755) // An image may have no such folder.
	}
}

// trust makes these the operator's certificate authorities in the computer.
func trust(ctx context.Context, certificates [][]byte) error {
	files := map[string][]byte{}
	for _, der := range certificates {
		files[fmt.Sprintf("%s/%x.crt", operatorsCAs, sha256.Sum256(der))] = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	}
	present, _ := filepath.Glob(operatorsCAs + "/*")
	if len(present) == len(files) && !slices.ContainsFunc(present, func(path string) bool { return files[path] == nil }) {
		return nil
	}

	err := errors.Join(os.RemoveAll(operatorsCAs), os.MkdirAll(operatorsCAs, 0o755))
	for path, text := range files {
		err = errors.Join(err, os.WriteFile(path, text, 0o644))
	}
	update := exec.CommandContext(context.WithoutCancel(ctx), "/usr/sbin/update-ca-certificates")
	update.Env = []string{"PATH=/usr/sbin:/usr/bin:/sbin:/bin"}
	err = errors.Join(err, update.Run())
	if err != nil {
		_ = os.RemoveAll(operatorsCAs) // So the next settings try again.
	}
	return err
}
