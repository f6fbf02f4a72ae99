package lesson

import (
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// hostsOf returns the hosts that a job needs: those of its pages and its commands. What a page
// loads besides, such as a tracker, is left out, and so is a host that an input names.
func hostsOf(moments []*moment, inputs []*input) (hosts []string) {
	pages := map[string]bool{}
	for _, m := range moments {
		addresses := []string{m.text("url"), m.text("target")}
		if page := m.sign(action.SignPage); page != nil {
			addresses = append(addresses, page.Value)
		}
		for _, address := range addresses {
			parsed, err := url.Parse(address)
			if err == nil {
				pages[parsed.Hostname()] = true
			}
		}
	}
	for _, m := range moments {
		for _, address := range m.Hosts {
			name, _, _ := net.SplitHostPort(address)
			isInput := slices.ContainsFunc(inputs, func(in *input) bool { return strings.Contains(in.value, name) && !strings.Contains(in.value, "@") })
			if (pages[name] || m.Verb == action.Exec.Name) && !isInput {
				hosts = append(hosts, address)
			}
		}
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

// doubts says where steps were loosened by a guess, or still hold a value that has become an input.
func doubts(steps []action.Step, inputs []*input) (warnings []string) {
	for i, step := range steps {
		at, _ := step["locator"].(map[string]any)
		name, _ := at["name"].(string)
		if strings.Contains(name, action.AnyText) && placeholders.MatchString(name) {
			warnings = append(warnings, fmt.Sprintf("Step %d takes the one %v whose name fits %s. The rest of the recorded name seemed incidental.",
				i+1, at["role"], action.Quote(name)))
		}
		if strings.HasSuffix(name, " "+action.AnyNumber) && at["role"] == "link" {
			warnings = append(warnings, fmt.Sprintf("Step %d takes the link %s with any number, which seemed to be a count.", i+1, action.Quote(name)))
		}
		literal := strings.ToLower(placeholders.ReplaceAllString(fmt.Sprint(name, at["label"], step["effect"], step["url"], step["command"], step["text"]), ""))
		for _, in := range inputs {
			if !short(in) && !in.isBox() && strings.Contains(literal, strings.ToLower(in.value)) {
				warnings = append(warnings, fmt.Sprintf("Step %d keeps %s as it was recorded, though that is also the value of the input %s.",
					i+1, action.Quote(action.Shorten(in.value, 60)), in.name))
			}
		}
	}
	return warnings
}
