// Code generated from the verb table by `go test ./internal/api/sdkgen -update`. DO NOT EDIT.

package client

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
)

// Look calls the verb look. See the desktop. Gives an outline of windows and controls, in lines like [e12] button
// "Save"; other tools take those refs. On a line, a role holds until the next. A ? after a name marks a guess.
// Prefer it to a screenshot. show=text gives full text, ocr reads pixels into words with refs, menus lists a
// window's menus and shortcuts, pixel gives the colour at x,y, table all rows of a table or sheet.
func (c verbs) Look(ctx context.Context, args action.LookRequest, opts ...Option) (*Reply[action.LookResult], error) {
	return call[action.LookResult](ctx, c.link, "look", &args, opts)
}

// Click calls the verb click. Click a target: a ref, or a name (narrowed by role and window), or x,y in screen
// pixels. Like every input tool, it waits for the desktop to settle and reports what changed, with refs. screenshot
// adds a picture; no_wait skips the wait.
func (c verbs) Click(ctx context.Context, args action.ClickRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "click", &args, opts)
}

// Type calls the verb type. Type any Unicode text into a target (as for click), or where the focus is. For long
// content prefer write_file.
func (c verbs) Type(ctx context.Context, args action.TypeRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "type", &args, opts)
}

// Key calls the verb key. Press keys or chords in order, split by spaces: "ctrl+l Return".
func (c verbs) Key(ctx context.Context, args action.KeyRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "key", &args, opts)
}

// Scroll calls the verb scroll. Scroll over a target (as for click), or else in the active window.
func (c verbs) Scroll(ctx context.Context, args action.ScrollRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "scroll", &args, opts)
}

// Drag calls the verb drag. Drag between refs, names or points; or draw along a path.
func (c verbs) Drag(ctx context.Context, args action.DragRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "drag", &args, opts)
}

// Element calls the verb element. Work a control without the pointer. The target is as for click. set_value sets a
// field's text or a slider's number; select with a value picks that option of a list, combo box or menu; toggle
// with value true or false sets a check box; select_text selects those words; choose_file gives the open file
// dialog that path. A sheet's cell or range is name=B4, A1:C9 or Sheet2.B4; its value is tab-separated rows.
func (c verbs) Element(ctx context.Context, args action.ElementRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "element", &args, opts)
}

// Fill calls the verb fill. Set a form's text fields, lists, dates and check boxes (true or false) at once. All are
// checked first, and read back.
func (c verbs) Fill(ctx context.Context, args action.FillRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "fill", &args, opts)
}

// Open calls the verb open. Open a URL, a file, a folder or an app (by program or menu name). Returns when its
// window is ready, with its controls, or says how it crashed.
func (c verbs) Open(ctx context.Context, args action.OpenRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "open", &args, opts)
}

// Window calls the verb window. List or arrange windows. list also gives the screen's size and the pointer. close
// may make the app ask to save.
func (c verbs) Window(ctx context.Context, args action.WindowRequest, opts ...Option) (*Reply[action.WindowResult], error) {
	return call[action.WindowResult](ctx, c.link, "window", &args, opts)
}

// Clipboard calls the verb clipboard. Read the clipboard, or set it to text.
func (c verbs) Clipboard(ctx context.Context, args action.ClipboardRequest, opts ...Option) (*Reply[action.ClipboardResult], error) {
	return call[action.ClipboardResult](ctx, c.link, "clipboard", &args, opts)
}

// Browser calls the verb browser. Work the browser's current tab. A page's elements are in look's outline
// (window="page" gives them alone), and click, type, element and wait take them. eval runs JavaScript, dialog
// answers an alert, confirm or prompt, upload gives files to a file input, its button or a drop zone, logs gives
// console messages, requests lists traffic or details one request. Downloads go to /workspace.
func (c verbs) Browser(ctx context.Context, args action.BrowserRequest, opts ...Option) (*Reply[action.BrowserResult], error) {
	return call[action.BrowserResult](ctx, c.link, "browser", &args, opts)
}

// Wait calls the verb wait. Wait until: text (value is on screen), element, gone or enabled (by ref, or name in
// value, and role), window (title holds value), stable (the screen is still), job (it ends), output (the job prints
// value), port (value listens), file (value exists), download (one ends), load (of the page). Fails on time-out.
func (c verbs) Wait(ctx context.Context, args action.WaitRequest, opts ...Option) (*Reply[action.WaitResult], error) {
	return call[action.WaitResult](ctx, c.link, "wait", &args, opts)
}

// Exec calls the verb exec. Run a bash command, an argv, or code, as user agent (who has sudo) in /workspace. Often
// quicker than the screen. Desktop apps open on the screen. After 45 s, or at once with background, it goes on as a
// job for wait and process.
func (c verbs) Exec(ctx context.Context, args action.ExecRequest, opts ...Option) (*Reply[action.Output], error) {
	return call[action.Output](ctx, c.link, "exec", &args, opts)
}

// Process calls the verb process. Manage the jobs that exec started: list them, read new output, write text to
// stdin, or kill one with its children.
func (c verbs) Process(ctx context.Context, args action.ProcessRequest, opts ...Option) (*Reply[action.ProcessResult], error) {
	return call[action.ProcessResult](ctx, c.link, "process", &args, opts)
}

// ReadFile calls the verb read_file. Read a text file by lines, see an image, or list a folder. Relative paths
// start at /workspace.
func (c verbs) ReadFile(ctx context.Context, args action.ReadFileRequest, opts ...Option) (*Reply[action.ReadFileResult], error) {
	return call[action.ReadFileResult](ctx, c.link, "read_file", &args, opts)
}

// WriteFile calls the verb write_file. Write a file in one atomic step, making its folders.
func (c verbs) WriteFile(ctx context.Context, args action.WriteFileRequest, opts ...Option) (*Reply[action.Written], error) {
	return call[action.Written](ctx, c.link, "write_file", &args, opts)
}

// EditFile calls the verb edit_file. Replace exact text in a file. It must occur once, unless replace_all is set.
func (c verbs) EditFile(ctx context.Context, args action.EditFileRequest, opts ...Option) (*Reply[action.Written], error) {
	return call[action.Written](ctx, c.link, "edit_file", &args, opts)
}

// RunSteps calls the verb run_steps. Run steps in one call, stopping at the first failure. A step is {do: TOOL,
// ...that tool's arguments}, and may add expect (wait's arguments), optional, and save: {NAME: result field}, for
// {{NAME}} in later steps. {do: "help"} lists more.
func (c verbs) RunSteps(ctx context.Context, args action.StepsRequest, opts ...Option) (*Reply[action.StepsResult], error) {
	return call[action.StepsResult](ctx, c.link, "run_steps", &args, opts)
}

// Manage calls the verb computer. Manage computers. Their files last until destroy. Other tools use "default",
// which starts as needed, so launch only a second one. suspend keeps its memory until the next use. reset starts
// afresh. catalog lists templates and bundles. set_env sets variables for later commands. network narrows what it
// can reach, or with on undoes that. secrets lists the names that type and exec can use.
func (c verbs) Manage(ctx context.Context, args action.ComputerRequest, opts ...Option) (*Reply[action.ComputerResult], error) {
	return call[action.ComputerResult](ctx, c.link, "computer", &args, opts)
}

// Snapshot calls the verb snapshot. Save a computer's files and browser sign-ins; running programs only on vm.
// restore goes back in place, and saves what it replaces. fork makes new computers from a snapshot, or with no name
// from the present. diff lists the files and packages changed since.
func (c verbs) Snapshot(ctx context.Context, args action.SnapshotRequest, opts ...Option) (*Reply[action.SnapshotResult], error) {
	return call[action.SnapshotResult](ctx, c.link, "snapshot", &args, opts)
}

// Console calls the verb console. Work with a person. link: a URL to the live screen. say: narrate note. handoff:
// ask them in note to sign in or decide, then wait for its job; never type passwords yourself. release: let go of
// the screen. share: a link to path, port, or (mode=trace) your actions. record: a video, mode=start then stop.
func (c verbs) Console(ctx context.Context, args action.ConsoleRequest, opts ...Option) (*Reply[action.ConsoleResult], error) {
	return call[action.ConsoleResult](ctx, c.link, "console", &args, opts)
}

// Skill calls the verb skill. Jobs saved to replay with no model. Before a task, list by query, and get or run one
// that fits. lesson_save makes one of your last actions; save, of instructions or a spec. help explains the rest.
func (c verbs) Skill(ctx context.Context, args action.SkillRequest, opts ...Option) (*Reply[action.SkillResult], error) {
	return call[action.SkillResult](ctx, c.link, "skill", &args, opts)
}

// Lesson calls the verb lesson. Record a job as you or a person do it, read its digest, and draft a skill from it.
// With last, saving needs no lesson: it makes a skill of the computer's last actions.
func (c verbs) Lesson(ctx context.Context, args action.LessonRequest, opts ...Option) (*Reply[action.LessonResult], error) {
	return call[action.LessonResult](ctx, c.link, "lesson", &args, opts)
}

// Find calls the verb find. List the elements that match, with their places: whole names first, then controls.
// Matching none is no error. With no criteria it gives the tree, in order.
func (c verbs) Find(ctx context.Context, args action.FindRequest, opts ...Option) (*Reply[action.FindResult], error) {
	return call[action.FindResult](ctx, c.link, "find", &args, opts)
}

// CatchUp calls the verb catch_up. Wait until the desktop has taken the input that was sent with no_wait, and has
// settled.
func (c verbs) CatchUp(ctx context.Context, args action.CatchUpRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "catch_up", &args, opts)
}

// Inspect calls the verb inspect. Give the locator of what lies at a point, or else of what has the keyboard, and
// the signs of the latest action so far. Lessons use it.
func (c verbs) Inspect(ctx context.Context, args action.InspectRequest, opts ...Option) (*Reply[action.InspectResult], error) {
	return call[action.InspectResult](ctx, c.link, "inspect", &args, opts)
}

// Say calls the verb say. Show a line of narration to those who watch, and put it into the journal.
func (c verbs) Say(ctx context.Context, args action.SayRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "say", &args, opts)
}

// Safety calls the verb safety. status: how the gates stand on a computer. request: ask a person to approve your
// input and changes there for some minutes, and wait for the answer. revoke: give that up. reset_counters: ask a
// person to empty the rate limit's minute.
func (c verbs) Safety(ctx context.Context, args action.SafetyRequest, opts ...Option) (*Reply[action.SafetyStatus], error) {
	return call[action.SafetyStatus](ctx, c.link, "safety", &args, opts)
}

// ListFiles calls the verb list_files. List a folder: its folders first, then the rest, each by name.
func (c verbs) ListFiles(ctx context.Context, args action.ListFilesRequest, opts ...Option) (*Reply[action.Folder], error) {
	return call[action.Folder](ctx, c.link, "list_files", &args, opts)
}

// Thumbnail calls the verb thumbnail. Get a small JPEG of a running computer's screen. It starts nothing, and does
// not count as use. The reply's frame changes when the screen does.
func (c verbs) Thumbnail(ctx context.Context, args action.ThumbnailRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "thumbnail", &args, opts)
}

// Timeline calls the verb timeline. List the latest actions on a computer, oldest first, each with its target,
// result, network decisions and frame. Only the operator sees the operator's verbs.
func (c verbs) Timeline(ctx context.Context, args action.TimelineRequest, opts ...Option) (*Reply[action.TimelineResult], error) {
	return call[action.TimelineResult](ctx, c.link, "timeline", &args, opts)
}

// StoredFrame calls the verb stored_frame. Get the picture that the journal keeps of a frame. The computer need not
// run.
func (c verbs) StoredFrame(ctx context.Context, args action.StoredFrameRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "stored_frame", &args, opts)
}

// Episode calls the verb episode. Mark the start or the end of an episode in a computer's journal. In a trajectory,
// the calls between the two carry its name.
func (c verbs) Episode(ctx context.Context, args action.EpisodeRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "episode", &args, opts)
}

// Hud calls the verb hud. Show a small display of the pointer's place and your own input on the screen, for a
// person who watches. It returns at once, never shows a person's keys, and is left out of screenshots.
func (c verbs) Hud(ctx context.Context, args action.HUDRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "hud", &args, opts)
}

// Monitor calls the verb monitor. The input monitor, for debugging shortcuts and focus: the keys, buttons and focus
// changes of a desktop, kept in memory. The operator must enable it, a person must approve each start, and a banner
// on that desktop says so while it runs.
func (c verbs) Monitor(ctx context.Context, args action.MonitorRequest, opts ...Option) (*Reply[action.MonitorResult], error) {
	return call[action.MonitorResult](ctx, c.link, "monitor", &args, opts)
}

// Presence calls the verb presence. check: ask the operator to look into their camera in the console, and learn
// whether they are present or absent. enrol and delete ask them to add or remove their face there. status lists the
// faces by name. The operator must enable it. It is not authentication.
func (c *Client) Presence(ctx context.Context, args action.PresenceRequest, opts ...Option) (*Reply[action.PresenceResult], error) {
	return call[action.PresenceResult](ctx, c.link, "presence", &args, opts)
}

// Face calls the verb face. Enrol, check or delete the operator's face, decline what an agent has asked for, or say
// how the presence check stands. Needs a token with the scope operator.
func (c *Client) Face(ctx context.Context, args action.FaceRequest, opts ...Option) (*Reply[action.FaceStatus], error) {
	return call[action.FaceStatus](ctx, c.link, "face", &args, opts)
}

// Cdp calls the verb cdp. Get an expiring WebSocket address at which Playwright (connectOverCDP) or Puppeteer
// (connect) attaches to the computer's browser.
func (c verbs) Cdp(ctx context.Context, args action.CDPRequest, opts ...Option) (*Reply[action.Link], error) {
	return call[action.Link](ctx, c.link, "cdp", &args, opts)
}

// Signin calls the verb signin. Import or export the browser's cookies and localStorage, in Playwright's
// storage-state format. An import adds to what is there. Needs a token with the scope operator.
func (c verbs) Signin(ctx context.Context, args action.SignInRequest, opts ...Option) (*Reply[action.SignInResult], error) {
	return call[action.SignInResult](ctx, c.link, "signin", &args, opts)
}

// Network calls the verb network. Show a computer's network policy and the hosts that it has asked for; or set the
// policy, or allow or deny hosts. Open connections that a change forbids are closed. Needs a token with the scope
// operator.
func (c verbs) Network(ctx context.Context, args action.NetworkRequest, opts ...Option) (*Reply[action.NetworkResult], error) {
	return call[action.NetworkResult](ctx, c.link, "network", &args, opts)
}

// RemoveSecret calls the verb remove_secret. Delete a secret. Its value is no longer scrubbed. Needs a token with
// the scope operator.
func (c *Client) RemoveSecret(ctx context.Context, args action.RemoveSecretRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "remove_secret", &args, opts)
}

// StopAll calls the verb stop_all. Throw the stop switch: cancel the calls under way, pause every job, and refuse
// input, changes and launches until resume_all. Needs a token with the scope operator.
func (c *Client) StopAll(ctx context.Context, args action.StopAllRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "stop_all", &args, opts)
}

// ResumeAll calls the verb resume_all. Clear the stop switch, and let paused jobs go on. Needs a token with the
// scope operator.
func (c *Client) ResumeAll(ctx context.Context, args action.ResumeAllRequest, opts ...Option) (*Reply[action.Done], error) {
	return call[action.Done](ctx, c.link, "resume_all", &args, opts)
}

// Approve calls the verb approve. Answer a question with grant or deny; approve a computer unasked; revoke
// approvals; empty the rate limit's minute; or list how the gates stand. Needs a token with the scope operator.
func (c *Client) Approve(ctx context.Context, args action.ApproveRequest, opts ...Option) (*Reply[action.Approvals], error) {
	return call[action.Approvals](ctx, c.link, "approve", &args, opts)
}

// BuildImage calls the verb build_image. Build a template's image if there is none. Computers that exist keep the
// image that they were made from. Needs a token with the scope operator.
func (c *Client) BuildImage(ctx context.Context, args action.BuildImageRequest, opts ...Option) (*Reply[action.BuiltImage], error) {
	return call[action.BuiltImage](ctx, c.link, "build_image", &args, opts)
}

// Storage calls the verb storage. Show disk use; or prune the images and downloads that nothing needs; or delete a
// volume that no computer has. Needs a token with the scope operator.
func (c *Client) Storage(ctx context.Context, args action.StorageRequest, opts ...Option) (*Reply[action.StorageResult], error) {
	return call[action.StorageResult](ctx, c.link, "storage", &args, opts)
}

// Kept calls the verb kept. List the computers that resets and destroys have kept; or undo the latest one of a
// computer; or purge them at once. Needs a token with the scope operator.
func (c verbs) Kept(ctx context.Context, args action.KeptRequest, opts ...Option) (*Reply[action.KeptResult], error) {
	return call[action.KeptResult](ctx, c.link, "kept", &args, opts)
}

// Pool calls the verb pool. List the pools; or keep some computers of a snapshot or a template started, for forks
// and launches to take. Needs a token with the scope operator.
func (c *Client) Pool(ctx context.Context, args action.PoolRequest, opts ...Option) (*Reply[action.PoolResult], error) {
	return call[action.PoolResult](ctx, c.link, "pool", &args, opts)
}

// SaveTemplate calls the verb save_template. Make a snapshot a template of the same name, which only the operator
// can delete. If there is no such snapshot, save the computer as one first. Needs a token with the scope operator.
func (c verbs) SaveTemplate(ctx context.Context, args action.SaveTemplateRequest, opts ...Option) (*Reply[action.SnapshotResult], error) {
	return call[action.SnapshotResult](ctx, c.link, "save_template", &args, opts)
}

// Journal calls the verb journal. List the latest entries of the journal, oldest first. Needs a token with the
// scope operator.
func (c *Client) Journal(ctx context.Context, args action.JournalRequest, opts ...Option) (*Reply[action.JournalResult], error) {
	return call[action.JournalResult](ctx, c.link, "journal", &args, opts)
}

// Serve calls the verb serve. start: answer HTTP, now and whenever the daemon runs. A setting that is left out
// stays as it was, and an empty one is cleared. reset: forget the settings, and listen only on loopback, for links
// and tokens. Needs a token with the scope operator.
func (c *Client) Serve(ctx context.Context, args action.ServeRequest, opts ...Option) (*Reply[action.Serving], error) {
	return call[action.Serving](ctx, c.link, "serve", &args, opts)
}

// Token calls the verb token. Create, list or revoke tokens for HTTP. A token's key is shown once. Revoking a token
// ends its open calls, and the links and tokens that it made. Needs a token with the scope operator.
func (c *Client) Token(ctx context.Context, args action.TokenRequest, opts ...Option) (*Reply[action.Credentials], error) {
	return call[action.Credentials](ctx, c.link, "token", &args, opts)
}

// Links calls the verb links. owner: make a link that signs one browser in as the owner, once. list: show the live
// links and signed-in browsers. revoke: end one of them, or all. Needs a token with the scope operator.
func (c *Client) Links(ctx context.Context, args action.LinksRequest, opts ...Option) (*Reply[action.Credentials], error) {
	return call[action.Credentials](ctx, c.link, "links", &args, opts)
}

// Daemon calls the verb daemon. Describe the daemon; or let it finish its calls and exit, leaving the computers
// running; or take both it and them down. Needs a token with the scope operator.
func (c *Client) Daemon(ctx context.Context, args action.DaemonRequest, opts ...Option) (*Reply[action.DaemonStatus], error) {
	return call[action.DaemonStatus](ctx, c.link, "daemon", &args, opts)
}
