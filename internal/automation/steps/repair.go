package steps

import (
	"maps"

	"github.com/cubicle-computer/cubicle/action"
)

// repaired returns a step whose locators a replay found out of date, as it should now be written, or else nil.
// Only the fields that changed are replaced, so that the others keep their variables.
func (s *step) repaired(replies []*action.Reply) (mended action.Step) {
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
				written[name] = now[name]
				if now[name] == nil {
					delete(written, name)
				}
			}
			if mended == nil {
				mended = maps.Clone(s.written)
			}
			mended[repair.Argument] = written
		}
	}
	maps.DeleteFunc(mended, func(_ string, value any) bool { return value == nil })
	return mended
}
