package main

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

func TestEveryLimitIsASettingAndEverySettingIsDocumented(t *testing.T) {
	values := drivers.Defaults().Values()
	for field := range reflect.TypeFor[action.Limits]().Fields() {
		if values[field.Tag.Get("json")] == "" {
			t.Errorf("the limit %s cannot be set", field.Name)
		}
	}
	manual, _ := os.ReadFile("../../docs/configuration.md")
	for key, value := range values {
		row := "| `" + key + "` | "
		if value != "" {
			row += "`" + value + "`"
		}
		if !strings.Contains(string(manual), row) {
			t.Errorf("docs/configuration.md has no row that starts %s", row)
		}
	}
}
