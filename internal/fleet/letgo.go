package fleet

import (
	"context"
	"log/slog"
	"time"

	"github.com/cubicle-computer/cubicle/internal/link"
)

// LetGo releases the keys and buttons that are held down on a computer. It starts
// none: a guest that has lost its link has let go by itself.
func (f *Fleet) LetGo(ctx context.Context, name string) {
	f.mu.Lock()
	c := f.computers[name]
	f.mu.Unlock()
	if c == nil {
		return
	}
	if session := c.linked(); session != nil {
		if _, err := control(ctx, session, link.LetGo, &link.Nothing{}, 3*time.Second); err != nil {
			slog.Warn("keys or buttons may still be down", "computer", name, "error", err)
		}
	}
}
