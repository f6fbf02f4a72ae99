package gate

import (
	"errors"
	"testing"
)

func TestOnlyTheOperatorDeletesASnapshotWithoutTheJournal(t *testing.T) {
	for _, c := range []struct {
		name                  string
		world                 *world
		operator, wantDeleted bool
	}{
		{"an agent", &world{}, false, true},
		{"an agent under the stop switch", &world{halted: true}, false, false},
		{"an agent without the journal", &world{noJournal: errors.New("full")}, false, false},
		{"the operator without the journal", &world{noJournal: errors.New("full")}, true, true},
	} {
		call := callOf(t, "snapshot", `{"action":"delete","name":"a"}`)
		call.Actor.Operator = c.operator
		if _, err := c.world.open(Options{}).Do(t.Context(), call); c.world.carriedOut() != c.wantDeleted {
			t.Errorf("%s: deleted is %v (%v)", c.name, !c.wantDeleted, err)
		}
	}
}
