package httpapi

import (
	"maps"
	"net/http"
	"reflect"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

func (s *Server) openAPI(w http.ResponseWriter, _ *request) error {
	return respond(w, http.StatusOK, OpenAPI(s.opts.Release))
}

// OpenAPI derives the description of the HTTP API from the verb table. The result is for encoding/json.
func OpenAPI(release string) map[string]any {
	all, paths := schemas{}, object{}
	codes, meanings := []action.Code{}, "Later releases may add codes.\n"
	for _, c := range action.Codes {
		codes, meanings = append(codes, c.Code), meanings+"\n- `"+string(c.Code)+"`: "+c.Meaning
	}
	all["Code"] = object{"type": "string", "examples": codes, "description": meanings}
	for _, verb := range action.Verbs {
		path, item := all.verbPath(verb)
		paths[path] = item
	}
	maps.Copy(paths, all.otherPaths())
	maps.Copy(paths, all.modelPaths())
	return object{
		"openapi": "3.1.0", "info": object{"title": "Cubicle", "version": release}, "servers": []object{{"url": "/"}},
		"security": []object{{"token": []string{}}}, "paths": paths,
		"components": object{
			"schemas":         all,
			"securitySchemes": object{"token": object{"type": "http", "scheme": "bearer", "description": "A key from `cubicle token create`"}},
			"responses": object{
				"Error": response("The call failed. Act on the code rather than on the status.", jsonType, all.of(reflect.TypeFor[action.Error](), false)),
			},
		},
	}
}

const (
	jsonType  = "application/json"
	linesType = "application/jsonl"
	bytesType = "application/octet-stream"
)

func content(mediaType string, schema object) object {
	return object{mediaType: object{"schema": schema}}
}

func body(mediaType string, schema object) object {
	return object{"required": true, "content": content(mediaType, schema)}
}

func response(description, mediaType string, schema object) object {
	return object{"description": description, "content": content(mediaType, schema)}
}

func query(name, kind, description string) object {
	return object{"name": name, "in": "query", "description": description, "schema": object{"type": kind}}
}

func operation(id, description, status string, success, more object) object {
	op := object{"operationId": id, "description": description, "responses": object{status: success, "default": object{"$ref": "#/components/responses/Error"}}}
	maps.Copy(op, more)
	return op
}

func (all schemas) verbPath(verb *action.Verb) (string, object) {
	args, reply, tag := all.of(reflect.TypeOf(verb.NewRequest()), true), all.reply(verb.NewResult()), "verbs"
	if verb.Operator {
		tag = "operator"
	}
	if !verb.Streams {
		return "/api/v1/verbs/" + verb.Name, object{
			"post": operation(verb.Name, verb.Summary, "200", response("The call was carried out, unless dry_run is set.", jsonType, reply), object{
				"tags": []string{tag}, "requestBody": body(jsonType, args),
				"parameters": []object{query("patience_s", "number", "After this long, work goes on as a job. Default: wait for its end")}}),
		}
	}
	upgraded := object{"description": strings.Join([]string{"A WebSocket. Binary messages are the call's input and output.",
		`The client may send the texts {"resize":{"rows":R,"cols":C}} and {"eof":true}.`, "It closes with 1000, or with 4000 and the reason `CODE: message`."}, " ")}
	return "/api/v1/streams/" + verb.Name, object{"get": operation(verb.Name, verb.Summary, "101", upgraded, object{
		"tags": []string{tag, "streams"}, "x-cubicle-reply": reply,
		"parameters": []object{
			{"name": "args", "in": "query", "content": content(jsonType, args)},
			query("report", "boolean", `Also send the texts {"progress":...}, and at the end {"reply":...} or {"error":...}`)}})}
}

func (all schemas) otherPaths() object {
	text, open := object{"type": "string"}, []object{}
	who := response("Who is calling.", jsonType, all.of(reflect.TypeFor[session](), false))
	data := object{"type": "string", "contentMediaType": bytesType}
	return object{
		"/api/v1/session": object{
			"get": operation("get_session", "Describe the caller's credential.", "200", who, nil),
			"post": operation("sign_in", "Swap a key for a browser's cookie.", "200", who,
				object{"security": open, "requestBody": body(jsonType, all.of(reflect.TypeFor[signInRequest](), true))}),
			"delete": operation("sign_out", "End a browser's session.", "204", object{"description": "It has ended."}, nil),
		},
		"/api/v1/events": object{"get": operation("follow_events", "Follow what happens, as server-sent events.", "200",
			response("Each message's data is an Event. A last one named failure holds an Error.", "text/event-stream", text), object{
				"x-cubicle-event": all.of(reflect.TypeFor[action.Event](), false),
				"parameters": []object{
					query("computer", "string", "Default: all"),
					query("screen_only", "boolean", "Only the kinds screen, gesture, say and computer"),
				}})},
		"/api/v1/computers/{computer}/files": object{
			"parameters": []object{
				{"name": "computer", "in": "path", "required": true, "schema": text},
				{"name": "path", "in": "query", "required": true, "schema": text},
			},
			"get": operation("get_file", "Get a file of any size, or a folder as a zip.", "200",
				object{"description": "Its bytes.", "content": object{bytesType: object{"schema": data}, "application/zip": object{"schema": data}}}, nil),
			"put": operation("put_file", "Write a file of any size. It needs Content-Length.", "200",
				response("It is written.", jsonType, all.reply(action.Upload.NewResult())), object{"requestBody": body(bytesType, data)}),
		},
		"/api/v1/computers/{computer}/trajectory": object{"get": operation("get_trajectory", action.Trajectory.Summary, "200",
			response("Each line is a TrajectoryStep.", linesType, text), object{
				"x-cubicle-line": all.of(reflect.TypeFor[action.TrajectoryStep](), false),
				"parameters": []object{
					{"name": "computer", "in": "path", "required": true, "schema": text},
					query("episode", "string", "Only the episodes of this name"),
					query("no_images", "boolean", "Leave out screenshots and frames"),
				}})},
		"/healthz": object{"get": operation("health", "See that the daemon answers.", "200",
			response("It does.", jsonType, all.of(reflect.TypeFor[health](), false)), object{"security": open})},
		"/metrics": object{"get": operation("metrics", "Get figures for Prometheus.", "200", response("The text format.", "text/plain", text), nil)},
	}
}
