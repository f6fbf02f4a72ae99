package link

import (
	"bytes"
	"crypto/rand"
	"debug/elf"
	"debug/pe"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"net"
	"os"
	"strconv"
	"strings"
	"time"
)

// The bootstrap comes before every session with a guest. Old agents live on in
// running computers, so it is frozen. It is three lines:
//
//	host:  CUBICLE-LINK-1 hello NONCE
//	guest: CUBICLE-LINK-1 NONCE BUILD
//	host:  CUBICLE-LINK-1 NONCE SIZE
//
// Each side skips what comes before the line that it waits for, since a serial
// port keeps stale bytes. A SIZE of 0 starts the session. Any other is followed
// by a new agent, which the guest stores and restarts into.
const marker = "CUBICLE-LINK-1 "

const (
	maxStaleBytes = 4 << 20
	bootstrapTime = 30 * time.Second
)

// ErrReplaced ends a bootstrap that replaced the agent. The new one connects again.
var ErrReplaced = errors.New("the guest agent was replaced")

// Agent is a binary that runs in guests.
type Agent struct {
	Path string
	// Build differs between any two builds that differ.
	Build string
}

// ReadAgent identifies the Linux or Windows binary at path by the build id that Go put in it.
func ReadAgent(path string) (Agent, error) {
	id, err := readBuildID(path)
	if err != nil {
		return Agent{}, err
	}
	sum := fnv.New64a()
	_, _ = sum.Write(id)
	return Agent{path, hex.EncodeToString(sum.Sum(nil))}, nil
}

// readBuildID finds a Linux binary's id in a note, and a Windows binary's in quotes at the start of the code.
func readBuildID(path string) ([]byte, error) {
	missing := fmt.Errorf("%s has no Go build id", path)
	if f, err := pe.Open(path); err == nil {
		defer func() { _ = f.Close() }()
		head := make([]byte, 1024)
		if code := f.Section(".text"); code != nil {
			_, _ = code.ReadAt(head, 0) // What is missing has no id.
		}
		_, rest, _ := bytes.Cut(head, []byte(`Go build ID: "`))
		if id, _, found := bytes.Cut(rest, []byte(`"`)); found {
			return id, nil
		}
		return nil, missing
	}
	f, err := elf.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	if note := f.Section(".note.go.buildid"); note != nil {
		return io.ReadAll(note.Open())
	}
	return nil, missing
}

// Greet runs the host's side of the bootstrap. On any error it closes conn.
func Greet(conn net.Conn, agent Agent) (*Session, error) {
	return bootstrap(conn, Client, func() error {
		nonce := rand.Text()
		if _, err := fmt.Fprintf(conn, "%shello %s\n", marker, nonce); err != nil {
			return err
		}
		build, err := awaitLine(conn, marker+nonce+" ")
		if err != nil {
			return err
		}
		var binary []byte
		if build != agent.Build {
			if binary, err = os.ReadFile(agent.Path); err != nil {
				return err
			}
		}
		if _, err := fmt.Fprintf(conn, "%s%s %d\n", marker, nonce, len(binary)); err != nil || binary == nil {
			return err
		}
		if _, err := conn.Write(binary); err != nil {
			return err
		}
		return ErrReplaced
	})
}

// Answer runs the guest's side of the bootstrap, and stores a new agent at
// replacement. On any error it closes conn.
func Answer(conn net.Conn, build, replacement string) (*Session, error) {
	return bootstrap(conn, Server, func() error {
		// The host may accept long before it has a call to make.
		_ = conn.SetDeadline(time.Time{})
		line, err := awaitSize(conn, build)
		if err != nil {
			return err
		}
		size, err := strconv.ParseUint(line, 10, 63)
		if err != nil || size == 0 {
			return err
		}
		f, err := os.OpenFile(replacement+".part", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o755)
		if err != nil {
			return err
		}
		_, err = io.CopyN(f, conn, int64(size))
		if err := errors.Join(err, f.Close()); err != nil {
			return err
		}
		if err := os.Rename(f.Name(), replacement); err != nil {
			return err
		}
		return ErrReplaced
	})
}

// awaitSize answers every greeting, since one may be a dead daemon's, until the latest is followed up.
func awaitSize(conn net.Conn, build string) (string, error) {
	for nonce := ""; ; {
		line, err := awaitLine(conn, marker)
		if err != nil {
			return "", err
		}
		switch word, rest, _ := strings.Cut(line, " "); {
		case word == "hello":
			nonce = rest
			_ = conn.SetDeadline(time.Now().Add(bootstrapTime))
			if _, err := fmt.Fprintf(conn, "%s%s %s\n", marker, nonce, build); err != nil {
				return "", err
			}
		case word == nonce && nonce != "":
			return rest, nil
		}
	}
}

func bootstrap(conn net.Conn, side func(io.ReadWriteCloser) *Session, exchange func() error) (*Session, error) {
	_ = conn.SetDeadline(time.Now().Add(bootstrapTime))
	if err := exchange(); err != nil {
		_ = conn.Close()
		return nil, err
	}
	_ = conn.SetDeadline(time.Time{})
	return side(conn), nil
}

// awaitLine returns the rest of the first line that holds prefix. It reads byte
// by byte, so as to take nothing of the session that follows.
func awaitLine(r io.Reader, prefix string) (string, error) {
	const keep = 256
	var line []byte
	var b [1]byte
	for range maxStaleBytes {
		if _, err := io.ReadFull(r, b[:]); err != nil {
			return "", err
		}
		if b[0] != '\n' {
			line = append(line[max(0, len(line)-keep):], b[0])
			continue
		}
		if at := strings.LastIndex(string(line), prefix); at >= 0 {
			return string(line[at+len(prefix):]), nil
		}
		line = nil
	}
	return "", errors.New("the peer does not speak Cubicle's link protocol")
}
