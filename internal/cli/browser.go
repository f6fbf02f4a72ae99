package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

func (a *app) cdpCommand() *cobra.Command {
	cmd := a.computerCommand("cdp [NAME]", "Print an expiring address at which Playwright or Puppeteer attaches to the browser")
	cmd.Example = `  CDP_URL=$(cubicle cdp work --ttl 10m) node script.js`
	ttl := cmd.Flags().Duration("ttl", action.DefaultLinkLife, "how long the address lasts, up to 24h")
	cmd.RunE = a.runs(func(ctx context.Context, args []string) error {
		request := &action.CDPRequest{TTL: action.Seconds(ttl.Seconds()), On: action.On{Computer: strings.Join(args, "")}}
		reply, link, err := callFor[*action.Link](ctx, a, request)
		if err != nil {
			return err
		}
		if !a.json {
			a.sayf("This address lasts until %s. `cubicle links revoke %s` ends it.", link.Expires.Local().Format("2006-01-02 15:04 MST"), link.ID)
		}
		return a.print(reply, link.URL)
	})
	return cmd
}

func (a *app) signInCommand() *cobra.Command {
	cmd := group("signin", "Move the browser's sign-ins in and out, as Playwright's storage state")
	add := func(word, short string, run func(context.Context, *action.SignInRequest, string) error) {
		request := &action.SignInRequest{Action: word}
		sub := &cobra.Command{Use: word + " FILE", Short: short}
		sub.RunE = a.runs(func(ctx context.Context, args []string) error { return run(ctx, request, args[0]) })
		a.computerFlag(sub, &request.Computer)
		cmd.AddCommand(sub)
	}
	add("import", "Add a file's cookies and localStorage to the browser's", a.importSignIns)
	add("export", "Write the browser's cookies and localStorage to a file that only you can read", a.exportSignIns)
	return cmd
}

func (a *app) importSignIns(ctx context.Context, request *action.SignInRequest, path string) error {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return action.Errorf(action.Invalid, "nothing was imported: %v", err).Then("give the path of a storage-state file on this machine")
	}
	if err := json.Unmarshal(data, &request.State); err != nil {
		place := path
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			place = fmt.Sprintf("line %d of %s", 1+bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")), path)
		}
		return action.BadStorageState(place, "is not JSON: %v", err)
	}
	return a.callAndPrint(ctx, request)
}

func (a *app) exportSignIns(ctx context.Context, request *action.SignInRequest, path string) error {
	reply, result, err := callFor[*action.SignInResult](ctx, a, request)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	err = writeJSON(&file, result.State)
	if err == nil {
		err = atomicfile.WritePrivate(path, file.Bytes())
	}
	if err != nil {
		return action.Errorf(action.Failed, "%s was not written: %v", path, err).Then("give a file in a folder that you can write to")
	}
	result.State = nil // --json must not print it.
	return a.printReply(reply)
}
