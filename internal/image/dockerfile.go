package image

import (
	_ "embed"
	"strings"
)

//go:embed Dockerfile
var dockerfile []byte

//go:embed install.sh
var installScript []byte

// DockerBase is the usual value of the Dockerfile's argument BASE.
const DockerBase = "docker.io/library/debian:" + Suite + "-slim"

// DockerContext returns the files from which a Dockerfile builder makes the recipe's image.
func (r Recipe) DockerContext() map[string][]byte {
	files := map[string][]byte{
		"Dockerfile":   dockerfile,
		"dpkg.cfg":     r.DpkgConfig,
		"packages.txt": []byte(strings.Join(r.Packages, "\n")),
		"install.sh":   installScript,
		"setup.sh":     r.Script,
	}
	for name, data := range r.Files {
		files["files/"+name] = data
	}
	return files
}
