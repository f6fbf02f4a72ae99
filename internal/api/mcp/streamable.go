package mcpserver

import (
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// HasSessions reports whether a request is of a protocol that has sessions. Versions are dates, so they sort as text.
func HasSessions(r *http.Request) bool { return r.Header.Get("Mcp-Protocol-Version") < roundTrips }

// Streamable serves every version of Streamable HTTP. The SDK speaks the newest only
// without sessions, and the older ones can cancel a call only with them.
func Streamable(server *mcp.Server, opts mcp.StreamableHTTPOptions) http.Handler {
	get := func(*http.Request) *mcp.Server { return server }
	stateless := opts
	stateless.Stateless, stateless.SessionTimeout = true, 0
	current, older := mcp.NewStreamableHTTPHandler(get, &stateless), mcp.NewStreamableHTTPHandler(get, &opts)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if HasSessions(r) {
			older.ServeHTTP(w, r)
		} else {
			current.ServeHTTP(w, r)
		}
	})
}
