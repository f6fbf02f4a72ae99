package fly

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

const (
	installTime     = 10 * time.Minute
	maxReleaseBytes = 512 << 20
)

// install fetches the current release, from where Fly's own installer does.
func (b *Backend) install(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, installTime)
	defer cancel()
	system, arch := runtime.GOOS, strings.Replace(runtime.GOARCH, "amd64", "x86_64", 1)
	if system != "windows" {
		system = strings.ToUpper(system[:1]) + system[1:]
	}
	api := b.address("FLY_API_BASE_URL", "https://api.fly.io")
	said, err := fetch(ctx, api+"/app/flyctl_releases/"+system+"/"+arch+"/latest", 4<<10)
	if err != nil {
		return err
	}
	// Nothing but TLS vouches for a release.
	address := strings.TrimSpace(string(said))
	if !strings.HasPrefix(address, "https://") && !strings.HasPrefix(address, api+"/") {
		return fmt.Errorf("no release for %s/%s is offered over HTTPS", system, arch)
	}
	release, err := fetch(ctx, address, maxReleaseBytes)
	if err != nil {
		return err
	}
	if runtime.GOOS == "windows" {
		return b.unzip(release)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(release))
	if err != nil {
		return err
	}
	for entries := tar.NewReader(unpacked); ; {
		head, err := entries.Next()
		if err != nil {
			return fmt.Errorf("the release holds no flyctl: %w", err)
		}
		if head.Typeflag == tar.TypeReg && filepath.Base(head.Name) == "flyctl" {
			return atomicfile.Write(filepath.Join(b.installDir(), "flyctl"), entries, 0o755)
		}
	}
}

func (b *Backend) unzip(release []byte) error {
	files, err := zip.NewReader(bytes.NewReader(release), int64(len(release)))
	if err != nil {
		return err
	}
	for _, name := range []string{"wintun.dll", "flyctl.exe"} {
		data, err := fs.ReadFile(files, name)
		if err == nil {
			err = atomicfile.Write(filepath.Join(b.installDir(), name), bytes.NewReader(data), 0o755)
		}
		if err != nil && name == "flyctl.exe" {
			return err
		}
	}
	return nil
}

func fetch(ctx context.Context, address string, limit int64) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answers %s", address, response.Status)
	}
	return io.ReadAll(http.MaxBytesReader(nil, response.Body, limit))
}
