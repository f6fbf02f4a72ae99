package config

import (
	"bytes"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

func TestCertificatesAsPeopleSaveThem(t *testing.T) {
	server := httptest.NewTLSServer(nil)
	server.Close()
	der := server.Certificate().Raw
	clean := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
	key := string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: []byte("secret")}))
	read := func(text string) (*Config, error) {
		file := filepath.Join(t.TempDir(), "ca.crt")
		os.WriteFile(file, []byte(text), 0o600)
		return load(t, "ca_certificates = "+file, nil, nil)
	}
	for name, text := range map[string]string{
		"clean": clean, "DER": string(der), "Notepad": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "with its key": "Our CA\n" + key + clean,
	} {
		c, err := read(text)
		if err != nil || len(c.Certificates) != 1 || !bytes.Equal(c.Certificates[0], der) {
			t.Errorf("%s gave %d certificates, and %v", name, len(c.Certificates), err)
		}
	}
	for _, text := range []string{"", key, clean[:200]} {
		_, err := read(text)
		if !action.Is(err, action.Invalid) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
