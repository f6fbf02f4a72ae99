package action

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestABadStorageStateIsRefusedWithItsPath(t *testing.T) {
	cookie := func(fields string) string {
		return `{"cookies": [{"name": "a", "value": "", "url": "https://a.test"}, {"name": "b", "value": "", ` + fields + `}]}`
	}
	const placed = `"domain": "a.test", "path": "/", `
	for state, path := range map[string]string{
		`null`:                                                    "the top level",
		`[{"name": "a", "value": "b"}]`:                           "the top level",
		`{"name": "package"}`:                                     "cookies is missing",
		`{"cookies": {}}`:                                         "cookies must be a list",
		`{"cookies": ["a=b"]}`:                                    "cookies[0] must be an object",
		cookie(`"path": "/"`):                                     "cookies[1].domain",
		cookie(`"url": "about:blank"`):                            "cookies[1].url",
		cookie(placed + `"url": "http://a"`):                      "cookies[1].url",
		cookie(placed + `"expires": 1.8e12`):                      "cookies[1].expires",
		cookie(placed + `"secure": "true"`):                       "cookies[1].secure",
		cookie(placed + `"sameSite": "no"`):                       "cookies[1].sameSite",
		`{"origins": [{"origin": "a.test", "localStorage": []}]}`: "origins[0].origin",
		`{"origins": [{"origin": "http://a.test", "localStorage": {"a": "b"}}]}`:      "origins[0].localStorage",
		`{"origins": [{"origin": "http://a.test", "localStorage": [{"name": "a"}]}]}`: "origins[0].localStorage[0].value",
	} {
		_, err := ReadStorageState(json.RawMessage(state))
		if !Is(err, Invalid) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s gave %v, want the path %s", state, err, path)
		}
	}
}

func TestAStorageStateGetsPlaywrightsDefaults(t *testing.T) {
	got, err := ReadStorageState(json.RawMessage(`{"cookies": [{"name": "a", "value": "b", "url": "https://a.test:8443/x/y"}],
		"origins": [{"origin": "http://a.test/", "localStorage": [], "indexedDB": [{}]}]}`))
	want := &StorageState{
		Cookies: []Cookie{{Name: "a", Value: "b", Domain: "a.test", Path: "/x", Expires: -1, Secure: true, SameSite: "Lax"}},
		Origins: []OriginStorage{{Origin: "http://a.test"}},
		Ignored: []string{"indexedDB"},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}
