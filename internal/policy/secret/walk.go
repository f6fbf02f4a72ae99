package secret

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/cubicle-computer/cubicle/action"
)

// Cubicle makes up what these fields hold, and a short value may be a part of one by chance.
var identifiers = map[string]bool{"Ref": true, "Job": true, "ID": true, "Frame": true, "FrameFile": true, "MIME": true, "Patch": true}

// rewrite passes every text that v leads to through change, so that no new field of
// a result can be forgotten. It writes only where change gives another text.
func rewrite(v reflect.Value, change func(string) string) {
	switch v.Kind() {
	case reflect.String:
		if text := change(v.String()); text != v.String() {
			v.SetString(text)
		}
	case reflect.Pointer:
		rewrite(v.Elem(), change)
	case reflect.Interface:
		if v.IsNil() {
			return
		}
		if inner, changed := rewriteCopy(v.Elem(), change); changed {
			if inner.Type() == reflect.TypeFor[json.Number]() {
				inner = reflect.ValueOf(inner.String())
			}
			v.Set(inner)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			field := v.Type().Field(i)
			if (field.IsExported() || field.Anonymous) && (field.Type.Kind() != reflect.String || !identifiers[field.Name]) {
				rewrite(v.Field(i), change)
			}
		}
	case reflect.Map:
		for _, old := range v.MapKeys() {
			key, keyChanged := rewriteCopy(old, change)
			if value, changed := rewriteCopy(v.MapIndex(old), change); changed || keyChanged {
				v.SetMapIndex(old, reflect.Value{})
				v.SetMapIndex(key, value)
			}
		}
	case reflect.Slice, reflect.Array:
		if v.Type() == reflect.TypeFor[json.RawMessage]() {
			if text := rewriteJSON(v.Bytes(), change); !bytes.Equal(text, v.Bytes()) {
				v.SetBytes(text)
			}
		}
		for i := 0; i < v.Len() && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			rewrite(v.Index(i), change)
		}
	default:
	}
}

// rewriteCopy is rewrite for a value that cannot be changed in its place.
func rewriteCopy(v reflect.Value, change func(string) string) (_ reflect.Value, changed bool) {
	other := reflect.New(v.Type()).Elem()
	other.Set(v)
	rewrite(other, func(old string) string {
		text := change(old)
		changed = changed || text != old
		return text
	})
	return other, changed
}

func rewriteJSON(raw json.RawMessage, change func(string) string) json.RawMessage {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil {
		return raw
	}
	rewritten, changed := rewriteCopy(reflect.ValueOf(&value).Elem(), change)
	if !changed {
		return raw
	}
	return json.RawMessage(action.JSON(rewritten.Interface()))
}
