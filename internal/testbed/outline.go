package testbed

import (
	"regexp"
	"strings"
)

var (
	// firstElement matches what stands before a line's first element, and that element's role.
	firstElement = regexp.MustCompile(`^( *(?:Changed: )?)\[e\d+\] (\w+)`)
	// boundary matches a text in quotes, which is to be passed over, or the start of a further element on a line, with its role if it has one.
	boundary = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|, (\[e\d+\] )(\w*)|; each `)
)

// OneALine rewrites a reply so that each element has a line of its own, with its role.
func OneALine(text string) string {
	var out []string
	for line := range strings.SplitSeq(text, "\n") {
		out = append(out, unfold(line)...)
	}
	return strings.Join(out, "\n")
}

func unfold(line string) []string {
	first := firstElement.FindStringSubmatch(line)
	if first == nil {
		return []string{line}
	}

	var lines []string
	lead, role := first[1], first[2]
	head, from, end, change := "", 0, len(line), ""
	for _, at := range boundary.FindAllStringSubmatchIndex(line, -1) {
		if line[at[0]] == ';' {
			end, change = at[0], "; "+line[at[1]:]
			break
		}
		if line[at[0]] == '"' {
			continue
		}
		lines = append(lines, head+line[from:at[0]])
		head, from = lead+line[at[2]:at[3]], at[3]
		if at[5] > at[4] {
			role = line[at[4]:at[5]]
		} else {
			head += role + " "
		}
	}
	lines = append(lines, head+line[from:end])
	for i := range lines {
		lines[i] += change
	}
	return lines
}
