package capsulate

import (
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

func acts[T any, P alias.OpPointer[T]](name, description string) tool {
	return tool{name: name, description: description, op: alias.TypeOf[T, P]()}
}

func reads[T any, P alias.OpPointer[T]](name, description string) tool {
	t := acts[T, P](name, description)
	t.readOnly = true
	return t
}

func (t tool) withoutSession() tool {
	t.global = true
	return t
}

var tools = []tool{
	acts[launch]("launch", "Make a new computer from a template. The result's sessionId names it in the other tools. "+
		"Its files last until it is destroyed.").withoutSession(),
	reads[list]("list", "List the computers, each with its sessionId and status.").withoutSession(),
	reads[get]("get", "Describe one computer: its status, template, size and screen."),
	acts[destroy]("destroy", "Delete a computer with all its files."),
	acts[alias.Exec]("exec", `Run a program, such as ["ls", "-l"], and get stdout, stderr and exitCode. `+
		`The user has sudo, and desktop apps open on the screen. For pipes use capsulate_run_code.`),
	acts[alias.RunCode]("run_code", "Run a bash, Python or Node program, and get stdout, stderr and exitCode. The shell of a Windows capsule is PowerShell."),
	acts[alias.WriteFile]("write_file", "Write a text file, making its folders. Relative paths start at /workspace."),
	reads[alias.ReadFile]("read_file", "Get the text of a file. Relative paths start at /workspace."),
	acts[setEnv]("set_env", "Set environment variables for later commands and apps."),
	reads[alias.Screenshot]("screenshot", "See the screen, or the region x, y, w, h of it. "+
		"The text with the image says how to turn its points into screen pixels."),
	acts[alias.Click]("click", "Click the screen pixel x, y."),
	acts[alias.Type]("type", "Type any Unicode text where the keyboard's focus is."),
	acts[alias.Key]("key", `Press keys one after another, such as ["ctrl+l", "Return"]. A modifier by itself is held for the key that follows it.`),
	acts[snapshot]("snapshot", "Save the capsule's disk, without its running programs. capsulate_launch starts a new capsule from it."),
	reads[catalog]("catalog", "List the templates and bundles that capsulate_launch takes.").withoutSession(),
	acts[alias.Move]("move", "Put the pointer at the screen pixel x, y."),
	acts[alias.Scroll]("scroll", "Turn the wheel with the pointer at x, y."),
	acts[alias.Drag]("drag", "Hold a button down from x1, y1 to x2, y2, or along a path to draw a shape."),
	reads[alias.Tree]("ui_tree", "Get the windows and their controls as a tree, with roles, names, values, states and places. cx, cy is the point to click."),
	reads[alias.FindElement]("find_element", "List the controls that match, the likeliest first. cx, cy is the point to click."),
	reads[alias.WaitElement]("wait_element", "Get a control as soon as it appears. Fails if it does not in time."),
	acts[alias.ClickElement]("click_element", "Click the control that matches best, once it has appeared."),
	acts[alias.Clipboard]("clipboard", "Read the clipboard, or put text on it."),
	acts[alias.Windows]("windows", "List the windows, front first. Given an id or a title, focus that window instead."),
	reads[alias.OCR]("ocr", "Read the words on the screen, or in the region x, y, w, h, from its pixels. For apps whose controls are not in the tree."),
	acts[alias.Element]("element", "Work a control by its role and name, and get it as it is afterwards. "+
		"set_value takes a field's text or a slider's number; select with a value picks that option of a list."),
	acts[alias.Window]("window", "Arrange or close the window with an id or a title. "+
		"move takes x and y, resize takes w and h. An app may answer close by asking to save."),
	acts[alias.Open]("open", "Open a URL, a file or an app (by its program or its menu name). With waitMs the result has its window."),
	reads[alias.WaitFor]("wait_for", "Wait for a control to be present, absent or enabled, for a text, for a window with a title, or for a still screen. "+
		"met says whether that came in time."),
	reads[alias.Screen]("screen_info", "Get the screen's size, the pointer's place and the active window."),
	acts[consoleLink]("console_link", "Get a URL at which a person sees the live screen, your pointer and your narration, with no login. "+
		"With mode control they can also take the screen."),
	acts[control]("control", "See who holds the screen: free, agent (your input holds it for 45 s) or human (your input is refused). "+
		"Or take or release it, or set the pace of your input while someone watches. "+
		"If the status has visible: true, do each step on the screen and not through commands; care says how closely to check your work."),
	acts[handoff]("handoff", "Ask a person to take the screen, for a sign-in, a CAPTCHA or a decision, and wait for their answer. "+
		"Never type their passwords yourself. "+
		"If nobody is watching yet, set waitSeconds to 0 and give them the url of the result."),
	reads[handback]("wait_for_handback", "Wait until no person holds the screen, and get the note that they left."),
	acts[say]("say", "Tell the person who watches, in one short line, what you are about to do."),
	acts[lesson]("lesson", "Record how a job is done on a capsule, by you or by a person on the shared screen, so that it can become a skill. "+
		"start it, do the job, note what you learn, and finish. "+
		"get gives the digest: each step in words and as a step to replay, and the files and packages that changed. "+
		"draft makes a skill of it. Typing in a password field is masked; still, hand passwords to the person.").withoutSession(),
	acts[alias.BrowserOpen]("browser_open", "Show the computer's own Chromium, and load a URL if one is given."),
	acts[alias.BrowserNavigate]("browser_navigate", "Go to a URL, and wait until the page has loaded."),
	reads[alias.BrowserSnapshot]("browser_snapshot", `Outline the page in lines like [e12] button "Save", with what is in view first. `+
		`The other browser tools take those refs, each for as long as its element exists.`),
	acts[alias.BrowserClick]("browser_click", "Click the page's element that a ref, a selector or a text names."),
	acts[alias.BrowserFill]("browser_fill", "Replace what a field of the page holds. text names the field by its label."),
	acts[alias.BrowserSelect]("browser_select", "Pick an option in one of the page's drop-down lists."),
	acts[alias.BrowserPress]("browser_press", "Send keys or chords to the page, one after another."),
	acts[alias.BrowserScroll]("browser_scroll", "Move the page by dy, or until an element is in view."),
	reads[alias.BrowserWait]("browser_wait",
		"Wait for an element or a text to show or to go. With none named, wait for the page's load. Fails if that does not come in time."),
	reads[alias.BrowserText]("browser_text", "Get the text that the page shows, or that one element of it does."),
	reads[alias.BrowserScreenshot]("browser_screenshot", "See the page without the desktop round it."),
	acts[alias.BrowserTabs]("browser_tabs", "Open, select or close a tab, and get the list of tabs."),
	acts[alias.BrowserEval]("browser_eval", "Get the value of a JavaScript expression in the page, as JSON. A promise is awaited."),
	acts[alias.Menus]("menus", "List a window's menus with their items and shortcuts. Some menus have to be opened for this."),
	acts[runActions]("run_actions", `Do several steps in one call, stopping at the first that fails. `+
		`The whole list is checked before any of it runs, and gets 90 s.
A step is {do: VERB, ...fields}. These take the fields of the tool of that name: `+
		`click, type, key, move, scroll, drag, screenshot, ui_tree, ocr, clipboard, windows, window, open, menus, and every browser_ tool. `+
		`So do find_element, wait_element, click_element, element and wait_for, which also take selector: {role, name, text, exact, state}.
Others: exec {cmd: [...], cwd, env, timeoutSec}, write_file {path, content or contentB64}, read_file {path, maxBytes}, clipboard_set {text}, `+
		`window_focus {title}, screen, pixel {x, y}, pause {ms}, say {text}, use {procedure, skill, version, args}, and help, which lists more.
check fails unless one thing holds, within timeoutMs if given: `+
		`{element: selector, present}, {window}, {exec: [...], exitCode, contains}, {file, contains} or {pixel: {x, y, color, tolerance}}.
Any step may add: optional: true, to go on if it fails; `+
		`expect, a wait that must follow it ({selector, timeoutMs}, or after a browser step {text, ref or selector, timeoutMs}); `+
		`save: {NAME: result field}, for {{NAME}} in later steps; frame: NAME, to give its points in one of frames, where screen = origin + scale * point.`),
	acts[skills]("skills", `Keep what you have learned, and find what others have. list (query) before you work a job out; get (skill) gives instructions and spec.
save makes a skill, or a proposed version of one; what it leaves out, each key of spec included, is kept. `+
		`spec has inputs {NAME: {type, required, default, example}}, `+
		`procedures {NAME: {params, steps}} with the steps of capsulate_run_actions and {{NAME}} for values, `+
		`checks [{name, steps}], traps [{title, detail, fix}], frames, apps, `+
		`and environment {image, size, setup, fingerprint: [{exec, contains}]}. The step ask {question, gives: [NAME], options} waits for values.
rehearse (skill, version) tries a version on a new capsule, or on sessionId, and gives a run to follow with capsulate_skill_run. `+
		`approve needs a passed rehearsal, or force. `+
		`environment (skill, sessionId, setup) saves a capsule for a new version to launch from. weekly rehearses the current version every week.`).withoutSession(),
	acts[skillRun]("skill_run", "Replay a skill in the background, for as long as it takes. start takes skill and inputs, with sessionId or launch. "+
		"A run with the status needs_input takes continue with values. "+
		"One with needs_help takes continue with continueAction, or with steps to run in place of the stuck one, which are then proposed as a fix.").withoutSession(),
	reads[inbox]("inbox", "List what waits for someone: "+
		"runs that ask or are stuck, versions to approve, finished lessons, failed rehearsals and changed software. Each item says what to do.").withoutSession(),
}
