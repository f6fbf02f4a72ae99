package daemon

import (
	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/journal"
	"github.com/cubicle-computer/cubicle/internal/policy/secret"
)

// scrubbedJournal is the way into the journal. It takes secrets out of an entry before that is cut or stored.
type scrubbedJournal struct {
	journal *journal.Journal
	vault   *secret.Vault
}

func (j scrubbedJournal) Begin(e *action.Entry) error {
	j.vault.ScrubEntry(e)
	return j.journal.Begin(e)
}

func (j scrubbedJournal) Finish(e *action.Entry) {
	j.vault.ScrubEntry(e)
	j.journal.Finish(e)
}
