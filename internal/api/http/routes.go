package httpapi

import (
	"cmp"
	"net/http"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/models"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
	"github.com/cubicle-computer/cubicle/web"
)

// request is an HTTP request that its route's permission has let in.
type request struct {
	*http.Request
	site *site
	// by is nil on a route that is open to anyone.
	by *access.Credential
}

func (r *request) on() action.On { return action.On{Computer: r.PathValue("computer")} }

// callOf makes a call under the request's credential.
func (r *request) callOf(args action.Request, streams *action.Streams) *action.Call {
	return &action.Call{Verb: action.VerbOf(args), Request: args, Actor: r.by.Actor(), Streams: streams}
}

// route is one kind of request, and who may make it.
type route struct {
	pattern string
	may     permission
	// serve returns an error only if it has written nothing.
	serve func(http.ResponseWriter, *request) error
}

func (s *Server) routes() []route {
	page := consolePage(web.Handler())
	return []route{
		{"GET /{$}", anyone, page},
		{"GET /c/", anyone, page},
		{"GET /assets/", anyone, page},
		{"GET /assets/human/{file...}", anyone, consolePage(cmp.Or(s.opts.FaceLibrary, http.NotFoundHandler()))},
		{"GET /healthz", anyone, s.health},
		{"POST /api/v1/session", anyoneHere, s.signIn},
		{"GET /api/v1/session", signedIn, s.session},
		{"DELETE /api/v1/session", signedIn, s.signOut},
		{"POST /api/v1/verbs/{verb}", signedIn, s.posted(s.verb)},
		{"GET /api/v1/streams/{verb}", signedIn, s.stream},
		{"GET /api/v1/events", signedIn, s.events},
		{"GET /api/v1/computers/{computer}/files", signedIn, s.download},
		{"PUT /api/v1/computers/{computer}/files", signedIn, s.upload},
		{"GET /api/v1/computers/{computer}/trajectory", signedIn, s.trajectory},
		{"GET /api/v1/tools", tokenHolder, s.tools},
		{"POST /api/v1/tools/{tool}", tokenHolder, s.posted(s.tool)},
		{"POST /api/v1/adapters/anthropic/tool", tokenHolder, adapt(s, models.AnthropicTool)},
		{"POST /api/v1/adapters/anthropic/run", tokenHolder, adapt(s, models.AnthropicRun)},
		{"POST /api/v1/adapters/openai/tool", tokenHolder, adapt(s, models.OpenAITool)},
		{"POST /api/v1/adapters/openai/run", tokenHolder, adapt(s, models.OpenAIRun)},
		{"OPTIONS /api/v1/", anyone, preflight},
		{"GET /api/v1/openapi.json", signedIn, s.openAPI},
		{"GET /metrics", overseer, s.metrics},
		{"/mcp", tokenHolder, s.mcp},
		{"GET /s/{key}/{rest...}", shareHolder, s.shared},
	}
}

// mux checks Host, and then each route's permission.
func (s *Server) mux() http.Handler {
	mux := http.NewServeMux()
	for _, route := range s.routes() {
		mux.Handle(route.pattern, s.guard(route))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		at := s.site.Load()
		if port := s.namedPort(at, r); port != nil {
			port.ServeHTTP(w, r)
			return
		}
		h := w.Header()
		h.Set("Content-Security-Policy", "sandbox allow-downloads; default-src 'none'; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		if !at.answersTo(r) {
			fail(w, action.Errorf(action.Denied, "Cubicle does not answer to the host name %s", action.Quote(action.Shorten(r.Host, 80))).
				Then("the operator can name it with `cubicle serve --public-url`"))
			return
		}
		mux.ServeHTTP(w, r)
	})
}

func (s *Server) guard(route route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		req := &request{Request: r, site: s.site.Load()}
		err := s.admit(w, req, route.may)
		if err == nil {
			err = route.serve(w, req)
		}
		if action.Is(err, action.Denied) && req.by != nil && req.by.Life().Err() != nil {
			err = unsigned{err}
		}
		if err != nil && route.may == shareHolder {
			failPlainly(w, err)
		} else if err != nil {
			fail(w, err)
		}
	}
}

func consolePage(files http.Handler) func(http.ResponseWriter, *request) error {
	return func(w http.ResponseWriter, r *request) error {
		scripts := "'self'"
		if r.URL.Path == "/assets/presence-worker.js" { // A worker has the policy that its own file came with.
			scripts += " 'wasm-unsafe-eval'"
		}
		// Some browsers do not count a WebSocket as 'self'.
		w.Header().Set("Content-Security-Policy",
			"default-src 'self'; script-src "+scripts+"; connect-src 'self' ws"+r.site.url[len("http"):]+"; img-src 'self' data: blob:; "+
				"media-src 'self' blob:; style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		files.ServeHTTP(w, r.Request)
		return nil
	}
}

func (s *Server) health(w http.ResponseWriter, _ *request) error {
	return respond(w, http.StatusOK, health{"ok"})
}

type health struct {
	Status string `json:"status"`
}

// preflight lets any page try its request. What that gets depends on the key that it holds.
func preflight(w http.ResponseWriter, _ *request) error {
	h := w.Header()
	h.Set("Access-Control-Allow-Origin", "*")
	h.Set("Access-Control-Allow-Methods", "GET, POST, PUT")
	h.Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
	h.Set("Access-Control-Allow-Private-Network", "true")
	h.Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
	return nil
}
