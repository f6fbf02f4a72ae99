package main

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/config"
)

func TestEveryLimitIsASettingAndEverySettingIsDocumented(t *testing.T) {
	var sections []config.Section
	for _, d := range drivers {
		if d.Settings != nil {
			sections = append(sections, d.Settings())
		}
	}
	defaults := config.Defaults(sections...)
	defaults.Backend = drivers.Default().Name
	values := defaults.Values()
	for field := range reflect.TypeFor[action.Limits]().Fields() {
		if values[field.Tag.Get("json")] == "" {
			t.Errorf("the limit %s cannot be set", field.Name)
		}
	}
	manual, _ := os.ReadFile("../../docs/reference/configuration.md")
	for key, value := range values {
		row := "| `" + key + "` | "
		if value != "" {
			row += "`" + value + "`"
		}
		if !strings.Contains(string(manual), row) {
			t.Errorf("docs/reference/configuration.md has no row that starts %s", row)
		}
	}
}
