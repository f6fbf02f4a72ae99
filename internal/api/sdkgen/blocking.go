package sdkgen

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
)

const pythonPackage = "sdk/python/cubicle_sdk/"

// unasync turns a module of Python's asyncio client into that of the blocking one. The rules apply in order.
var unasync = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(`(?m)^.*\benterable\n`), ""},
	{regexp.MustCompile(`from \._threads import AsyncExchange`), "from ._http import Exchange"},
	{regexp.MustCompile(`\._async_`), "._"},
	{regexp.MustCompile(`\b(async|await) `), ""},
	{regexp.MustCompile(`\bAsyncGenerator\[(\w+), None\]`), "Generator[$1, None, None]"},
	{regexp.MustCompile(`\bAsync([A-Z])`), "$1"},
	{regexp.MustCompile(`\b__a(enter|exit)__`), "__${1}__"},
	{regexp.MustCompile(`\baclosing\b`), "closing"},
}

// addBlockingClient adds NAME.py for each _async_NAME.py, whether that is written by hand or is among the files.
func addBlockingClient(repository fs.FS, files map[string]string) error {
	names, err := fs.Glob(repository, pythonPackage+"_async_*.py")
	if err != nil {
		return err
	}
	for _, name := range names {
		source, generated := files[name]
		if !generated {
			text, err := fs.ReadFile(repository, name)
			if err != nil {
				return err
			}
			heading := "# " + strings.Replace(notice, "the verb table", path.Base(name), 1) + "\n"
			source = heading + strings.ReplaceAll(string(text), "\r\n", "\n")
		}
		for _, rule := range unasync {
			source = rule.pattern.ReplaceAllString(source, rule.with)
		}
		files[strings.Replace(name, "_async_", "_", 1)] = source
	}
	return nil
}
