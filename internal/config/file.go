package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cubicle-computer/cubicle/action"
)

var (
	lineEnd = regexp.MustCompile(`\r\n?|\n`)
	// A value is quoted or bare, and may be followed by a comment.
	assignment = regexp.MustCompile(`^([^=]+)=(?:\s*"([^"]*)"|\s*'([^']*)'|([^"']*?))(?:\s+#.*)?$`)
)

// readFile applies a file of "key = value" lines. It need not exist.
func (c *Config) readFile(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	if err != nil {
		return action.Errorf(action.Invalid, "the config file cannot be read: %v", err).Then("correct it, or choose another home")
	}
	settings, seen := c.settings(), map[string]int{}
	for i, line := range lineEnd.Split(string(data), -1) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		place := fmt.Sprintf("%s, line %d", path, i+1)
		m := assignment.FindStringSubmatch(line)
		if m == nil {
			return action.Errorf(action.Invalid, "%s: %s is not a setting", place, action.Quote(action.Shorten(line, 60))).
				Then("write key = value, or start a comment with #")
		}
		key := strings.TrimPrefix(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(m[1])), "-", "_"), "cubicle_")
		at := slices.IndexFunc(settings, func(s Setting) bool { return s.key == key })
		if at < 0 {
			return unknownKey(place, key, settings)
		}
		if first := seen[key]; first != 0 {
			return action.Errorf(action.Invalid, "%s: %s is set on line %d too", place, key, first).Then("keep one of them")
		}
		seen[key] = i + 1
		text := strings.TrimSpace(m[2] + m[3] + m[4])
		if text == "" {
			continue
		}
		if settings[at].isPath && !filepath.IsAbs(text) && text[0] != '~' {
			text = filepath.Join(c.Home, text)
		}
		if err := c.set(settings[at], text, place); err != nil {
			return err
		}
	}
	return nil
}

func unknownKey(place, key string, settings []Setting) error {
	if key == "home" {
		return action.Errorf(action.Invalid, "%s: the home cannot be set from a file inside it", place).Then("use CUBICLE_HOME or --home")
	}
	var keys []string
	for _, s := range settings {
		keys = append(keys, s.key)
	}
	return action.Errorf(action.Invalid, "%s: unknown key %s", place, action.Quote(action.Shorten(key, 60))).
		Then("%sThe keys are: %s", action.DidYouMean(key, keys), strings.Join(keys, ", "))
}
