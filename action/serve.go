package action

// Serve sets where the daemon answers HTTP.
var Serve = Define[ServeRequest, Serving](Verb{Name: "serve", Operator: true,
	Summary: "start: answer HTTP, now and whenever the daemon runs. A setting that is left out stays as it was, and an empty one is cleared. " +
		"reset: forget the settings, and listen only on loopback, for links and tokens."})

// ServeRequest holds the arguments of [Serve].
type ServeRequest struct {
	Action    string  `json:"action" arg:"required" enum:"status,start,reset"`
	Listen    *string `json:"listen,omitempty" doc:"HOST:PORT. Default: a free port on 127.0.0.1"`
	PublicURL *string `json:"public_url,omitempty" doc:"What links start with, such as https://cubicle.example.com"`
	PortURL   *string `json:"port_url,omitempty" doc:"Where shared ports are reached, such as https://*.ports.example.com. Default: each on a port of its own"`
	TLSCert   *string `json:"tls_cert,omitempty" doc:"A PEM file on the daemon's host"`
	TLSKey    *string `json:"tls_key,omitempty" doc:"A PEM file on the daemon's host"`
}

// Validate implements [Request].
func (r *ServeRequest) Validate() error {
	if r.Action != "start" && *r != (ServeRequest{Action: r.Action}) {
		return Errorf(Invalid, "settings do not go with %s", r.Action).Then("leave them out, or use start")
	}
	return nil
}

// Serving says where the daemon answers HTTP.
type Serving struct {
	// Address is what it listens on. It and URL are empty while it does not.
	Address string `json:"address,omitempty"`
	URL     string `json:"url,omitempty"`
	PortURL string `json:"port_url,omitempty"`
	TLS     bool   `json:"tls,omitempty"`
	// LocalOnly says that URL opens only on the daemon's own host.
	LocalOnly bool `json:"local_only,omitempty"`
}

// Text implements [Result].
func (s *Serving) Text() string {
	if s.Address == "" {
		return "Cubicle is not listening for HTTP. It starts to when a link or a token is made."
	}
	var out lines
	out.addf("Cubicle listens on %s.\n  Console  %s/\n  MCP      %[2]s/mcp\n  OpenAPI  %[2]s/api/v1/openapi.json", s.Address, s.URL)
	out.add(ifSet("  Ports    %s", s.PortURL))
	if s.LocalOnly {
		out.add("These open only on this machine.")
	}
	return out.String()
}
