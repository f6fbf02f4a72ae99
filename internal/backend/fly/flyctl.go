package fly

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/cubicle-computer/cubicle/action"
)

// askTime bounds a question to flyctl.
const askTime = time.Minute

// installDir is where Fly's own installer puts flyctl.
func (b *Backend) installDir() string {
	home, _ := os.UserHomeDir()
	return filepath.Join(cmp.Or(b.getenv("FLYCTL_INSTALL"), filepath.Join(home, ".fly")), "bin")
}

// FindCLI returns the path of flyctl, and installs nothing.
func (b *Backend) FindCLI() (string, error) {
	var places []string
	names := []string{"flyctl", "fly"} // Concourse's program is called fly too.
	if given := b.opts.CLI; filepath.Base(given) != given && given != "" {
		places, names = []string{given}, nil
	} else if given != "" && !slices.Contains(names, given) {
		names = []string{given}
	}
	for _, name := range names {
		for _, dir := range append(filepath.SplitList(cmp.Or(b.getenv("PATH"), b.getenv("Path"))), b.installDir()) {
			if filepath.IsAbs(dir) {
				places = append(places, filepath.Join(dir, name))
			}
		}
	}
	for _, place := range places {
		if found, err := exec.LookPath(place); err == nil {
			return found, nil
		}
	}
	if len(names) < 2 {
		return "", action.Errorf(action.Invalid, "fly_cli names %s, which is no program", action.Quote(b.opts.CLI)).Then("correct it, or leave it out")
	}
	return "", action.Errorf(action.NotReady, "flyctl is not installed").Then("install it (https://fly.io/docs/flyctl/install/), or set AUTO_INSTALL_FLYCTL=true")
}

// CLI returns the path of flyctl, which it installs if it must and may.
func (b *Backend) CLI(ctx context.Context) (string, error) {
	b.installing.Lock()
	defer b.installing.Unlock()
	found, err := b.FindCLI()
	if !action.Is(err, action.NotReady) || !b.opts.Install {
		return found, err
	}
	if err := b.install(ctx); err != nil {
		return "", action.Errorf(action.Unavailable, "flyctl was not installed: %v", err).
			Then("try again, or install it yourself: https://fly.io/docs/flyctl/install/")
	}
	return b.FindCLI()
}

// flyctl runs it with no input, so that it fails where it would ask.
func (b *Backend) flyctl(ctx context.Context, cli, dir string, out, complaints io.Writer, args ...string) error {
	cmd := exec.CommandContext(ctx, cli, args...)
	cmd.Env = append(slices.Clone(b.opts.Env), "NO_COLOR=1", "FLY_NO_UPDATE_CHECK=1")
	if token := b.givenToken(); token != "" {
		cmd.Env = append(cmd.Env, "FLY_API_TOKEN="+token, "FLY_ACCESS_TOKEN="+token)
	}
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, out, complaints, 5*time.Second
	err := cmd.Run()
	if cmd.ProcessState != nil && cmd.ProcessState.Success() {
		return nil // Its background agent may hold the pipes open.
	}
	return err
}

// ask decodes what a command of flyctl's prints with --json.
func (b *Backend) ask(ctx context.Context, into any, args ...string) error {
	cli, err := b.CLI(ctx)
	if err != nil {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, askTime)
	defer cancel()
	var out, complaints bytes.Buffer
	if err = b.flyctl(bounded, cli, "", &out, &complaints, append(args, "--json")...); err == nil {
		// A warning may come first.
		err = json.NewDecoder(bytes.NewReader(out.Bytes()[max(bytes.IndexByte(out.Bytes(), '{'), 0):])).Decode(into)
	}
	if err == nil || ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return action.Errorf(action.NotReady, "`flyctl %s` failed: %s",
		strings.Join(args, " "), action.Shorten(b.scrub(cmp.Or(complaints.String(), err.Error())), 600)).
		Then("%s", b.loginAdvice())
}

func (b *Backend) givenToken() string {
	return cmp.Or(b.getenv("FLY_API_TOKEN"), b.getenv("FLY_TOKEN"), b.getenv("FLY_ACCESS_TOKEN"))
}

// token returns the operator's own, or else that of flyctl's login.
func (b *Backend) token(ctx context.Context) (string, error) {
	if given := b.givenToken(); given != "" {
		return given, nil
	}
	if login := b.login.Load(); login != nil {
		return *login, nil
	}
	var answer struct{ Token string }
	if err := b.ask(ctx, &answer, "auth", "token"); err != nil {
		return "", err
	}
	b.login.Store(&answer.Token)
	return answer.Token, nil
}

func (b *Backend) loginAdvice() string {
	if b.givenToken() != "" {
		return "set FLY_API_TOKEN to a token from `flyctl tokens create org`, then run `cubicle down` and start again"
	}
	cli, _ := b.FindCLI()
	if strings.Contains(cli, " ") {
		cli = `"` + cli + `"`
	}
	return "run `" + cmp.Or(cli, "flyctl") + " auth login`, or set FLY_API_TOKEN"
}

// splitTokens takes apart what flyctl prints: perhaps a scheme, then tokens joined by commas.
func splitTokens(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '"' || unicode.IsSpace(r) })
	return slices.DeleteFunc(words, func(w string) bool { return strings.EqualFold(w, "FlyV1") || strings.EqualFold(w, "Bearer") })
}

var macaroon = regexp.MustCompile(`^(fm1r|fm1a|fm2)_`)

// authorization leaves a login's user token out if there are macaroons, since the Machines API takes one kind at a time.
func authorization(token string) string {
	if macaroons := slices.DeleteFunc(splitTokens(token), func(t string) bool { return !macaroon.MatchString(t) }); len(macaroons) > 0 {
		return "FlyV1 " + strings.Join(macaroons, ",")
	}
	return "Bearer " + strings.Join(splitTokens(token), ",")
}
