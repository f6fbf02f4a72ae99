package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

func (a *app) portCommand() *cobra.Command {
	var request action.PortRequest
	var hostPort string
	cmd := &cobra.Command{
		Use: "port [NAME] [HOST_PORT:]PORT", Short: "Forward a computer's port to this host's loopback, until interrupted",
		Example: `  cubicle port 3000
  cubicle port work 8080:80`,
		ValidArgsFunction: a.completeComputers,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 || len(args) > 2 {
				return errors.New("give a port, after the computer's name if it is not default")
			}
			if len(args) == 2 {
				request.Computer = args[0]
			}
			ports := args[len(args)-1]
			at := strings.LastIndex(ports, ":")
			hostPort = ports[:max(at, 0)]
			port, err := strconv.ParseUint(ports[at+1:], 10, 16)
			if _, badHost := strconv.ParseUint("0"+hostPort, 10, 16); err != nil || port == 0 || badHost != nil {
				return errors.New("give PORT or HOST_PORT:PORT, each from 1 to 65535")
			}
			request.Port = int(port)
			return nil
		},
		RunE: a.runs(func(ctx context.Context, _ []string) error {
			_, _, err := callFor[*action.ComputerResult](ctx, a, &action.ComputerRequest{Action: "start", On: request.On})
			if err != nil {
				return err
			}
			return a.forward(ctx, request, hostPort)
		}),
	}
	a.computerFlag(cmd, &request.Computer)
	return cmd
}

// listenNear listens on hostPort; or, if that is empty, on the same port as the guest's or else a free one.
func listenNear(ctx context.Context, hostPort string, guestPort int) (listener net.Listener, err error) {
	ports := []string{hostPort}
	if hostPort == "" {
		ports = []string{strconv.Itoa(guestPort), "0"}
	}
	for _, port := range ports {
		if listener, err = new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:"+port); err == nil {
			return listener, nil
		}
	}
	return nil, action.Errorf(action.Unavailable, "%v", err).Then("give another host port, or 0 for a free one")
}

func (a *app) forward(ctx context.Context, request action.PortRequest, hostPort string) error {
	listener, err := listenNear(ctx, hostPort, request.Port)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	address, name := listener.Addr().String(), action.ComputerOf(&request)
	if err := a.print(map[string]any{"address": address, "computer": name, "port": request.Port},
		fmt.Sprintf("%s leads to port %d of %s. Press Ctrl+C to stop.", address, request.Port, name)); err != nil {
		return err
	}
	var connections sync.WaitGroup
	defer connections.Wait()
	for {
		conn, err := listener.Accept()
		if ctx.Err() != nil {
			return nil
		}
		if err != nil {
			return err
		}
		connections.Go(func() { a.carry(ctx, conn.(*net.TCPConn), request) })
	}
}

func (a *app) carry(ctx context.Context, conn *net.TCPConn, request action.PortRequest) {
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { link.Reset(conn) })()
	_, err := a.client.Do(ctx, &action.Call{Verb: action.Port, Request: &request, Actor: operator, Streams: &action.Streams{In: conn, Out: conn},
		Progress: func(p action.Progress) {
			if p.Stage == action.PortEnded {
				_ = conn.CloseWrite()
			}
		}})
	if err != nil {
		link.Reset(conn)
		if !action.Is(err, action.Failed) && ctx.Err() == nil { // Browsers drop connections all the time.
			a.sayf("cubicle: %v", err)
		}
	}
}
