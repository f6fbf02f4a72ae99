package cli

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
)

func (a *app) tokenCommand() *cobra.Command {
	list := listCommand("List the tokens, without their keys", shows(a, &action.TokenRequest{Action: "list"}, a.printCredentials))
	revoke := namesCommand("revoke NAME", "End a token, its open calls, and the links that it made", a.runs(func(ctx context.Context, args []string) error {
		return a.callAndPrint(ctx, &action.TokenRequest{Action: "revoke", Name: strings.TrimPrefix(args[0], "token:")})
	}))
	revoke.Aliases = []string{"rm"}
	return group("token", "Keep the tokens with which programs and teammates use HTTP", a.tokenCreateCommand(), list, revoke)
}

func (a *app) tokenCreateCommand() *cobra.Command {
	request := &action.TokenRequest{Action: "create"}
	cmd := &cobra.Command{
		Use: "create NAME", Short: "Make a token, and print its key", ValidArgsFunction: cobra.NoFileCompletions,
		Example: `  KEY=$(cubicle token create ci --computer build --ttl 720h)
  cubicle token create prometheus --scope read`,
	}
	cmd.Flags().StringVar(&request.Scope, "scope", action.ScopeUse, "read, use (all that an agent may do) or operator")
	cmd.Flags().StringSliceVarP(&request.Computers, "computer", "c", nil, "limit it to these computers")
	ttl := cmd.Flags().Duration("ttl", 0, "how long it lasts (default: until it is revoked)")
	cmd.RunE = a.runs(func(ctx context.Context, args []string) error {
		request.Name, request.Scope, request.TTL = args[0], strings.ToLower(strings.TrimSpace(request.Scope)), action.Seconds(ttl.Seconds())
		// An empty shell variable must not leave a token unlimited.
		if cmd.Flags().Changed("computer") && len(request.Computers) == 0 || request.Scope == "" {
			return action.Errorf(action.Invalid, "--computer or --scope is empty").Then("give it a value, or leave it out")
		}
		reply, made, err := callFor[*action.Credentials](ctx, a, request)
		if err != nil {
			return err
		}
		if a.json {
			return a.printReply(reply)
		}
		defer a.sayf("%s", made.Summary)
		return a.print(nil, made.Key)
	})
	return cmd
}

func (a *app) linksCommand() *cobra.Command {
	request := &action.LinksRequest{Action: "list"}
	list := shows(a, request, a.printCredentials)
	cmd := &cobra.Command{Use: "links", Short: "List or revoke links and signed-in browsers", RunE: list}
	cmd.PersistentFlags().StringVarP(&request.Only, "computer", "c", "", "only this computer's")
	revoke := namesCommand("revoke ID|--all", "End a link or a browser's session, and close its streams", a.sends(request, &request.ID))
	revoke.Aliases = []string{"rm"}
	revoke.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 1 || (len(args) == 1) == request.All {
			return errors.New("give one id from `cubicle links`, or --all")
		}
		request.Action = "revoke"
		return nil
	}
	revoke.Flags().BoolVar(&request.All, "all", false, "every link and session; tokens stay")
	cmd.AddCommand(listCommand("List them, without their keys", list), revoke)
	return cmd
}

func (a *app) printCredentials(reply *action.Reply, found *action.Credentials) error {
	rows := [][]string{{"ID", "KIND", "NAME", "ALLOWS", "COMPUTERS", "MADE BY", "EXPIRES"}}
	for _, c := range found.Credentials {
		computers, expires := "all", "never"
		if len(c.Computers) > 0 {
			computers = strings.Join(c.Computers, ",")
		}
		if !c.Expires.IsZero() {
			expires = c.Expires.Local().Format(time.DateTime)
		}
		if c.Kind == "share" {
			c.Scope += " " + c.Target
		}
		rows = append(rows, []string{c.ID, c.Kind, strings.TrimPrefix(c.Name, c.Kind+":"), c.Scope, computers, c.By, expires})
	}
	return a.printTable(reply, rows)
}
