package httpapi

import (
	"crypto/tls"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// certificate follows a pair of files, so that a renewal needs no restart.
type certificate struct {
	certFile, keyFile string
	names             []string

	mu   sync.Mutex
	pair *tls.Certificate
	read time.Time
}

// loadCertificate returns nil if no files are named.
func loadCertificate(certFile, keyFile string) (*certificate, error) {
	if certFile == "" {
		return nil, nil
	}
	pair, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, action.Errorf(action.Invalid, "the certificate %s and the key %s cannot be used: %v", certFile, keyFile, err).
			Then("give a PEM certificate and its key to `cubicle serve --tls-cert FILE --tls-key FILE`")
	}
	return &certificate{certFile: certFile, keyFile: keyFile, names: pair.Leaf.DNSNames, pair: &pair, read: time.Now()}, nil
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.read) > time.Minute {
		// Halfway through a renewal the files do not match, and the old pair serves on.
		if pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile); err == nil {
			c.pair = &pair
		}
		c.read = time.Now()
	}
	return c.pair, nil
}

func (c *certificate) covers(host string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.pair.Leaf.VerifyHostname(host) == nil
}
