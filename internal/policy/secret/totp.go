package secret

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha1" //nolint:gosec // RFC 6238 is built on it.
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base32"
	"encoding/binary"
	"fmt"
	"hash"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

var hashes = map[string]func() hash.Hash{"SHA1": sha1.New, "SHA256": sha256.New, "SHA512": sha512.New}

var seedEncoding = base32.StdEncoding.WithPadding(base32.NoPadding)

// seed makes the one-time codes of RFC 6238.
type seed struct {
	key            []byte
	algorithm      string
	digits, period int
}

func isSeedURI(text string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(text)), "otpauth")
}

// parseSeed reads an otpauth URI, or base32 in any letter case and grouping. Its errors hold none of the text.
func parseSeed(text string) (seed, error) {
	bad := func(why string) (seed, error) {
		return seed{}, action.Errorf(action.Invalid, "that is not a TOTP seed: %s", why).
			Then("paste the set-up key that the site shows beside its QR code, or the otpauth://totp/ link in that code")
	}
	options := url.Values{"secret": {text}}
	if isSeedURI(text) {
		// The label before the ? is often not escaped, and is not needed.
		kind, query, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), "?")
		if !strings.HasPrefix(kind, "otpauth://totp") {
			return bad("the link is for counted codes, or is an authenticator's export")
		}
		options, _ = url.ParseQuery(strings.ReplaceAll(query, "&amp;", "&")) // What is needed is checked below.
	}
	letters := strings.Join(strings.Fields(strings.NewReplacer("-", "", "=", "").Replace(strings.ToUpper(options.Get("secret")))), "")
	s := seed{algorithm: strings.ReplaceAll(strings.ToUpper(cmp.Or(options.Get("algorithm"), "SHA1")), "-", "")}
	s.digits, _ = strconv.Atoi(cmp.Or(options.Get("digits"), "6"))
	s.period, _ = strconv.Atoi(cmp.Or(options.Get("period"), "30"))
	var err error
	switch s.key, err = seedEncoding.DecodeString(letters); {
	case len(letters) < 16:
		return bad("a key has 16 characters or more, and is not the six-digit code")
	case err != nil || len(s.key) != len(letters)*5/8 || len(seedEncoding.EncodeToString(s.key)) != len(letters):
		return bad("a key has only the letters A to Z and the digits 2 to 7, and none may be missing")
	case hashes[s.algorithm] == nil || s.digits < 6 || s.digits > 10 || s.period < 1:
		return bad("its algorithm, digits or period is unknown")
	}
	return s, nil
}

func (s seed) letters() string { return seedEncoding.EncodeToString(s.key) }

func (s seed) uri() string {
	return fmt.Sprintf("otpauth://totp/?secret=%s&algorithm=%s&digits=%d&period=%d", s.letters(), s.algorithm, s.digits, s.period)
}

func (s seed) code(at time.Time) string {
	mac := hmac.New(hashes[s.algorithm], s.key)
	mac.Write(binary.BigEndian.AppendUint64(nil, uint64(at.Unix())/uint64(s.period)))
	sum := mac.Sum(nil)
	code := fmt.Sprintf("%010d", binary.BigEndian.Uint32(sum[sum[len(sum)-1]&15:])&(1<<31-1))
	return code[len(code)-s.digits:]
}
