package presence

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"time"
)

const version = "3.3.6"

// Packages are the face library and the WebAssembly that it computes with, as npm names them. package.json holds the same versions, for the tests.
var Packages = []string{"@vladmandic/human@" + version, "@tensorflow/tfjs-backend-wasm@4.22.0"}

// files holds the SHA-256 of each file that is taken from them: the code, and the models that find, straighten and describe a face.
var files = map[string]string{
	"LICENSE":               "9a3442b79acaf4fbc7c2e07b7e2d8f84af9bb3871bf08a69d80304ab00640e9a",
	"dist/human.esm.js":     "e7c85047fb9492bd983b43d5217b54e9fb44393966f4c5db7c7ced1fdaf1fd9e",
	"models/blazeface.json": "cd7bbfc078270572beb39f9e5ae67aadbd50b5e67cff37e6d4f6b3ea39312e5f",
	"models/blazeface.bin":  "dc9a97fdc50bc43216554bdd69aa3e7b9361a519ee7bdd996a2f69a98a6f9b72",
	"models/facemesh.json":  "b60ca26f404724f43bd2b1575761d8265180e1f053cc0731caa68462927309e7",
	"models/facemesh.bin":   "3826da640b0a3021161605369ee6af293f75d518040355b960ec71a3390c1c0b",
	"models/faceres.json":   "5b83d49c0385d2e68a05122441b94226313677cae9fcc40b9587ad50079eb4df",
	"models/faceres.bin":    "2c7d2d62b76c97528b736527aa09d310ea71743c9e3e79fb6c62d4b2d73af79b",

	"dist/tfjs-backend-wasm.wasm":      "70a5d516060464e5269f01c74bac1772d6b8ab6cb612acf16b5cdaf61f78d892",
	"dist/tfjs-backend-wasm-simd.wasm": "77ebb28a6d34f371dbbf2086b7f2de8994acd8ea5a3cf1fa24d2c26c840cac7b",
}

var contentTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".wasm": "application/wasm"}

func libraryFile(home, name string) string {
	return filepath.Join(home, folder, "human-"+version, filepath.FromSlash(name))
}

func genuine(name string, data []byte) bool {
	return fmt.Sprintf("%x", sha256.Sum256(data)) == files[name]
}

// Installed reports whether a home has the library.
func Installed(home string) bool {
	for name := range files {
		if _, err := os.Stat(libraryFile(home, name)); err != nil {
			return false
		}
	}
	return true
}

// Library serves the file that the path value "file" names. The code runs with the owner's session, so each file is checked again as it goes out.
func Library(home string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("file")
		var data []byte
		if files[name] != "" {
			data, _ = os.ReadFile(libraryFile(home, name)) // What cannot be read is not genuine.
		}
		if !genuine(name, data) {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", cmp.Or(contentTypes[path.Ext(name)], "application/octet-stream"))
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", `"`+files[name]+`"`)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	})
}
