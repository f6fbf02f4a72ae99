package config

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"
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

// Text is a setting that takes any text.
func Text(key string, p *string) Setting { return Setting{key, plain{p}} }

// Word is text in lower case.
func Word(key string, p *string) Setting { return Setting{key, word{p}} }

// Pattern is a word of some form. advice says what to give instead of another.
func Pattern(key string, p *string, form *regexp.Regexp, advice string) Setting {
	return Setting{key, formed{word{p}, form, advice}}
}

// Path is made absolute. In the file, a relative one starts from the home.
func Path(key string, p *string) Setting { return Setting{key, folder{p}} }

// List is a set of words.
func List(key string, p *[]string) Setting { return Setting{key, list{p}} }

// Toggle is true or false.
func Toggle(key string, p *bool) Setting { return Setting{key, toggle{p}} }

// Count is a whole number.
func Count(key string, p *int, least int) Setting { return Setting{key, count{p, least}} }

// Percent is a whole number from 1 to 100.
func Percent(key string, p *int) Setting { return Setting{key, percent{count{p, 1}}} }

// Bytes is a size, such as 4GiB.
func Bytes(key string, p *int, least int) Setting { return Setting{key, size{p, least, math.MaxInt}} }

// Megabytes is [Bytes], but a bare number counts megabytes.
func Megabytes(key string, p *int, least int) Setting {
	return Setting{key, megabytes{size{p, least, math.MaxInt}}}
}

// Duration is a time with its unit, or off.
func Duration(key string, p *time.Duration) Setting { return Setting{key, span{p}} }

// OrVariable also reads the setting from a variable without Cubicle's prefix, as other servers' client entries set it.
func (s Setting) OrVariable(name string) Setting { return Setting{s.key, aliased{s.value, name}} }

type aliased struct {
	value
	variable string
}

// formed is a word of some form.
type formed struct {
	word
	form   *regexp.Regexp
	advice string
}

func (v formed) set(text string) error {
	if text = strings.TrimSpace(text); !v.form.MatchString(strings.ToLower(text)) {
		return errors.New(v.advice)
	}
	return v.word.set(text)
}

type megabytes struct{ size }

func (v megabytes) set(text string) error {
	if text = strings.TrimSpace(text); strings.Trim(text, "0123456789") == "" {
		text += "MiB"
	}
	if v.size.set(text) != nil {
		return fmt.Errorf("give %d or more megabytes, or a size such as 2GiB", v.low>>20)
	}
	return nil
}

type percent struct{ count }

func (v percent) set(text string) error {
	if v.count.set(strings.TrimSpace(strings.TrimSuffix(text, "%"))) != nil || *v.p > 100 {
		return errors.New("give a whole number from 1 to 100")
	}
	return nil
}
