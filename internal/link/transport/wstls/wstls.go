// Package wstls carries the link to a machine that is reached over a network that others use too.
//
// A hosting service's proxy routes only HTTP on its shared addresses, so each connection is a WebSocket.
// Inside it runs TLS 1.3, in which each end knows the other's key. The daemon's never leaves the host.
// Doors live on in permanent machines, so what they are sent only grows.
package wstls

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"math"
	"math/big"
	"time"
)

const (
	// Port is where a door listens, and Path what it answers.
	Port = 7420
	Path = "/cubicle/v1"
	// KeyVariable holds the machine's own key, and PeerVariable the public half of the daemon's.
	KeyVariable, PeerVariable = "CUBICLE_DOOR_KEY", "CUBICLE_DOOR_PEER"
)

// Key is the seed of an Ed25519 key, in hex.
type Key string

// NewKey returns a random key.
func NewKey() Key {
	seed := make([]byte, ed25519.SeedSize)
	_, _ = rand.Read(seed)
	return Key(hex.EncodeToString(seed))
}

func (k Key) private() (ed25519.PrivateKey, error) {
	seed, err := hex.DecodeString(string(k))
	if err != nil || len(seed) != ed25519.SeedSize {
		return nil, errors.New("the link's key is malformed")
	}
	return ed25519.NewKeyFromSeed(seed), nil
}

// Public returns the half that the other end checks. It is empty for a malformed key, and then matches none.
func (k Key) Public() string {
	private, err := k.private()
	if err != nil {
		return ""
	}
	return hex.EncodeToString(private.Public().(ed25519.PublicKey))
}

// pinned configures either end, to accept one key of the other's and no authority's word.
func pinned(own Key, peer string) (*tls.Config, error) {
	private, err := own.private()
	if err != nil {
		return nil, err
	}
	blank := &x509.Certificate{SerialNumber: big.NewInt(1)}
	certificate, err := x509.CreateCertificate(rand.Reader, blank, blank, private.Public(), private)
	return &tls.Config{
		MinVersion: tls.VersionTLS13, SessionTicketsDisabled: true, ClientAuth: tls.RequireAnyClientCert,
		Certificates:       []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}},
		InsecureSkipVerify: true, //nolint:gosec // VerifyConnection checks the key itself.
		VerifyConnection: func(state tls.ConnectionState) error {
			if key, ok := state.PeerCertificates[0].PublicKey.(ed25519.PublicKey); !ok || hex.EncodeToString(key) != peer {
				return errors.New("the other end does not hold this machine's key")
			}
			return nil
		},
	}, err
}

// Boot is what makes a machine a computer. Until it is asked for, the door alone runs, and the disk holds still.
type Boot struct {
	// Setup is a script for sh, which must succeed before Init is started.
	Setup string   `json:"setup"`
	Init  []string `json:"init"`
	Env   []string `json:"env"`
}

// order opens a connection. With none of its fields, the door only answers.
type order struct {
	// Boot is carried out unless one has been. With Link, the agent's next connection follows the answer.
	Boot *Boot `json:"boot,omitempty"`
	Link bool  `json:"link,omitempty"`
	// Run is a program, whose input and output come before the answer.
	Run []string `json:"run,omitempty"`
	// Time is the daemon's, beside Link.
	Time time.Time `json:"time,omitzero"`
}

// A piece is a kind, a length of 16 bits, and that many bytes. An end holds what went wrong, if anything did.
const orderPiece, dataPiece, endPiece = 'o', 'd', 'e'

func send(w io.Writer, kind byte, body []byte) error {
	body = body[:min(len(body), math.MaxUint16)]
	_, err := w.Write(append(binary.BigEndian.AppendUint16([]byte{kind}, uint16(len(body))), body...))
	return err
}

// receive copies data to out, and returns the first piece of another kind.
func receive(r io.Reader, out io.Writer) ([]byte, error) {
	for {
		var head [3]byte
		if _, err := io.ReadFull(r, head[:]); err != nil {
			return nil, err
		}
		body := make([]byte, binary.BigEndian.Uint16(head[1:]))
		if _, err := io.ReadFull(r, body); err != nil || head[0] != dataPiece {
			return body, err
		}
		if _, err := out.Write(body); err != nil {
			return nil, err
		}
	}
}

// pieces sends what is written to it as data.
type pieces struct{ to io.Writer }

func (p pieces) Write(data []byte) (n int, err error) {
	for n < len(data) && err == nil {
		next := min(n+math.MaxUint16, len(data))
		if err = send(p.to, dataPiece, data[n:next]); err == nil {
			n = next
		}
	}
	return n, err
}
