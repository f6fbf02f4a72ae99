package steps

import (
	"encoding/json"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// A report keeps the last few images, and no more of them than fits in 1 MB as base64.
	keptImages, imageBytes = 3, 740_000
	// valueBytes bounds the value of each step and each variable in a report.
	valueBytes = 4000
	// summaryBytes bounds the effect of a step that other input has followed.
	summaryBytes = 300
	// lineBytes is the least of a step's text that is worth its line, and labelBytes what starts that line.
	lineBytes, labelBytes = 48, 28
)

// dropOldImages always keeps the latest, which its verb has fitted.
func dropOldImages(records []*record) {
	count, size := 0, 0
	for _, rec := range slices.Backward(records) {
		if rec.Image == nil {
			continue
		}
		if count, size = count+1, size+len(rec.Image.Data); count > keptImages || count > 1 && size > imageBytes {
			rec.Image, rec.said = nil, "The image was left out, to make room for later ones."
		}
	}
}

// cutValue gives a value as JSON or, if that is too long, its start as a string.
func cutValue(value any, most int) json.RawMessage {
	if whole := encode(value); len(whole) <= most {
		return whole
	}
	return encode(strings.ToValidUTF8(fmt.Sprintf("%.*s", most, AsText(value)), "") + "… [cut]")
}

// cost is the room that a text takes in a report, where its lines are indented.
func cost(text string) int { return len(text) + 2*strings.Count(text, "\n") }

// cut keeps a text's head and tail within a cost, and whole lines where it can.
func cut(text string, most int) string {
	const mark = " […] "
	if cost(text) <= most {
		return text
	}
	if most < lineBytes {
		return ""
	}
	most -= len(mark) + 6
	head := text[:sort.Search(len(text), func(n int) bool { return cost(text[:n+1]) > most*3/4 })]
	tail := text[sort.Search(len(text), func(n int) bool { return cost(text[n:]) <= most/4 }):]
	end, start := strings.LastIndexByte(head, '\n'), strings.IndexByte(tail, '\n')
	if end < len(head)/2 {
		return strings.ToValidUTF8(head+mark+tail, "")
	}
	if start < 0 {
		start = len(tail)
	}
	return head[:end] + "\n" + strings.TrimSpace(mark) + tail[start:]
}

// share cuts the longest texts to the same cost, so that all fit in room, and returns what is left of it.
// Each text that is kept also takes extra.
func share(texts []*string, room, extra int) int {
	total := func(each int) (sum int) {
		for _, text := range texts {
			if c := cost(*text); c > 0 && (c <= each || each >= lineBytes) {
				sum += min(c, each) + extra
			}
		}
		return sum
	}
	each := sort.Search(max(room, 0), func(n int) bool { return total(n+1) > room })
	room -= total(each)
	for _, text := range texts {
		*text = cut(*text, each)
	}
	return room
}

// report fits a run into its budget. The last step and the look at the end come first, then
// failures, then the other steps' results, and their effects last. Those before the last input take one line each.
func (r *run) report(result *action.StepsResult, records []*record, observed *record) {
	last, all := records[len(records)-1], records
	if observed != nil {
		all = append(slices.Clone(records), observed)
		dropOldImages(all)
	}
	var first, failures, results, effects []*string
	others, lastInput := 0, 0
	for i, rec := range records {
		if rec.sentInput {
			lastInput = i
		}
	}
	for i, rec := range all {
		rec.Text = rec.said
		if rec.Error != nil && rec != last && rec != observed {
			rec.Text = join("Failed, but optional: "+rec.Error.Error(), rec.said)
		} else if rec.Error != nil {
			rec.Text = join(rec.Error.Error(), rec.said)
		}
		switch {
		case rec == last || rec == observed:
			rec.Text, rec.effect = join(rec.Text, rec.effect), ""
			first = append(first, &rec.Text)
			continue
		case rec.Error != nil:
			failures = append(failures, &rec.Text)
		default:
			results = append(results, &rec.Text)
		}
		if i < lastInput {
			rec.effect = cut(rec.summary, summaryBytes)
		}
		effects, others = append(effects, &rec.effect), others+cost(rec.Text)+labelBytes
	}
	room := r.budget - 200
	kept := min(others, room/2)
	room = share(first, room-kept, labelBytes) + kept
	room = share(failures, room/2, 2*labelBytes) + room - room/2
	room = share(results, room, labelBytes)
	for i, rec := range records[:len(effects)] {
		if rec.Text == "" {
			*effects[i] = ""
		}
	}
	share(effects, room, 3)

	for _, rec := range records {
		rec.Text = join(rec.Text, rec.effect)
		result.Steps = append(result.Steps, rec.StepResult)
	}
	if observed != nil {
		result.Observation = &observed.StepResult
	}
	result.Variables = map[string]json.RawMessage{}
	for name, value := range r.vars {
		if _, lost := value.(unsaved); !lost {
			result.Variables[name] = cutValue(value, valueBytes)
		}
	}
}
