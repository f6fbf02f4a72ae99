package client

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"net/http"
	"net/url"
	"strconv"

	"github.com/cubicle-computer/cubicle/action"
)

// Events yields what happens on the computer or, for a [Client], on all that the token reaches. It starts when the loop does.
func (c verbs) Events(ctx context.Context) iter.Seq2[*action.Event, error] {
	failed := false
	return readLines(ctx, c.link, "events?computer="+url.QueryEscape(c.link.computer), func(line []byte) (*action.Event, error) {
		data, isData := bytes.CutPrefix(line, []byte("data:"))
		switch {
		case !isData:
			failed = bytes.HasPrefix(line, []byte("event: failure"))
			return nil, nil
		case failed:
			failed = false // The next loop starts afresh.
			failure, err := decodeLine[action.Error](data)
			if err != nil {
				return nil, err
			}
			return nil, failure
		}
		return decodeLine[action.Event](data)
	})
}

// Trajectory yields the calls on the computer, oldest first. The computer may have been destroyed.
func (c *Computer) Trajectory(ctx context.Context, args action.TrajectoryRequest) iter.Seq2[*action.TrajectoryStep, error] {
	query := url.Values{"episode": {args.Episode}, "no_images": {strconv.FormatBool(args.NoImages)}}
	return readLines(ctx, c.link, "computers/"+url.PathEscape(c.Name())+"/trajectory?"+query.Encode(), decodeLine[action.TrajectoryStep])
}

func decodeLine[T any](line []byte) (*T, error) {
	value := new(T)
	if err := json.Unmarshal(line, value); err != nil {
		return nil, broken(context.Background(), err)
	}
	return value, nil
}

// readLines yields what decode makes of each line of an answer, and ends at the first error. A line that gives nil is passed over.
func readLines[T any](ctx context.Context, l link, path string, decode func([]byte) (*T, error)) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		answer, err := l.send(ctx, http.MethodGet, path, nil, 0)
		if err != nil {
			yield(nil, err)
			return
		}
		defer answer.Close()

		lines := bufio.NewReader(answer)
		for {
			line, err := lines.ReadBytes('\n')
			if errors.Is(err, io.EOF) && len(line) == 0 {
				return
			}
			if err != nil {
				yield(nil, broken(ctx, err))
				return
			}
			value, err := decode(line)
			if value == nil && err == nil {
				continue
			}
			if !yield(value, err) || err != nil {
				return
			}
		}
	}
}
