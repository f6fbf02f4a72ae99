package config

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Section is the settings of a part that this package does not know, such as a backend.
// It is a pointer to a struct, which holds the defaults until [Load] fills it.
type Section interface{ Settings() []Setting }

// SectionOf returns the section of a type that the settings were loaded with, or nil.
func SectionOf[T Section](c *Config) (found T) {
	for _, section := range c.sections {
		if found, ok := section.(T); ok {
			return found
		}
	}
	return found
}

// Setting binds a key to a field.
type Setting struct {
	key string
	// set fills the field from a text. Its error says what to give instead. get returns a text that set takes.
	set func(text string) error
	get func() string
	// isPath says that in the file, a relative value starts from the home.
	isPath bool
	// alias is a variable without Cubicle's prefix, or "".
	alias string
}

// bind makes the setting of a field whose value prints as parse takes it.
func bind[T any](key string, p *T, parse func(text string) (T, error)) Setting {
	set := func(text string) error {
		value, err := parse(text)
		if err == nil {
			*p = value
		}
		return err
	}
	return Setting{key: key, set: set, get: func() string { return fmt.Sprint(*p) }}
}

// shownAs is for a field whose value prints otherwise.
func (s Setting) shownAs(get func() string) Setting {
	s.get = get
	return s
}

// OrVariable also reads the setting from a variable without Cubicle's prefix, as other servers' client entries set it.
func (s Setting) OrVariable(name string) Setting {
	s.alias = name
	return s
}

// Text is a setting that takes any text.
func Text(key string, p *string) Setting {
	return bind(key, p, func(text string) (string, error) { return text, nil })
}

// Word is text in lower case.
func Word(key string, p *string) Setting {
	return bind(key, p, func(text string) (string, error) { return strings.ToLower(text), nil })
}

// Pattern is a word of some form. advice says what to give instead of another.
func Pattern(key string, p *string, form *regexp.Regexp, advice string) Setting {
	return bind(key, p, func(text string) (string, error) {
		word := strings.ToLower(strings.TrimSpace(text))
		if !form.MatchString(word) {
			return "", errors.New(advice)
		}
		return word, nil
	})
}

// Path is made absolute. In the file, a relative one starts from the home.
func Path(key string, p *string) Setting {
	s := bind(key, p, parsePath)
	s.isPath = true
	return s
}

// parsePath expands ~, because no shell does that for an MCP client's entry or the file.
func parsePath(text string) (string, error) {
	if text == "~" || strings.HasPrefix(text, "~/") {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		text = home + text[1:]
	}
	return filepath.Abs(text)
}

// List is a set of words.
func List(key string, p *[]string) Setting {
	return bind(key, p, func(text string) ([]string, error) {
		items := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		slices.Sort(items)
		return slices.Compact(items), nil
	}).shownAs(func() string { return strings.Join(*p, ",") })
}

// Toggle is true or false.
func Toggle(key string, p *bool) Setting { return bind(key, p, parseToggle) }

func parseToggle(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "1", "true", "yes", "on":
		return true, nil
	case "0", "false", "no", "off":
		return false, nil
	}
	return false, errors.New("give true or false")
}

// Count is a whole number.
func Count(key string, p *int, least int) Setting {
	return bind(key, p, func(text string) (int, error) { return parseCount(text, least) })
}

func parseCount(text string, least int) (int, error) {
	if strings.EqualFold(text, "off") {
		text = "0"
	}
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || int(n) < least {
		return 0, fmt.Errorf("give a whole number of %d or more, in digits only", least)
	}
	return int(n), nil
}

// Percent is a whole number from 1 to 100.
func Percent(key string, p *int) Setting {
	return bind(key, p, func(text string) (int, error) {
		n, err := parseCount(strings.TrimSpace(strings.TrimSuffix(text, "%")), 1)
		if err != nil || n > 100 {
			return 0, errors.New("give a whole number from 1 to 100")
		}
		return n, nil
	})
}

// Bytes is a size, such as 4GiB.
func Bytes(key string, p *int, least int) Setting { return bytesUpTo(key, p, least, math.MaxInt) }

func bytesUpTo(key string, p *int, least, most int) Setting {
	parse := func(text string) (int, error) { return parseSize(text, least, most) }
	return bind(key, p, parse).shownAs(func() string { return sizeText(*p) })
}

// Megabytes is [Bytes], but a bare number counts megabytes.
func Megabytes(key string, p *int, least int) Setting {
	return bind(key, p, func(text string) (int, error) {
		text = strings.TrimSpace(text)
		if strings.Trim(text, "0123456789") == "" {
			text += "MiB"
		}
		n, err := parseSize(text, least, math.MaxInt)
		if err != nil {
			return 0, fmt.Errorf("give %d or more megabytes, or a size such as 2GiB", least>>20)
		}
		return n, nil
	}).shownAs(func() string { return sizeText(*p) })
}

var sizeForm = regexp.MustCompile(`^(\d+(?:\.\d+)?)\s*(?:([kmgt])i?)?b?$`)

func parseSize(text string, least, most int) (int, error) {
	m := sizeForm.FindStringSubmatch(strings.ToLower(text))
	if m == nil {
		return 0, errors.New("give a size such as 512MiB or 4GiB")
	}
	n, _ := strconv.ParseFloat(m[1], 64) // The pattern has checked it.
	if m[2] != "" {
		n *= math.Pow(1024, float64(1+strings.Index("kmgt", m[2])))
	}
	switch {
	case n < float64(least):
		return 0, fmt.Errorf("give %s or more; a number with no unit counts bytes", sizeText(least))
	case n > float64(min(most, math.MaxInt/2)):
		return 0, fmt.Errorf("give %s or less", sizeText(min(most, math.MaxInt/2+1)))
	}
	return int(n), nil
}

func sizeText(n int) string {
	unit := ""
	for _, next := range []string{"KiB", "MiB", "GiB", "TiB"} {
		if n == 0 || n%1024 != 0 {
			break
		}
		n, unit = n/1024, next
	}
	return strconv.Itoa(n) + unit
}

// Duration is a time with its unit, or off.
func Duration(key string, p *time.Duration) Setting {
	return bind(key, p, func(text string) (time.Duration, error) {
		text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
		if text == "off" {
			return 0, nil
		}
		d, err := time.ParseDuration(text)
		if err != nil || d < 0 {
			return 0, errors.New("give off, or a time with its unit, such as 90s, 15m or 2h")
		}
		return d, nil
	})
}
