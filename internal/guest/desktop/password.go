package desktop

import (
	"context"
	"regexp"

	"github.com/cubicle-computer/cubicle/action"
)

// passwordPrompt is the end of a terminal's text while sudo, ssh or gpg asks for what it will not echo.
var passwordPrompt = regexp.MustCompile(`(?i)(password|passphrase|passwort|mot de passe|contraseña|\bpin\b)[^\n]*:\s*$`)

// notePassword marks the reply if a text is for a field that hides it.
func (t *turn) notePassword(field *item) {
	if field != nil && (field.Role == "password" || field.Role == "terminal" && passwordPrompt.MatchString(field.fullText(t.ctx))) {
		t.reply.Password = true
	}
}

// findPassword is notePassword for wherever keys go now. afterKeys says that this call's own may have moved the focus.
func (t *turn) findPassword(afterKeys bool) error {
	if err := t.awaitEarlierInput(); err != nil {
		return err
	}
	if afterKeys {
		if _, err := t.settle(t.latest); err != nil {
			return err
		}
	}
	t.notePassword(t.latest.focus())
	return nil
}

// actWithText is act for a call that carries text or keys. Its failure says, as its reply would, that they were a password's.
func (d *Desktop) actWithText(ctx context.Context, call *action.Call, after action.After, do func(*turn) error) (*action.Reply, error) {
	draft := &action.Reply{}
	reply, err := d.act(ctx, call, after, func(t *turn) error {
		draft = t.reply
		return do(t)
	})
	if err == nil || !draft.Password {
		return reply, err
	}
	marked := *action.AsError(explain(err))
	marked.Password = true
	return nil, &marked
}
