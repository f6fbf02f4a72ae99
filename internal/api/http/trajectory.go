package httpapi

import (
	"bufio"
	"io"
	"net/http"

	"github.com/cubicle-computer/cubicle/action"
)

// trajectory gives the verb of that name to a client without WebSockets.
func (s *Server) trajectory(w http.ResponseWriter, r *request) error {
	noImages, err := r.flag("no_images")
	if err != nil {
		return err
	}
	request := &action.TrajectoryRequest{Episode: r.URL.Query().Get("episode"), NoImages: noImages}
	action.SetComputer(request, r.PathValue("computer"))
	out, end := s.pull(r.Context(), r.by.Actor(), request)
	defer end()

	lines := bufio.NewReader(out)
	if _, err := lines.Peek(1); err != nil {
		return err
	}
	w.Header().Set("Content-Type", linesType)
	if _, err := io.Copy(w, lines); err != nil {
		panic(http.ErrAbortHandler) // A part must not pass for the whole.
	}
	return nil
}
