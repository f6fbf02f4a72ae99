package secret

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

const keyFormat = "cubicle key 1\n"

// Box is one value in an encrypted file, under a key that is made when it is first written.
//
// Each file starts with a line that names its format. The key follows as 32 bytes,
// and the value as JSON under AES-256-GCM, with the nonce in front.
type Box struct {
	Path, KeyPath string
	// Format is the first line of the file at Path, with its line end.
	Format string
}

// Read leaves into as it is if nothing has been written.
func (b Box) Read(into any) error {
	sealed, err := readVersioned(b.Path, b.Format)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	key, err := b.key()
	if err != nil {
		return err
	}
	text, err := key.Open(nil, nil, sealed, []byte(b.Format))
	if err != nil {
		return errors.New("the file is damaged, or the key is another's")
	}
	return json.Unmarshal(text, into)
}

// Write replaces the value.
func (b Box) Write(value any) error {
	key, err := b.ensureKey()
	if err != nil {
		return err
	}
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.WritePrivate(b.Path, key.Seal([]byte(b.Format), nil, text, []byte(b.Format)))
}

// ensureKey makes the key if there is none.
func (b Box) ensureKey() (cipher.AEAD, error) {
	key, err := b.key()
	if !errors.Is(err, fs.ErrNotExist) {
		return key, err
	}
	fresh := make([]byte, 32)
	_, _ = rand.Read(fresh) // It never fails.
	if err := atomicfile.WritePrivate(b.KeyPath, append([]byte(keyFormat), fresh...)); err != nil {
		return nil, err
	}
	return b.key()
}

func (b Box) key() (cipher.AEAD, error) {
	key, err := readVersioned(b.KeyPath, keyFormat)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

func readVersioned(path, format string) ([]byte, error) {
	data, err := os.ReadFile(path)
	data, known := bytes.CutPrefix(data, []byte(format))
	if err == nil && !known {
		err = errors.New(filepath.Base(path) + " is damaged, or was written by a newer Cubicle")
	}
	return data, err
}
