package action

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// lastExpiry is the end of the year 9999. A later one is likely to be in milliseconds.
const lastExpiry = 253402300799

// ReadStorageState checks a value as Playwright's own reader does. Its error has the path of the first bad field.
func ReadStorageState(value any) (*StorageState, error) {
	var plain any
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, &plain)
	}
	if err != nil {
		return nil, BadStorageState("the state", "is not JSON: %v", err)
	}
	fields, isObject := plain.(map[string]any)
	if !isObject {
		return nil, BadStorageState("the top level", "must be an object with cookies and origins, and is %s", jsonKind(plain))
	}

	top := stateObject{fields: fields, failure: &err}
	state := &StorageState{}
	for _, cookie := range top.objects("cookies", fields["origins"] == nil) {
		state.Cookies = append(state.Cookies, cookie.cookie())
	}
	state.ignore(top, "credentials")
	for _, origin := range top.objects("origins", false) {
		state.Origins = append(state.Origins, origin.storage())
		state.ignore(origin, "indexedDB", "opfs")
	}
	if err != nil {
		return nil, err
	}
	return state, nil
}

// BadStorageState is the refusal of a state for one field.
func BadStorageState(path, format string, args ...any) error {
	return Errorf(Invalid, "nothing was imported: %s %s", path, fmt.Sprintf(format, args...)).
		Then("correct that, or write the file again with Playwright's storageState() or `cubicle signin export`")
}

func (s *StorageState) ignore(o stateObject, names ...string) {
	for _, name := range names {
		items, _ := o.fields[name].([]any)
		if len(items) > 0 && !slices.Contains(s.Ignored, name) {
			s.Ignored = append(s.Ignored, name)
		}
	}
}

// stateObject is a JSON object within a storage state. All of one state's share their first failure.
type stateObject struct {
	// path is empty, or ends with a dot.
	path    string
	fields  map[string]any
	failure *error
}

func (o stateObject) fail(name, format string, args ...any) {
	if *o.failure == nil {
		*o.failure = BadStorageState(o.path+name, format, args...)
	}
}

// stateField returns a field that must have a type, or fallback if it is absent.
func stateField[T any](o stateObject, name string, required bool, fallback T) T {
	value := o.fields[name]
	typed, ok := value.(T)
	switch {
	case ok:
		return typed
	case value != nil:
		o.fail(name, "must be %s, and is %s", jsonKind(fallback), jsonKind(value))
	case required:
		o.fail(name, "is missing")
	}
	return fallback
}

func jsonKind(value any) string {
	switch value.(type) {
	case string:
		return "a text"
	case float64:
		return "a number"
	case bool:
		return "a boolean"
	case []any:
		return "a list"
	case nil:
		return "null"
	}
	return "an object"
}

func (o stateObject) objects(name string, required bool) (objects []stateObject) {
	for i, item := range stateField(o, name, required, []any{}) {
		element := fmt.Sprintf("%s[%d]", name, i)
		fields, isObject := item.(map[string]any)
		if !isObject {
			o.fail(element, "must be an object, and is %s", jsonKind(item))
		}
		objects = append(objects, stateObject{o.path + element + ".", fields, o.failure})
	}
	return objects
}

func (o stateObject) address(name string) *url.URL {
	address, err := url.Parse(stateField(o, name, true, ""))
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
		o.fail(name, "must be an address that starts with http:// or https://")
		return &url.URL{}
	}
	return address
}

func (o stateObject) cookie() Cookie {
	byURL := o.fields["url"] != nil
	c := Cookie{
		Name:         stateField(o, "name", true, ""),
		Value:        stateField(o, "value", true, ""),
		Domain:       stateField(o, "domain", !byURL, ""),
		Path:         stateField(o, "path", !byURL, ""),
		Expires:      stateField(o, "expires", false, -1.0),
		HTTPOnly:     stateField(o, "httpOnly", false, false),
		Secure:       stateField(o, "secure", false, false),
		SameSite:     stateField(o, "sameSite", false, "Lax"),
		PartitionKey: stateField(o, "partitionKey", false, ""),
	}
	if c.PartitionKey != "" {
		c.CrossSiteAncestor = new(stateField(o, "_crHasCrossSiteAncestor", false, true))
	}
	if byURL {
		if c.Domain+c.Path != "" {
			o.fail("url", "does not go with domain and path")
		}
		address := o.address("url")
		c.Domain = address.Hostname()
		c.Path = "/" + strings.TrimPrefix(address.Path[:max(strings.LastIndex(address.Path, "/"), 0)], "/")
		c.Secure = address.Scheme == "https"
	}
	switch {
	case c.Domain == "":
		o.fail("domain", "is empty")
	case !strings.HasPrefix(c.Path, "/"):
		o.fail("path", "must start with /")
	case c.Expires < 0 && c.Expires != -1, c.Expires > lastExpiry:
		o.fail("expires", "must be -1, or a time in seconds since 1970")
	case !slices.Contains([]string{"Strict", "Lax", "None"}, c.SameSite):
		o.fail("sameSite", "must be Strict, Lax or None")
	}
	return c
}

func (o stateObject) storage() OriginStorage {
	address := o.address("origin")
	storage := OriginStorage{Origin: address.Scheme + "://" + address.Host}
	for _, item := range o.objects("localStorage", true) {
		storage.LocalStorage = append(storage.LocalStorage, NameValue{stateField(item, "name", true, ""), stateField(item, "value", true, "")})
	}
	return storage
}
