package desktop

import "regexp"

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
