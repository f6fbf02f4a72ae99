package engine

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

func dial(ctx context.Context, address string) (conn net.Conn, err error) {
	switch scheme, place, _ := strings.Cut(address, "://"); scheme {
	case "unix", "tcp":
		conn, err = new(net.Dialer).DialContext(ctx, scheme, strings.TrimSuffix(place, "/"))
	case "npipe":
		conn, err = dialPipe(ctx, strings.ReplaceAll(place, "/", `\`))
	default:
		return nil, action.Errorf(action.Unsupported, "an engine cannot be reached at %s", action.Quote(address)).
			Then("give an address that starts with unix://, npipe:// or tcp://; `ssh -L` can forward a remote engine's socket")
	}
	switch {
	case err == nil:
		return conn, nil
	case errors.Is(err, fs.ErrPermission):
		return nil, action.Errorf(action.Denied, "this user may not use the engine at %s", address).
			Then("join the group docker (docker-users on Windows), and sign in again")
	}
	return nil, action.Errorf(action.Unavailable, "no engine answers at %s", address).Then("start it, or run `cubicle up`")
}
