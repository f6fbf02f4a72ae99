package httpapi

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

const settingsName = "serve"

// settings are what `cubicle serve` has chosen.
type settings struct {
	// Always says to listen even while no credential is live.
	Always    bool   `json:"always,omitempty"`
	Listen    string `json:"listen,omitempty"`
	PublicURL string `json:"public_url,omitempty"`
	PortURL   string `json:"port_url,omitempty"`
	TLSCert   string `json:"tls_cert,omitempty"`
	TLSKey    string `json:"tls_key,omitempty"`
	// Port is the one that was picked when Listen gave none. It is kept so that links go on working.
	Port int `json:"port,omitempty"`
}

// address returns what to listen on. Port 0 leaves the choice to us.
func (c settings) address() (host string, port int) {
	host, number, _ := net.SplitHostPort(cmp.Or(c.Listen, "127.0.0.1:0")) // amended has checked both.
	port, _ = strconv.Atoi(number)
	return host, port
}

// amended returns the settings with a request's changes.
func (c settings) amended(r *action.ServeRequest) (_ settings, err error) {
	c.Always = true
	changes := map[*string]*string{&c.Listen: r.Listen, &c.PublicURL: r.PublicURL, &c.PortURL: r.PortURL, &c.TLSCert: r.TLSCert, &c.TLSKey: r.TLSKey}
	for field, given := range changes {
		if given != nil {
			*field = strings.TrimSpace(*given)
		}
	}
	if c.Listen != "" {
		if !strings.Contains(c.Listen, ":") && strings.Trim(c.Listen, "0123456789") == "" {
			c.Listen = "127.0.0.1:" + c.Listen
		}
		_, port, _ := net.SplitHostPort(c.Listen)
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return c, action.Errorf(action.Invalid, "%s is no address to listen on", action.Quote(action.Shorten(c.Listen, 80))).
				Then("give HOST:PORT, such as 127.0.0.1:7070, or 0.0.0.0:7070 for every network")
		}
	}
	if c.PublicURL, err = origin(c.PublicURL, false); err != nil {
		return c, err
	}
	if c.PortURL, err = origin(c.PortURL, true); err != nil {
		return c, err
	}
	if (c.TLSCert != "" || c.TLSKey != "") && (!filepath.IsAbs(c.TLSCert) || !filepath.IsAbs(c.TLSKey)) {
		return c, action.Errorf(action.Invalid, "TLS needs both a certificate and its key").Then("give the whole path of each, or clear both")
	}
	return c, nil
}

var hostForm = regexp.MustCompile(`^((\*\.)?[a-z0-9_.-]+|\[[0-9a-f:.]+\])(:\d+)?$`)

// origin writes a URL as a browser would in its Origin header.
func origin(text string, wildcard bool) (string, error) {
	if text == "" {
		return "", nil
	}
	example := "https://cubicle.example.com"
	if wildcard {
		example = "https://*.ports.example.com"
	}
	u, err := url.Parse(strings.ToLower(text))
	switch quoted := action.Quote(action.Shorten(text, 80)); {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || !hostForm.MatchString(u.Host) || strings.HasPrefix(u.Host, "*") != wildcard:
		return "", action.Errorf(action.Invalid, "%s is not a URL that can be served", quoted).Then("give one like %s", example)
	case strings.Trim(u.Path, "/") != "" || u.RawQuery != "" || u.Fragment != "" || u.User != nil:
		return "", action.Errorf(action.Invalid, "%s holds more than a scheme, a host and a port", quoted).
			Then("give Cubicle a host name of its own, like %s", example)
	}
	return u.Scheme + "://" + strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme]), nil
}

// configure carries out the serve verb. Settings that do not work change nothing.
func (s *Server) configure(ctx context.Context, _ *action.Call, r *action.ServeRequest) (_ *action.Reply, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch r.Action {
	case "start":
		var next settings
		if next, err = s.settings.amended(r); err == nil {
			err = s.apply(ctx, next)
		}
	case "reset":
		if next := (settings{Port: s.settings.Port}); s.main != nil {
			err = s.apply(ctx, next)
		} else if err = s.opts.Keys.Remember(ctx, settingsName, next); err == nil {
			s.settings = next
		}
	}
	if err != nil {
		return nil, err
	}
	if s.main == nil {
		return &action.Reply{Result: &action.Serving{}}, nil
	}
	at := s.site.Load()
	reply := &action.Reply{
		Result: &action.Serving{Address: at.address.String(), URL: at.url, PortURL: at.PortURL, TLS: at.TLSCert != "", LocalOnly: isLocal(at.url)},
	}
	if !at.address.IP.IsLoopback() && strings.HasPrefix(at.url, "http:") {
		reply.Notef("Without TLS, anyone on the network's path can read keys and screens. Give --tls-cert and --tls-key, or use a reverse proxy.")
	}
	return reply, nil
}
