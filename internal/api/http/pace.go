package httpapi

import (
	"io"
	"net/http"
	"time"
)

const (
	// stallTime is how long a client may go without sending, or taking, a piece of a body.
	stallTime  = 30 * time.Second
	pieceBytes = 64 << 10
)

// paced drops a client that stalls. A bound on the whole request would end long calls and large files too.
// A deadline cannot be set on a connection that is gone, and then the read or the write says so.
func paced(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn := http.NewResponseController(w)
		if r.ContentLength != 0 {
			_ = conn.SetReadDeadline(time.Now().Add(stallTime)) // The server reads what a handler leaves.
			r = r.WithContext(r.Context())
			r.Body = &pacedBody{ReadCloser: r.Body, conn: conn}
		}
		out := pacedWriter{w, conn}
		defer out.allow()
		next.ServeHTTP(out, r)
	})
}

type pacedBody struct {
	io.ReadCloser
	conn *http.ResponseController
	err  error
}

func (b *pacedBody) Read(p []byte) (n int, _ error) {
	// At the body's end the server clears the deadline, and reads on to hear of the client leaving.
	if b.err == nil {
		_ = b.conn.SetReadDeadline(time.Now().Add(stallTime))
		n, b.err = b.ReadCloser.Read(p)
	}
	return n, b.err
}

type pacedWriter struct {
	http.ResponseWriter
	conn *http.ResponseController
}

func (w pacedWriter) allow() { _ = w.conn.SetWriteDeadline(time.Now().Add(stallTime)) }

func (w pacedWriter) Write(p []byte) (written int, _ error) {
	for {
		w.allow()
		n, err := w.ResponseWriter.Write(p[written:min(len(p), written+pieceBytes)])
		written += n
		if err != nil || written == len(p) {
			return written, err
		}
	}
}

func (w pacedWriter) FlushError() error {
	w.allow()
	return w.conn.Flush()
}

func (w pacedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
