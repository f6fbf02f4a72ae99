package config

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"os"
)

// certificates is the setting that names a file of certificate authorities, which is read at once.
func (c *Config) certificates() Setting {
	s := Path("ca_certificates", &c.certificatesFile)
	setPath := s.set
	s.set = func(text string) (err error) {
		err = setPath(text)
		if err == nil {
			c.Certificates, err = readCertificates(c.certificatesFile)
		}
		return err
	}
	return s
}

// readCertificates returns a file's certificates in DER, and nothing else of it, since it may also hold a private key.
func readCertificates(path string) (list [][]byte, _ error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}

	found, _ := x509.ParseCertificates(data)
	for block, rest := pem.Decode(bytes.TrimPrefix(data, []byte("\ufeff"))); block != nil; block, rest = pem.Decode(rest) {
		if block.Type != "CERTIFICATE" {
			continue
		}
		certificate, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return nil, err
		}
		found = append(found, certificate)
	}
	if len(found) == 0 {
		return nil, errors.New("give a file of certificates, in PEM or DER")
	}
	for _, certificate := range found {
		list = append(list, certificate.Raw)
	}
	return list, nil
}
