package client_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/client"
)

func TestEventsCanBeFollowedAgainAfterAFailure(t *testing.T) {
	daemon := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		io.WriteString(w, "data: {\"kind\":\"halt\"}\n\nevent: failure\ndata: {\"code\":\"cancelled\"}\n\n")
	}))
	defer daemon.Close()
	c, err := client.New(client.Config{URL: daemon.URL, Token: "key"})
	if err != nil {
		t.Fatal(err)
	}

	events := c.Events(t.Context())
	for loop := range 2 {
		var kinds string
		var last error
		for event, err := range events {
			last = err
			if event != nil {
				kinds += event.Kind
			}
		}
		if kinds != action.EventHalt || !action.Is(last, action.Cancelled) {
			t.Errorf("loop %d gave the events %q and the error %v", loop+1, kinds, last)
		}
	}
}
