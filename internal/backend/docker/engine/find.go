package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// answerTime allows for an engine whose virtual machine has to wake.
const answerTime = 20 * time.Second

// Search says where an engine is looked for.
type Search struct {
	Host Host
	// Held is the engine that holds the caller's containers, if any. Only an address that
	// the environment gives comes before it.
	Held string
}

// addresses lists the places to try, in order. Where one engine was asked for, no other will do.
func (s Search) addresses() (all []string, only bool, _ error) {
	h := s.Host
	if address := strings.TrimSpace(h.Getenv("DOCKER_HOST")); address != "" {
		if strings.HasPrefix(address, "tcp:") && h.Getenv("DOCKER_TLS_VERIFY") != "" {
			return nil, true, errTLS(address)
		}
		return []string{address}, true, nil
	}
	folder := cmp.Or(h.Getenv("DOCKER_CONFIG"), filepath.Join(h.Home, ".docker"))
	if name := strings.TrimSpace(h.Getenv("DOCKER_CONTEXT")); name != "" && name != "default" {
		address, err := contextAddress(folder, name)
		return []string{address}, true, err
	}
	if s.Held != "" {
		return []string{s.Held}, true, nil
	}
	var config struct{ CurrentContext string }
	if readJSON(filepath.Join(folder, "config.json"), &config) == nil {
		// The current context may be a production server's, so it counts only if it is on this machine.
		if address, _ := contextAddress(folder, config.CurrentContext); strings.HasPrefix(address, "unix:") || strings.HasPrefix(address, "npipe:") {
			all = append(all, address)
		}
	}
	for _, p := range h.products() {
		all = append(all, p.addresses...)
	}
	return all, false, nil
}

func contextAddress(folder, name string) (string, error) {
	var meta struct {
		Endpoints map[string]struct{ Host string }
	}
	id := fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
	if err := readJSON(filepath.Join(folder, "contexts", "meta", id, "meta.json"), &meta); err != nil {
		return "", action.Errorf(action.NotReady, "the Docker context %s cannot be read: %v", action.Quote(name), err).Then("correct or unset DOCKER_CONTEXT")
	}
	address := meta.Endpoints["docker"].Host
	if _, err := os.Stat(filepath.Join(folder, "contexts", "tls", id)); err == nil {
		return "", errTLS(address)
	}
	return address, nil
}

func errTLS(address string) error {
	return action.Errorf(action.Unsupported, "the engine at %s needs TLS, which Cubicle does not speak to engines", address).
		Then("forward its socket with `ssh -L`, and set DOCKER_HOST to that")
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	// Windows editors add a byte order mark.
	return cmp.Or(err, json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\uFEFF")), into))
}

// Find returns the first engine that answers, and starts none. If none runs, the error is [Down].
func (s Search) Find(ctx context.Context) (*Client, error) {
	addresses, only, err := s.addresses()
	if err != nil {
		return nil, err
	}
	var unfit error
	for _, address := range addresses {
		bounded, cancel := context.WithTimeout(ctx, answerTime)
		c, err := Connect(bounded, address)
		late := bounded.Err() != nil
		cancel()
		switch {
		case err == nil || ctx.Err() != nil:
			return c, err
		case late:
			err = action.Errorf(action.Timeout, "the engine at %s does not answer", address).Then("restart it")
		}
		if !Down(err) {
			unfit = cmp.Or(unfit, err)
		}
	}
	if unfit != nil {
		return nil, unfit
	}
	switch p, ok := s.installed(); {
	case ok:
		return nil, action.Errorf(action.Unavailable, "%s is installed, but does not run", p.name).Then("%s", cmp.Or(p.advice, "start it, or run `cubicle up`"))
	case only:
		return nil, action.Errorf(action.Unavailable, "no engine answers at %s", addresses[0]).Then("start that engine, or set DOCKER_HOST to another")
	}
	return nil, action.Errorf(action.Unavailable, "this host has no container engine").Then("%s", s.Host.offer())
}

// installed returns the product behind the first address that has one, preferring one that can be started.
func (s Search) installed() (found product, ok bool) {
	addresses, _, _ := s.addresses()
	for _, address := range addresses {
		for _, p := range s.Host.products() {
			if slices.Contains(p.addresses, address) && p.place() != "" && (!ok || found.start == nil && p.start != nil) {
				found, ok = p, true
			}
		}
	}
	return found, ok
}

// Remote reports whether the engine may be on another host.
func (s Search) Remote() bool {
	addresses, only, _ := s.addresses()
	return only && len(addresses) > 0 && strings.HasPrefix(addresses[0], "tcp:")
}
