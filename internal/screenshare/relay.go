package screenshare

import (
	"context"
	"sync"

	"github.com/cubicle-computer/cubicle/internal/link/rfb"
)

// readAhead is how many of a viewer's messages may wait for an [Observer].
const readAhead = 512

// relay passes messages on in order, but for the text of a clipboard that the screen has asked for. That
// comes after the keys that paste it, and would never get past an observer of those who waits for it.
func (h *hands) relay(ctx context.Context, client *rfb.Client) error {
	queue, ended := make(chan any, readAhead), make(chan struct{})
	defer close(ended)
	var (
		// clipboard guards h.claimed, and claims: the number of them in the queue.
		clipboard sync.Mutex
		claims    int
		failure   error
	)
	overtakes := func(m rfb.Clipboard) bool {
		clipboard.Lock()
		defer clipboard.Unlock()
		if m.Claims {
			claims++
		}
		return m.Fills && claims == 0 && h.pass(ctx, m) == nil
	}
	go func() {
		defer close(queue)
		for {
			var message any
			if message, failure = client.Next(); failure != nil {
				return
			}
			if m, ok := message.(rfb.Clipboard); ok && overtakes(m) {
				continue
			}
			select {
			case queue <- message:
			case <-ended:
				return
			}
		}
	}()
	for message := range queue {
		var err error
		if m, ok := message.(rfb.Clipboard); ok {
			clipboard.Lock()
			err = h.pass(ctx, m)
			if m.Claims {
				claims--
			}
			clipboard.Unlock()
		} else {
			err = h.pass(ctx, message)
		}
		if err != nil {
			return err
		}
	}
	return failure
}
