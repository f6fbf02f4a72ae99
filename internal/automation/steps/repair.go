package steps

import (
	"maps"

	"github.com/cubicle-computer/cubicle/action"
)

// relocated returns the locators of a step that a replay found out of date, as they should now be written.
// Only the fields that changed are replaced, so that the others keep their variables.
func (s *step) relocated(replies []*action.Reply) (fields action.Step) {
	for _, reply := range replies {
		for _, repair := range reply.Repairs {
			written, ok := plain(s.args[repair.Argument]).(object)
			now, _ := plain(repair.Locator).(object)
			if !ok || now == nil || repair.Argument != "locator" && repair.Argument != "from_locator" && repair.Argument != "to_locator" {
				continue
			}
			for _, name := range repair.Fields {
				if text, _ := written[name].(string); placeholder.MatchString(text) {
					continue
				}
				if written[name] = now[name]; now[name] == nil {
					delete(written, name)
				}
			}
			fields = maps.Collect(maps.All(fields))
			fields[repair.Argument] = written
		}
	}
	return fields
}
