package virtualcomputer

import (
	"cmp"
	"crypto/subtle"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
)

// Site says whom --transport http answers.
type Site struct {
	Token string
	// Hosts and Origins are allowed besides loopback. A host may have a port.
	Hosts, Origins []string
	// SessionIdle, if set, ends an unused session of the older protocols.
	SessionIdle time.Duration
	Release     string
}

// Handler serves MCP, and the original's other routes.
func (s *Server) Handler(site Site, do action.Handler) http.Handler {
	routes := http.NewServeMux()
	routes.Handle("/mcp", mcpserver.Streamable(mcpserver.New(s.Toolset(), site.Release, do), mcp.StreamableHTTPOptions{
		DisableLocalhostProtection: true, PropagateRequestCancellation: true, MaxRequestBodyBytes: 32 << 20, SessionTimeout: site.SessionIdle}))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { answer(w, http.StatusOK, object{"status": "ok"}) })
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, object{"name": serverName, "version": site.Release, "mcp": "/mcp", "health": "/healthz", "dashboard": "/dashboard.html"})
	})
	routes.HandleFunc("GET /activity", func(w http.ResponseWriter, r *http.Request) {
		if after, err := strconv.Atoi(cmp.Or(r.FormValue("after"), "0")); err != nil {
			answer(w, http.StatusBadRequest, object{"error": "after is not a revision"})
		} else {
			answer(w, http.StatusOK, s.feed.after(after))
		}
	})
	routes.HandleFunc("GET /dashboard.html", func(w http.ResponseWriter, r *http.Request) {
		c := s.newCall(action.Call{Actor: action.Actor{Name: "mcp"}}, do)
		if err := new(openPage).run(r.Context(), c); err != nil {
			answer(w, http.StatusServiceUnavailable, object{"error": explain(err)})
		} else {
			http.Redirect(w, r, c.out["url"].(string), http.StatusSeeOther)
		}
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Referrer-Policy", "no-referrer")
		switch origin := r.Header.Get("Origin"); {
		case !site.hasHost(r.Host):
			answer(w, http.StatusForbidden, object{"error": "this host is not allowed: name it with --allowed-host"})
		case origin != "" && origin != "http://"+r.Host && !site.hasOrigin(origin):
			answer(w, http.StatusForbidden, object{"error": "this origin is not allowed: name it with --allowed-origin"})
		case r.URL.Path != "/healthz" && !site.admits(r):
			w.Header().Set("WWW-Authenticate", "Bearer")
			answer(w, http.StatusUnauthorized, object{"error": "send the token as `Authorization: Bearer TOKEN`"})
		default:
			routes.ServeHTTP(w, r)
		}
	})
}

func (site Site) hasHost(host string) bool {
	name, _, err := net.SplitHostPort(host)
	if err != nil {
		name = strings.Trim(host, "[]")
	}
	return strings.EqualFold(name, "localhost") || net.ParseIP(name).IsLoopback() ||
		slices.ContainsFunc(site.Hosts, func(h string) bool { return strings.EqualFold(h, host) || strings.EqualFold(h, name) })
}

func (site Site) hasOrigin(origin string) bool {
	return slices.ContainsFunc(site.Origins, func(o string) bool { return strings.EqualFold(strings.TrimSuffix(o, "/"), origin) })
}

func (site Site) admits(r *http.Request) bool {
	given := r.Header.Get("X-Computer-Access")
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		given = strings.TrimSpace(token)
	} else if given == "" {
		given = r.URL.Query().Get("computer_access")
	}
	return given != "" && subtle.ConstantTimeCompare([]byte(given), []byte(site.Token)) == 1
}

func answer(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, action.JSON(body)) // The client has left.
}
