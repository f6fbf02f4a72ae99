package unattend

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"text/template"

	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
)

//go:embed files
var sources embed.FS

// DoorFiles returns what every boot needs on a disc: what the agent is to do at logon, and the secret of its door.
func DoorFiles(secret wstls.Secret) map[string][]byte {
	// Structs of strings always encode.
	plan, _ := json.Marshal(link.Logon{Version: link.LogonVersion, State: link.WindowsFolder + `\state`, Door: fmt.Sprint(":", wstls.Port)})
	keys, _ := json.Marshal(secret)
	return map[string][]byte{link.LogonFile: plan, link.DoorSecretFile: keys}
}

// SetupFiles returns the files of the disc that Setup finds beside its own.
func SetupFiles(c Choice, password string, agent []byte, secret wstls.Secret) (map[string][]byte, error) {
	all, err := template.ParseFS(sources, "files/*")
	if err != nil {
		return nil, err
	}
	c.Language = cmp.Or(c.Language, "en-US")
	values := map[string]any{"Choice": c, "User": link.User, "Password": password, "Folder": link.WindowsFolder, "Port": wstls.Port}
	files := DoorFiles(secret)
	for _, t := range all.Templates() {
		var text bytes.Buffer
		if err := t.Execute(&text, values); err != nil {
			return nil, err
		}
		files[t.Name()] = bytes.ReplaceAll(bytes.ReplaceAll(text.Bytes(), []byte("\r"), nil), []byte("\n"), []byte("\r\n"))
	}
	files["cubicle.exe"] = agent
	files["task.xml"], err = utf16.NewEncoder().Bytes(files["task.xml"]) // schtasks reads no UTF-8.
	return files, err
}
