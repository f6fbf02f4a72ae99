package files

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// Wait answers a wait for a file. It looks again and again, since the file's
// folders may not exist yet, and so cannot be watched.
func Wait(ctx context.Context, req *action.WaitRequest, budget action.Budget) (*action.WaitResult, error) {
	path, start, limit := Resolve(req.Value), time.Now(), req.Limit(budget)
	for expired := time.After(limit); ; {
		if info, err := os.Stat(path); err == nil {
			return &action.WaitResult{WaitedMS: time.Since(start).Milliseconds(),
				Summary: fmt.Sprintf("%s exists (%s).", path, action.Plural(int(info.Size()), "byte"))}, nil
		}
		select {
		case <-time.After(15 * time.Millisecond):
		case <-expired:
			return nil, action.Errorf(action.Timeout, "there is still no %s after %v", action.Quote(path), limit).Then("list its folder with read_file, or wait again")
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
