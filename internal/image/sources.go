package image

import (
	"archive/tar"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/link"
)

// mmdebstrap writes apt's sources as lines, and Debian's container images as stanzas.
const (
	sourceLines   = "/etc/apt/sources.list"
	sourceStanzas = "/etc/apt/sources.list.d/debian.sources"
)

// SourceFiles are the files of an image that [Mirror.Open] takes.
var SourceFiles = []string{sourceLines, sourceStanzas, link.ImageEnvPath}

// source is one of Debian's archives.
type source struct{ suite, url string }

// sources returns the operator's mirror, or else the archives that the computer's image was
// built from, or else those of a built-in image in the cache.
func (m Mirror) sources(built map[string]string) ([]source, error) {
	if m.URL != "" {
		return []source{{Suite, strings.TrimRight(m.URL, "/")}}, nil
	}
	if found := sourcesIn(built); found != nil {
		return found, nil
	}
	for _, template := range Templates() {
		archives, _ := filepath.Glob(m.Cache.Archive(ID(template.Name + "-*")))
		for _, archive := range slices.Backward(archives) {
			if found := sourcesIn(sourceFilesOf(archive)); found != nil {
				return found, nil
			}
		}
	}
	return nil, errors.New("the computer's image names no Debian mirror that the daemon may use: the operator must set `mirror`")
}

func sourcesIn(files map[string]string) (found []source) {
	// This marks an OCI image, whose maker does not get to choose what the daemon fetches.
	if _, foreign := files[link.ImageEnvPath]; foreign {
		return nil
	}
	add := func(url, suite string, components []string) {
		web := strings.HasPrefix(url, "http://") || strings.HasPrefix(url, "https://")
		known := slices.Contains([]string{Suite, Suite + "-updates", Suite + "-security"}, suite)
		again := slices.ContainsFunc(found, func(s source) bool { return s.suite == suite })
		if web && known && !again && slices.Contains(components, "main") {
			found = append(found, source{suite, strings.TrimRight(url, "/")})
		}
	}
	for line := range strings.Lines(files[sourceLines]) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if at := slices.IndexFunc(words, func(w string) bool { return strings.Contains(w, "://") }); at > 0 && at+2 < len(words) && words[0] == "deb" {
			add(words[at], words[at+1], words[at+2:])
		}
	}
	stanza := map[string][]string{}
	for line := range strings.Lines(files[sourceStanzas] + "\n\n") {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(line) != "" {
			stanza[strings.ToLower(key)] = strings.Fields(value)
			continue
		}
		if slices.Contains(stanza["types"], "deb") && len(stanza["uris"]) > 0 && !slices.Contains(stanza["enabled"], "no") {
			for _, suite := range stanza["suites"] {
				add(stanza["uris"][0], suite, stanza["components"])
			}
		}
		clear(stanza)
	}
	return found
}

func sourceFilesOf(archive string) map[string]string {
	file, err := os.Open(archive)
	if err != nil {
		return nil
	}
	defer file.Close()
	for files := tar.NewReader(file); ; {
		header, err := files.Next()
		if err != nil {
			return nil
		}
		name := path.Join("/", header.Name)
		if name == sourceLines || name == sourceStanzas {
			text, _ := io.ReadAll(files)
			return map[string]string{name: string(text)}
		}
	}
}
