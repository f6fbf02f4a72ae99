package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/cubicle-computer/cubicle/action"
)

func (a *app) secretCommand() *cobra.Command {
	show := func(_ *action.Reply, result *action.ComputerResult) error {
		return a.printReply(&action.Reply{Result: result.Vault})
	}
	list := listCommand("List the secrets, without their values", shows(a, &action.ComputerRequest{Action: "secrets"}, show))
	request := &action.RemoveSecretRequest{}
	remove := namesCommand("rm NAME", "Delete a secret", a.sends(request, &request.Name))
	return group("secret", "Keep passwords and keys that an agent uses by name", a.secretSetCommand(), list, remove)
}

func (a *app) secretSetCommand() *cobra.Command {
	request := &action.SetSecretRequest{}
	cmd := &cobra.Command{
		Use: "set NAME", Short: "Store a value, or a TOTP seed, from a prompt or standard input", ValidArgsFunction: cobra.NoFileCompletions,
		Example: `  cubicle secret set shop_password --site shop.example.com
  cubicle secret set shop_code --totp --site shop.example.com
  gh auth token | cubicle secret set GH_TOKEN --exec`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || strings.Contains(args[0], "=") {
				return errors.New("give only a name: the value is asked for, or read from standard input, since others can see a command line")
			}
			return nil
		},
		RunE: a.runs(func(ctx context.Context, args []string) error {
			request.Name = args[0]
			if err := request.Validate(); err != nil {
				return err
			}
			value, err := a.secretInput(ctx, request.Name)
			if err != nil {
				return err
			}
			return a.printOutcome(a.stream(ctx, request, &action.Streams{In: value}))
		}),
	}
	cmd.Flags().BoolVar(&request.TOTP, "totp", false, "the value is a seed for one-time codes; an otpauth:// link needs no flag")
	cmd.Flags().Func("site", "type it only into pages of this `host`; *.example.com takes its subdomains", bindsTo("site", &request.Site))
	cmd.Flags().Func("app", "type it only into this `application`", bindsTo("app", &request.App))
	cmd.Flags().BoolVar(&request.Exec, "exec", false, "give it to commands; without --site or --app, to commands only")
	cmd.Flags().BoolVar(&request.Anywhere, "anywhere", false, "in place of those: let any page, application or command have it")
	return cmd
}

// bindsTo takes a flag that names the one place that a secret is for.
func bindsTo(flag string, place *string) func(string) error {
	return func(value string) error {
		switch {
		case strings.TrimSpace(value) == "": // An empty shell variable must not leave a secret unbound.
			return fmt.Errorf("--%s is empty", flag)
		case *place != "":
			return fmt.Errorf("a secret is for one %s; store it under a second name for another", flag)
		}
		*place = value
		return nil
	}
}

// secretInput asks for a value without showing it, if there is a terminal to ask on.
func (a *app) secretInput(ctx context.Context, name string) (io.Reader, error) {
	if !isTerminal(a.in) {
		return a.in, nil
	}
	fd := int(a.in.Fd())
	state, err := term.GetState(fd)
	if err != nil {
		return nil, err
	}
	_, _ = fmt.Fprintf(a.err, "Value of %s (one line, not shown): ", name)
	defer a.sayf("")
	var value []byte
	read := make(chan error, 1)
	go func() {
		var err error
		value, err = term.ReadPassword(fd)
		read <- err
	}()
	select {
	case err := <-read:
		return bytes.NewReader(value), err
	case <-ctx.Done():
		return nil, errors.Join(ctx.Err(), term.Restore(fd, state))
	}
}
