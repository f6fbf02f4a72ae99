package supervisor

import (
	"testing"

	"github.com/cubicle-computer/cubicle/internal/link"
)

func TestEachOperationOfAGuestHasOneHandler(t *testing.T) {
	s := &supervisor{worker: &workerKeeper{}}
	if err := s.newMux().Verify(link.GuestOperations()); err != nil {
		t.Error(err)
	}
}
