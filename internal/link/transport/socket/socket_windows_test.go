package socket

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"testing"
	"time"
)

func TestAPipeServesClientsInTurn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sock")
	listener, err := Listen(path)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			_, _ = io.Copy(conn, conn)
			_ = conn.Close()
		}
	}()

	for _, word := range []string{"first", "second"} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		conn, err := Dial(ctx, path)
		cancel()
		if err != nil {
			t.Fatal(err)
		}
		_ = conn.SetDeadline(time.Now().Add(20 * time.Second))
		echo := make([]byte, len(word))
		_, err = io.WriteString(conn, word)
		if err == nil {
			_, err = io.ReadFull(conn, echo)
		}
		if err := errors.Join(err, conn.Close()); err != nil || string(echo) != word {
			t.Fatalf("%s came back as %q: %v", word, echo, err)
		}
	}
}
