package kubernetes

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want %q in it", err, part)
		}
	}
}

const oneID = "0123456789ab"

// offline has a kubeconfig with this text, and the record of one machine if that is given.
func offline(t *testing.T, kubeconfig, record string) *Backend {
	home := t.TempDir()
	t.Setenv("KUBECONFIG", filepath.Join(home, "config"))
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	b := New(Options{HostOptions: backend.HostOptions{Home: home, Agent: "none"}, Config: defaults})
	must(t, os.WriteFile(os.Getenv("KUBECONFIG"), []byte(kubeconfig), 0o600))
	if record != "" {
		must(t, os.MkdirAll(b.records.Dir, 0o700))
		must(t, os.WriteFile(b.records.Path(oneID), []byte(record), 0o600))
	}
	return b
}

const formatOne = `{"version":1,"context":"work","namespace":"cubicle-computers","image":"i","isolation":["Pod"]}`

func TestAHomeKeepsToItsCluster(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"rows": [{"cells": ["cubicle-%s", "1/1", "Running", 0]}]}`, oneID)
	}))
	defer server.Close()
	clean := "current-context: play\ncontexts:\n- {name: work, context: {cluster: work}}\n- {name: play, context: {cluster: gone}}\n" +
		"clusters:\n- name: work\n  cluster:\n    server: " + server.URL + "\n"
	for _, text := range []string{clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")} {
		list, err := offline(t, text, formatOne).List(t.Context())
		if err != nil || len(list) != 1 || !list[0].Running || list[0].Isolation[0] != "Pod" {
			t.Errorf("got %+v (%v)", list, err)
		}
	}
	b := offline(t, clean, formatOne)
	b.opts.Namespace = "other"
	wantError(t, b.Destroy(t.Context(), oneID), "are in the namespace cubicle-computers")

	// A cluster that is away costs only its own computers, and none of them is forgotten.
	server.Close()
	b = offline(t, clean, formatOne)
	wantError(t, b.Destroy(t.Context(), oneID), "does not answer")
	if list, err := b.List(t.Context()); err != nil || len(list) != 1 || list[0].Running || !action.Is(list[0].Unknown, action.Unavailable) {
		t.Errorf("got %+v (%v)", list, err)
	}
}

func TestAKubeconfigSignsInWithOIDC(t *testing.T) {
	token := "e30." + base64.RawURLEncoding.EncodeToString([]byte(`{"exp": 9999999999}`)) + ".signature"
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprintf(w, `{"rows": [{"cells": ["cubicle-%s", "1/1", "Running", 0]}]}`, oneID)
	}))
	defer server.Close()
	kubeconfig := fmt.Sprintf(`
contexts: [{name: work, context: {cluster: work, user: ada}}]
clusters: [{name: work, cluster: {server: %[1]q, insecure-skip-tls-verify: true}}]
users: [{name: ada, user: {auth-provider: {name: oidc, config: {idp-issuer-url: %[1]q, client-id: kubectl, id-token: %[2]q}}}}]
`, server.URL, token)
	list, err := offline(t, kubeconfig, formatOne).List(t.Context())
	if err != nil || len(list) != 1 || !list[0].Running {
		t.Errorf("got %+v (%v)", list, err)
	}
}

func TestWhatCannotWorkIsRefused(t *testing.T) {
	spec := backend.Spec{ID: oneID}
	wantError(t, offline(t, "", "").Create(t.Context(), spec), "no kubeconfig", "KUBECONFIG")
	wantError(t, offline(t, "clusters: [", "").Create(t.Context(), spec), "the kubeconfig cannot be used")
	newer, err := offline(t, "", `{"version":2}`).Status(t.Context(), oneID)
	must(t, err)
	wantError(t, newer.Unknown, "a newer Cubicle")
	b := offline(t, "", "")
	_, err = b.Prepare(t.Context(), "desktop", false, nil)
	wantError(t, err, "kubernetes_images")
	b.opts.WantsProcessLimit = true
	wantError(t, b.Create(t.Context(), spec), "max_processes", "podPidsLimit")
}

// A kubelet that runs short evicts a Pod without deleting it, which the test cluster's does not.
func TestAPodThatTheKubeletEvictedHasEnded(t *testing.T) {
	var p pod
	must(t, json.Unmarshal([]byte(`{"metadata": {"uid": "u"}, "status": {"phase": "Failed", "reason": "Evicted", `+
		`"message": "The node was low on resource: memory.",
		"containerStatuses": [{"name": "guest", "state": {"running": {}}}]}}`), &p))
	if p.runs() || p.ended() != `Evicted: "The node was low on resource: memory."` {
		t.Errorf("it has ended with %q", p.ended())
	}
}

func TestADamagedRecordStopsOnlyItsOwnComputer(t *testing.T) {
	const soundID = "ba9876543210"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/pods") {
			http.NotFound(w, r)
			return
		}
		fmt.Fprintf(w, `{"rows": [{"cells": ["cubicle-%s", "1/1", "Running", 0]}]}`, soundID)
	}))
	defer server.Close()
	b := offline(t, "contexts: [{name: work, context: {cluster: work}}]\nclusters: [{name: work, cluster: {server: "+server.URL+"}}]", formatOne[:20])
	must(t, os.WriteFile(b.records.Path(soundID), []byte(formatOne), 0o600))

	list, err := b.List(t.Context())
	if err != nil || len(list) != 2 || !list[1].Running || list[1].Unknown != nil {
		t.Fatalf("got %+v (%v)", list, err)
	}
	wantError(t, list[0].Unknown, b.records.Path(oneID))
	wantError(t, errors.Join(b.Damaged()...), b.records.Path(oneID), backend.RestoreOrDestroy)
	must(t, b.Stop(t.Context(), oneID))
	must(t, b.Destroy(t.Context(), oneID))
	must(t, errors.Join(b.Damaged()...))
}
