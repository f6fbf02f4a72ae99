package access

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

func open(t *testing.T, home string) *Keyring {
	k := Open(t.Context(), home)
	t.Cleanup(func() { k.Close() })
	return k
}

func issue(t *testing.T, k *Keyring, kind, parent string, life time.Duration) (*Credential, string) {
	c, key, err := k.Issue(t.Context(), Credential{Parent: parent, Credential: action.Credential{Kind: kind, Scope: "view", Expires: time.Now().Add(life)}})
	if err != nil {
		t.Fatal(err)
	}
	return c, key
}

func TestAKeyIsNotStoredAndSignsItsTerms(t *testing.T) {
	home := t.TempDir()
	k := open(t, home)
	link, key := issue(t, k, Link, "", time.Hour)
	files, _ := filepath.Glob(filepath.Join(home, "*"))
	for _, file := range files {
		if data, _ := os.ReadFile(file); bytes.Contains(data, []byte(key[len(key)-26:])) {
			t.Errorf("%s holds the key", file)
		}
	}
	if c, err := open(t, home).Check(" " + key + "\r\n"); err != nil || c.ID != link.ID {
		t.Errorf("after a restart: %v", err)
	}
	for _, wrong := range []string{"", link.ID, keyPrefix + link.ID + "_", key[:len(key)-1], key + "a"} {
		if _, err := k.Check(wrong); !action.Is(err, action.Denied) {
			t.Errorf("%q gave %v", wrong, err)
		}
	}
	k.db.ExecContext(t.Context(), "UPDATE credentials SET terms = replace(terms, 'view', 'work')")
	if _, err := open(t, home).Check(key); err == nil {
		t.Error("the key opens terms that it did not sign")
	}
}

func TestWhatATokenMadeEndsWithIt(t *testing.T) {
	for ending, end := range map[string]func(*Keyring){
		"expired": func(*Keyring) { time.Sleep(time.Hour) },
		"revoked": func(k *Keyring) { k.Revoke(context.Background(), func(c *Credential) bool { return c.Kind == Token }) },
	} {
		synctest.Test(t, func(t *testing.T) {
			home := t.TempDir()
			k := open(t, home)
			token, _ := issue(t, k, Token, "", time.Hour)
			link, key := issue(t, k, Link, token.ID, 4*time.Hour)
			other, _ := issue(t, k, Link, "", 4*time.Hour)
			session, _, _ := k.Swap(t.Context(), key, "a", nil)
			k = open(t, home)
			call, release, err := k.Bind(t.Context(), session.ID)
			if err != nil || !link.Expires.Equal(token.Expires) {
				t.Fatalf("%v; the link lasts until %v", err, link.Expires)
			}
			defer release()
			end(k)
			synctest.Wait()
			if cause := context.Cause(call); cause == nil || !strings.Contains(cause.Error(), ending) {
				t.Errorf("the open call got %v, want %s", cause, ending)
			}
			if left := open(t, home).List(func(*Credential) bool { return true }); len(left) != 1 || left[0].ID != other.ID {
				t.Errorf("%d are left once the token has %s", len(left), ending)
			}
		})
	}
}

func TestABrowsersAddressIsAProgramsAndKeepsItsMakersGates(t *testing.T) {
	home := t.TempDir()
	k := open(t, home)
	terms := Credential{Credential: action.Credential{Kind: Share, Scope: action.ShareCDP}, Strict: action.Strictness{Approval: true}}
	_, key, _ := k.Issue(t.Context(), terms)
	k.Close()
	c, err := open(t, home).Check(key)
	if err != nil {
		t.Fatal(err)
	}
	call := &action.Call{Verb: action.DevTools, Actor: c.Actor()}
	if call.ByHand() || !call.Actor.Strict.Approval {
		t.Errorf("its holder is %+v", call.Actor)
	}
}
