package trace

import (
	"bufio"
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/web"
)

const (
	formatVersion = 1
	// maxFrameBytes keeps a file small enough for a browser to open. The latest frames are the ones kept.
	maxFrameBytes = 64 << 20
)

// document is the data in a trace, for its own player and for programs.
type document struct {
	Version  int       `json:"version"`
	Computer string    `json:"computer"`
	Exported time.Time `json:"exported"`
	*action.TimelineResult
	FramesLeftOut int `json:"frames_left_out,omitempty"`
}

func export(ctx context.Context, journal Journal, call *action.Call, limit int) (*action.Reply, error) {
	result, err := timeline(ctx, journal, call, 0, limit)
	if err != nil {
		return nil, err
	}
	doc := document{Version: formatVersion, Computer: action.ComputerOf(call.Request), Exported: time.Now(), TimelineResult: result}
	if len(result.Moments) == 0 {
		return nil, errNoAction(doc.Computer)
	}
	head, tail, _ := bytes.Cut(web.Trace(), []byte("<!-- data -->"))
	out := bufio.NewWriter(call.Streams.Out) // Flush reports any write's error.
	_, _ = out.Write(head)

	kept, seen, room := 0, map[string]bool{}, maxFrameBytes
	for i, m := range slices.Backward(result.Moments) {
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		if _, tried := seen[m.Frame]; !tried && m.Frame != "" {
			seen[m.Frame] = false
			if room > 0 {
				// The journal allows an id no character that means anything in HTML.
				if picture, err := frame(journal, doc.Computer, m.Frame); err == nil {
					_, _ = fmt.Fprintf(out, "<script type=\"text/plain\" id=\"frame-%s\">data:%s;base64,%s</script>\n",
						m.Frame, picture.MIME, base64.StdEncoding.EncodeToString(picture.Data))
					seen[m.Frame], kept, room = true, kept+1, room-len(picture.Data)
				}
			}
		}
		if !seen[m.Frame] {
			result.Moments[i].Frame = ""
		}
	}
	doc.FramesLeftOut = len(seen) - kept

	// Marshal escapes <, so no text can end the element.
	data, err := json.Marshal(doc)
	if err != nil {
		return nil, err
	}
	_, _ = fmt.Fprintf(out, "<script type=\"application/json\" id=\"trace\">%s</script>\n%s", data, tail)
	if err := out.Flush(); err != nil {
		return nil, err
	}
	reply := &action.Reply{
		Result: action.Donef("The trace of %s holds %s and %s.", doc.Computer, action.Plural(len(result.Moments), "action"), action.Plural(kept, "frame")),
	}
	if result.More {
		reply.Notef("Earlier actions are left out: raise limit to have them.")
	}
	if doc.FramesLeftOut > 0 {
		reply.Notef("Left out: %s, since a trace holds at most %s of them.", action.Plural(doc.FramesLeftOut, "frame"), action.ByteCount(maxFrameBytes))
	}
	return reply, nil
}
