package journal

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

// Cut says, of an entry's arguments, what the journal did not keep. It returns "" if they are whole.
func Cut(arguments json.RawMessage) string {
	var args map[string]any
	if json.Unmarshal(arguments, &args) != nil || args["left_out_bytes"] != nil {
		return fmt.Sprintf("the journal keeps no arguments of over %d bytes", maxArgumentBytes)
	}
	if bytes.Contains(arguments, []byte(action.Quote(action.NotKept))) {
		return "the journal keeps nothing that may be a password, such as what is copied"
	}
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if name == "env" {
			return "the journal keeps no values of env"
		}
		if how := cutValue(args[name]); how != "" {
			return fmt.Sprintf("the journal kept only the first %s of %s", how, name)
		}
	}
	return ""
}

func cutValue(value any) string {
	switch v := value.(type) {
	case string:
		if strings.HasSuffix(v, "…") && utf8.RuneCountInString(v) == maxValueCharacters {
			return fmt.Sprint(maxValueCharacters, " characters")
		}
	case []any:
		if len(v) > maxListItems && v[maxListItems] == "…" {
			return fmt.Sprint(maxListItems, " items")
		}
		for _, item := range v {
			if how := cutValue(item); how != "" {
				return how
			}
		}
	}
	return ""
}
