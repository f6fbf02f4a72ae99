package windows

import (
	"context"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

type monitor struct {
	Operation      string `json:"operation" arg:"required" enum:"start,stop,status,read,clear"`
	MaxBuffer      int    `json:"max_buffer,omitempty" doc:"For start: events to keep. Default 5000"`
	IncludeRelease bool   `json:"include_release,omitempty" doc:"For start: also keep keys going up"`
	Limit          int    `json:"limit,omitempty" doc:"For read: how many of the latest. Default 100"`
	Flush          bool   `json:"flush,omitempty" doc:"For read: give the oldest instead, and remove them"`
}

func (o *monitor) run(ctx context.Context, c *call) *result {
	m := ask[action.MonitorResult](ctx, c, &action.MonitorRequest{
		Action:         o.Operation,
		MaxBuffer:      o.MaxBuffer,
		IncludeRelease: o.IncludeRelease,
		Limit:          o.Limit,
		Flush:          o.Flush,
	})
	data := object{"running": m.Running, "hud_active": m.Running, "events_in_buffer": m.Buffered, "max_buffer": m.MaxBuffer, "dropped": m.Dropped}
	if o.Operation == "read" {
		data["events"], data["count"], data["buffer_remaining"] = alias.Each(m.Events, eventRecord), len(m.Events), m.Buffered
	}
	m.Events = nil
	return success(data, "%s", m.Text())
}

// eventRecord gives a key as the upstream does, and the buttons and changes of focus, which that lacks, in like form.
func eventRecord(e action.InputEvent) object {
	record := object{"t": epoch(e.Time), "event": "press", "kind": e.Kind, "char": nil, "key": alias.OrNull(e.Key), "masked": e.Masked, "agent": e.Agent}
	if e.Released {
		record["event"] = "release"
	}
	switch {
	case e.Kind == action.InputFocus:
		record["event"], record["window"], record["field"] = e.Kind, e.Window, e.Field
	case e.Kind == action.InputButton:
		record["x"], record["y"] = e.X, e.Y
	case utf8.RuneCountInString(e.Key) == 1:
		record["char"], record["key"] = e.Key, nil
	}
	return record
}

type face struct {
	Operation   string   `json:"operation" arg:"required" enum:"add,recognize,list,delete,capture"`
	Name        string   `json:"name,omitempty" doc:"For add and delete"`
	CameraIndex int      `json:"camera_index,omitempty" doc:"Which of their browser's cameras to offer first. Default 0"`
	Tolerance   *float64 `json:"tolerance,omitempty" doc:"Lower is stricter. Default 0.6, which is also the most"`
	ImagePath   string   `json:"image_path,omitempty" arg:"extra"`
	SavePath    string   `json:"save_capture_path,omitempty" arg:"extra"`
}

func (o *face) run(ctx context.Context, c *call) *result {
	switch {
	case o.ImagePath != "":
		return failure(action.Errorf(action.Unsupported, "image_path is not taken: only the operator's own face is enrolled or checked, by them, at their camera").
			Then("leave it out, and they are asked in the console"))
	case o.SavePath != "":
		return failure(action.Errorf(action.Unsupported, "save_capture_path is not taken: no picture leaves the operator's browser, or is stored").
			Then("leave it out"))
	}
	request := &action.PresenceRequest{Action: o.Operation, Name: o.Name, Camera: o.CameraIndex, Tolerance: o.Tolerance}
	switch o.Operation {
	case "add":
		request.Action = "enrol"
	case "recognize", "capture":
		request.Action, request.Name = "check", ""
	case "list":
		request.Action, request.Name = "status", ""
	}
	p := ask[action.PresenceResult](ctx, c, request)
	data := object{"name": o.Name}
	switch request.Action {
	case "check":
		data = object{"present": p.Present}
	case "status":
		names := alias.Each(p.Faces, func(f action.Face) object { return object{"name": f.Name, "created_at": f.Enrolled} })
		data = object{"names": names, "count": len(names), "present": p.Present}
	}
	return success(data, "%s", p.Text())
}
