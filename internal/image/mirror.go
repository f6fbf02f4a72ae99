package image

import (
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/ulikunitz/xz"
)

// Mirror fetches Debian's packages on the host, for a computer to install with no network
// of its own. It checks hashes only to keep its cache whole: the guest's apt checks the signatures.
type Mirror struct {
	Cache Cache
	// URL is the operator's mirror. Empty means the archives that images were built from.
	URL string
}

// Archives are Debian's, as they are now. Their names are paths in a local copy of them.
type Archives struct {
	// Suites are the copy's top folders. Each is an archive with the suite of that name.
	Suites []string
	// Lists maps the name of each index to its file on the host.
	Lists map[string]string

	dir   string
	files map[string]download
}

type download struct{ url, sha256 string }

// downloadTime bounds one file.
const downloadTime = 20 * time.Minute

// Open fetches the package lists. built holds the [SourceFiles] of the computer's image, as far as
// they are known. They must not come from its guest, which would then choose what the host fetches.
func (m Mirror) Open(ctx context.Context, built map[string]string) (*Archives, error) {
	a := &Archives{Lists: map[string]string{}, dir: m.Cache.path("bundles"), files: map[string]download{}}
	if err := os.MkdirAll(a.dir, 0o755); err != nil {
		return nil, err
	}
	sources, err := m.sources(built)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		if err := a.add(ctx, source.suite, source.url); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a *Archives) add(ctx context.Context, suite, url string) error {
	dists, list := "/dists/"+suite+"/", "main/binary-"+runtime.GOARCH+"/Packages.xz"
	release, err := a.get(ctx, download{url: url + dists + "InRelease"})
	if err != nil {
		return err
	}
	text, err := os.ReadFile(release)
	if err != nil {
		return err
	}
	sum := regexp.MustCompile(`(?m)^ ([0-9a-f]{64}) +\d+ ` + regexp.QuoteMeta(list) + `$`).FindSubmatch(text)
	if sum == nil {
		return fmt.Errorf("the mirror's %sInRelease does not list %s", dists, list)
	}
	packages, err := a.get(ctx, download{url + dists + list, string(sum[1])})
	if err != nil {
		return err
	}
	a.Suites = append(a.Suites, suite)
	a.Lists[suite+dists+"InRelease"], a.Lists[suite+dists+list] = release, packages
	return a.index(packages, suite, url)
}

func (a *Archives) index(packages, suite, url string) error {
	file, err := os.Open(packages)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := xz.NewReader(bufio.NewReader(file))
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, 4<<20)
	var name, sum string
	for lines.Scan() {
		switch key, value, _ := strings.Cut(lines.Text(), ": "); key {
		case "Filename":
			name = value
		case "SHA256":
			sum = value
		case "":
			name, sum = "", ""
		}
		if filepath.IsLocal(name) && filepath.IsLocal(sum) {
			a.files[suite+"/"+name], name = download{url + "/" + name, sum}, ""
		}
	}
	return lines.Err()
}

// Fetch returns the host's copy of a package. It asks the mirror for nothing that the lists lack.
func (a *Archives) Fetch(ctx context.Context, name string) (path string, _ error) {
	d, listed := a.files[name]
	if !listed {
		return "", fmt.Errorf("%.100q is not in Debian's lists", name)
	}
	return a.get(ctx, d)
}

// get keeps each file under its hash.
func (a *Archives) get(ctx context.Context, d download) (string, error) {
	if _, err := os.Stat(filepath.Join(a.dir, d.sha256)); err == nil && d.sha256 != "" {
		return filepath.Join(a.dir, d.sha256), nil
	}
	ctx, cancel := context.WithTimeout(ctx, downloadTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.url, nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s answered %s", request.URL.Redacted(), response.Status)
	}
	file, err := os.CreateTemp(a.dir, "partial-")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(file, hash), response.Body)
	if err := errors.Join(err, file.Chmod(0o644), file.Sync(), file.Close()); err != nil {
		return "", err
	}
	sum := fmt.Sprintf("%x", hash.Sum(nil))
	if d.sha256 != "" && sum != d.sha256 {
		return "", fmt.Errorf("%s does not match its hash; the mirror may be in the middle of an update", request.URL.Redacted())
	}
	return filepath.Join(a.dir, sum), os.Rename(file.Name(), filepath.Join(a.dir, sum))
}
