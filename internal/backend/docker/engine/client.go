// Package engine finds, starts and talks to a container engine that has Docker's API.
package engine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// oldestAPI is the minor version of Docker 20.10's API, which is asked for wherever it is still served.
const oldestAPI = 41

// Client talks to one engine. Moby's own (v0.6.3) would add 65 packages, 8 s of CPU time to the first start's
// compile and 2.5 MB to a binary that is also every guest's agent.
type Client struct {
	// Address is as DOCKER_HOST gives it.
	Address string
	Version Version

	api  string
	http *http.Client
}

// Version is what an engine says of itself.
type Version struct {
	Version, APIVersion, MinAPIVersion string
	Os, Arch                           string
	Components                         []struct{ Name string }
}

// Podman reports whether the engine is Podman.
func (v Version) Podman() bool {
	return slices.ContainsFunc(v.Components, func(c struct{ Name string }) bool { return strings.HasPrefix(c.Name, "Podman") })
}

// Connect returns a client for an engine that answers.
func Connect(ctx context.Context, address string) (*Client, error) {
	c := &Client{Address: address}
	c.http = &http.Client{Transport: &http.Transport{
		// A connection costs little, and one that is kept would not outlast the engine's restart.
		DisableKeepAlives: true,
		DialContext:       func(ctx context.Context, _, _ string) (net.Conn, error) { return dial(ctx, address) },
	}}
	if err := c.Do(ctx, "GET /version", nil, &c.Version); err != nil {
		return nil, err
	}
	minor := func(version string) int {
		n, _ := strconv.Atoi(strings.TrimPrefix(version, "1."))
		return n
	}
	switch v := c.Version; {
	case minor(v.APIVersion) < oldestAPI:
		return nil, action.Errorf(action.NotReady, "the engine at %s is version %s, with API %s", address, v.Version, v.APIVersion).
			Then("upgrade to Docker 20.10 or Podman 4.3, or later")
	case v.Os != "linux":
		return nil, action.Errorf(action.NotReady, "the engine at %s runs %s containers", address, v.Os).Then("switch it to Linux containers")
	}
	c.api = "/v1." + strconv.Itoa(max(oldestAPI, minor(c.Version.MinAPIVersion)))
	return c, nil
}

// Down reports whether an error means that no engine answered.
func Down(err error) bool { return action.Is(err, action.Unavailable) }

// Do makes a request such as "GET /info". A body is a tar stream if it is a reader, and
// otherwise sent as JSON. The engine's 404 is [action.NotFound], and its 409 [action.Exists].
func (c *Client) Do(ctx context.Context, request string, body, into any) error {
	return c.Stream(ctx, request, body, func(reply io.Reader) error {
		if into != nil {
			return json.NewDecoder(reply).Decode(into)
		}
		_, err := io.Copy(io.Discard, reply)
		return err
	})
}

// Stream is [Client.Open], but hands the reply to read, and closes it.
func (c *Client) Stream(ctx context.Context, request string, body any, read func(io.Reader) error) error {
	reply, err := c.Open(ctx, request, body)
	if err != nil {
		return err
	}
	defer reply.Close()
	return read(reply)
}

// Open is [Client.Do] for a reply that is a stream.
func (c *Client) Open(ctx context.Context, request string, body any) (io.ReadCloser, error) {
	r, err := c.request(ctx, request, body)
	if err != nil {
		return nil, err
	}
	reply, err := c.http.Do(r)
	if err != nil {
		if known, ok := errors.AsType[*action.Error](err); ok && ctx.Err() == nil {
			return nil, known
		}
		return nil, cmp.Or[error](ctx.Err(), action.Errorf(action.Failed, "the engine at %s broke off: %v", c.Address, errors.Unwrap(err)))
	}
	if reply.StatusCode >= http.StatusBadRequest {
		return nil, refusal(reply)
	}
	return reply.Body, nil
}

func (c *Client) request(ctx context.Context, request string, body any) (*http.Request, error) {
	method, path, _ := strings.Cut(request, " ")
	content, isStream := body.(io.Reader)
	kind := "application/x-tar"
	if !isStream && body != nil {
		text, err := json.Marshal(body)
		if err != nil {
			return nil, err
		}
		content, kind = bytes.NewReader(text), "application/json"
	}
	r, err := http.NewRequestWithContext(ctx, method, "http://engine"+c.api+path, content)
	if err == nil && content != nil {
		r.Header.Set("Content-Type", kind)
	}
	return r, err
}

func refusal(reply *http.Response) error {
	defer reply.Body.Close()
	text, _ := io.ReadAll(io.LimitReader(reply.Body, 4<<10))
	var said struct{ Message string }
	_ = json.Unmarshal(text, &said)
	code := map[int]action.Code{http.StatusNotFound: action.NotFound, http.StatusConflict: action.Exists}[reply.StatusCode]
	return action.Errorf(cmp.Or(code, action.Failed), "the engine says: %s", cmp.Or(said.Message, string(bytes.TrimSpace(text)), reply.Status))
}

// Follow makes a request whose reply is a log, as a build's or a pull's, and passes on each piece of it.
func (c *Client) Follow(ctx context.Context, request string, body any, each func(text string)) error {
	return c.Stream(ctx, request, body, func(reply io.Reader) error {
		for log := json.NewDecoder(reply); ; {
			var entry struct{ Stream, Status, Error string }
			switch err := log.Decode(&entry); {
			case errors.Is(err, io.EOF):
				return nil
			case err != nil:
				return cmp.Or(ctx.Err(), err)
			case entry.Error != "":
				return action.Errorf(action.Failed, "%s", strings.TrimSpace(entry.Error))
			case entry.Status != "":
				each(entry.Status + "\n")
			default:
				each(entry.Stream)
			}
		}
	})
}

// PodmanControllers lists the cgroup controllers that Podman may use, which only its own API tells.
func (c *Client) PodmanControllers(ctx context.Context) []string {
	own := *c
	own.api = "/v4.0.0/libpod"
	var info struct {
		Host struct{ CgroupControllers []string }
	}
	_ = own.Do(ctx, "GET /info", nil, &info) // Without an answer, none counts.
	return info.Host.CgroupControllers
}
