// Code generated from the verb table by `go test ./internal/api/sdkgen -update`. DO NOT EDIT.

import type { CallOptions, Link } from "./link.js";
import type * as t from "./types.gen.js";

/** The verbs that take a computer. */
export class ComputerVerbs {
  protected readonly link: Link;

  protected constructor(link: Link) {
    this.link = link;
  }

  /**
   * See the desktop. Gives an outline of windows and controls, in lines like [e12] button "Save"; other tools take
   * those refs. On a line, a role holds until the next. A ? after a name marks a guess. Prefer it to a screenshot.
   * show=text gives full text, ocr reads pixels into words with refs, menus lists a window's menus and shortcuts,
   * pixel gives the colour at x,y, table all rows of a table or sheet.
   */
  look(args: t.LookArgs = {}, options?: CallOptions): Promise<t.Reply<t.LookResult>> {
    return this.link.verb("look", "LookResult", this.link.aim(args), options);
  }

  /**
   * Click a target: a ref, or a name (narrowed by role and window), or x,y in screen pixels. Like every input tool,
   * it waits for the desktop to settle and reports what changed, with refs. screenshot adds a picture; no_wait
   * skips the wait.
   */
  click(args: t.ClickArgs = {}, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("click", "Done", this.link.aim(args), options);
  }

  /**
   * Type any Unicode text into a target (as for click), or where the focus is. For long content prefer write_file.
   */
  type(args: t.TypeArgs = {}, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("type", "Done", this.link.aim(args), options);
  }

  /** Press keys or chords in order, split by spaces: "ctrl+l Return". */
  key(args: t.KeyArgs, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("key", "Done", this.link.aim(args), options);
  }

  /** Scroll over a target (as for click), or else in the active window. */
  scroll(args: t.ScrollArgs, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("scroll", "Done", this.link.aim(args), options);
  }

  /** Drag between refs, names or points; or draw along a path. */
  drag(args: t.DragArgs = {}, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("drag", "Done", this.link.aim(args), options);
  }

  /**
   * Work a control without the pointer. The target is as for click. set_value sets a field's text or a slider's
   * number; select with a value picks that option of a list, combo box or menu; toggle with value true or false
   * sets a check box; select_text selects those words; choose_file gives the open file dialog that path. A sheet's
   * cell or range is name=B4, A1:C9 or Sheet2.B4; its value is tab-separated rows.
   */
  element(args: t.ElementArgs, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("element", "Done", this.link.aim(args), options);
  }

  /**
   * Set a form's text fields, lists, dates and check boxes (true or false) at once. All are checked first, and read
   * back.
   */
  fill(args: t.FillArgs, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("fill", "Done", this.link.aim(args), options);
  }

  /**
   * Open a URL, a file, a folder or an app (by program or menu name). Returns when its window is ready, with its
   * controls, or says how it crashed.
   */
  open(args: t.OpenArgs, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("open", "Done", this.link.aim(args), options);
  }

  /**
   * List or arrange windows. list also gives the screen's size and the pointer. close may make the app ask to save.
   */
  window(args: t.WindowArgs, options?: CallOptions): Promise<t.Reply<t.WindowResult>> {
    return this.link.verb("window", "WindowResult", this.link.aim(args), options);
  }

  /** Read the clipboard, or set it to text. */
  clipboard(args: t.ClipboardArgs = {}, options?: CallOptions): Promise<t.Reply<t.ClipboardResult>> {
    return this.link.verb("clipboard", "ClipboardResult", this.link.aim(args), options);
  }

  /**
   * Work the browser's current tab. A page's elements are in look's outline (window="page" gives them alone), and
   * click, type, element and wait take them. eval runs JavaScript, dialog answers an alert, confirm or prompt,
   * upload gives files to a file input, its button or a drop zone, logs gives console messages, requests lists
   * traffic or details one request. Downloads go to /workspace.
   */
  browser(args: t.BrowserArgs, options?: CallOptions): Promise<t.Reply<t.BrowserResult>> {
    return this.link.verb("browser", "BrowserResult", this.link.aim(args), options);
  }

  /**
   * Wait until: text (value is on screen), element, gone or enabled (by ref, or name in value, and role), window
   * (title holds value), stable (the screen is still), job (it ends), output (the job prints value), port (value
   * listens), file (value exists), download (one ends), load (of the page). Fails on time-out.
   */
  wait(args: t.WaitArgs, options?: CallOptions): Promise<t.Reply<t.WaitResult>> {
    return this.link.verb("wait", "WaitResult", this.link.aim(args), options);
  }

  /**
   * Run a bash command, an argv, or code, as user agent (who has sudo) in /workspace. Often quicker than the
   * screen. Desktop apps open on the screen. After 45 s, or at once with background, it goes on as a job for wait
   * and process.
   */
  exec(args: t.ExecArgs = {}, options?: CallOptions): Promise<t.Reply<t.Output>> {
    return this.link.verb("exec", "Output", this.link.aim(args), options);
  }

  /**
   * Manage the jobs that exec started: list them, read new output, write text to stdin, or kill one with its
   * children.
   */
  process(args: t.ProcessArgs, options?: CallOptions): Promise<t.Reply<t.ProcessResult>> {
    return this.link.verb("process", "ProcessResult", this.link.aim(args), options);
  }

  /** Read a text file by lines, see an image, or list a folder. Relative paths start at /workspace. */
  readFile(args: t.ReadFileArgs, options?: CallOptions): Promise<t.Reply<t.ReadFileResult>> {
    return this.link.verb("read_file", "ReadFileResult", this.link.aim(args), options);
  }

  /** Write a file in one atomic step, making its folders. */
  writeFile(args: t.WriteFileArgs, options?: CallOptions): Promise<t.Reply<t.Written>> {
    return this.link.verb("write_file", "Written", this.link.aim(args), options);
  }

  /** Replace exact text in a file. It must occur once, unless replace_all is set. */
  editFile(args: t.EditFileArgs, options?: CallOptions): Promise<t.Reply<t.Written>> {
    return this.link.verb("edit_file", "Written", this.link.aim(args), options);
  }

  /**
   * Run steps in one call, stopping at the first failure. A step is {do: TOOL, ...that tool's arguments}, and may
   * add expect (wait's arguments), optional, and save: {NAME: result field}, for {{NAME}} in later steps. {do:
   * "help"} lists more.
   */
  runSteps(args: t.RunStepsArgs, options?: CallOptions): Promise<t.Reply<t.StepsResult>> {
    return this.link.verb("run_steps", "StepsResult", this.link.aim(args), options);
  }

  /**
   * Manage computers. Their files last until destroy. Other tools use "default", which starts as needed, so launch
   * only a second one. suspend keeps its memory until the next use. reset starts afresh. catalog lists templates
   * and bundles. set_env sets variables for later commands. network narrows what it can reach, or with on undoes
   * that. secrets lists the names that type and exec can use.
   */
  manage(args: t.ComputerArgs, options?: CallOptions): Promise<t.Reply<t.ComputerResult>> {
    return this.link.verb("computer", "ComputerResult", this.link.aim(args), options);
  }

  /**
   * Save a computer's files and browser sign-ins; running programs only on vm. restore goes back in place, and
   * saves what it replaces. fork makes new computers from a snapshot, or with no name from the present. diff lists
   * the files and packages changed since.
   */
  snapshot(args: t.SnapshotArgs, options?: CallOptions): Promise<t.Reply<t.SnapshotResult>> {
    return this.link.verb("snapshot", "SnapshotResult", this.link.aim(args), options);
  }

  /**
   * Work with a person. link: a URL to the live screen. say: narrate note. handoff: ask them in note to sign in or
   * decide, then wait for its job; never type passwords yourself. release: let go of the screen. share: a link to
   * path, port, or (mode=trace) your actions. record: a video, mode=start then stop.
   */
  console(args: t.ConsoleArgs, options?: CallOptions): Promise<t.Reply<t.ConsoleResult>> {
    return this.link.verb("console", "ConsoleResult", this.link.aim(args), options);
  }

  /**
   * Jobs saved to replay with no model. Before a task, list by query, and get or run one that fits. lesson_save
   * makes one of your last actions; save, of instructions or a spec. help explains the rest.
   */
  skill(args: t.SkillArgs, options?: CallOptions): Promise<t.Reply<t.SkillResult>> {
    return this.link.verb("skill", "SkillResult", this.link.aim(args), options);
  }

  /**
   * Record a job as you or a person do it, read its digest, and draft a skill from it. With last, saving needs no
   * lesson: it makes a skill of the computer's last actions.
   */
  lesson(args: t.LessonArgs, options?: CallOptions): Promise<t.Reply<t.LessonResult>> {
    return this.link.verb("lesson", "LessonResult", this.link.aim(args), options);
  }

  /**
   * List the elements that match, with their places: whole names first, then controls. Matching none is no error.
   * With no criteria it gives the tree, in order.
   */
  find(args: t.FindArgs = {}, options?: CallOptions): Promise<t.Reply<t.FindResult>> {
    return this.link.verb("find", "FindResult", this.link.aim(args), options);
  }

  /** Wait until the desktop has taken the input that was sent with no_wait, and has settled. */
  catchUp(args: t.CatchUpArgs = {}, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("catch_up", "Done", this.link.aim(args), options);
  }

  /**
   * Give the locator of what lies at a point, or else of what has the keyboard, and the signs of the latest action
   * so far. Lessons use it.
   */
  inspect(args: t.InspectArgs = {}, options?: CallOptions): Promise<t.Reply<t.InspectResult>> {
    return this.link.verb("inspect", "InspectResult", this.link.aim(args), options);
  }

  /** Show a line of narration to those who watch, and put it into the journal. */
  say(args: t.SayArgs, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("say", "Done", this.link.aim(args), options);
  }

  /**
   * status: how the gates stand on a computer. request: ask a person to approve your input and changes there for
   * some minutes, and wait for the answer. revoke: give that up. reset_counters: ask a person to empty the rate
   * limit's minute.
   */
  safety(args: t.SafetyArgs, options?: CallOptions): Promise<t.Reply<t.SafetyStatus>> {
    return this.link.verb("safety", "SafetyStatus", this.link.aim(args), options);
  }

  /** List a folder: its folders first, then the rest, each by name. */
  listFiles(args: t.ListFilesArgs = {}, options?: CallOptions): Promise<t.Reply<t.Folder>> {
    return this.link.verb("list_files", "Folder", this.link.aim(args), options);
  }

  /**
   * Get a small JPEG of a running computer's screen. It starts nothing, and does not count as use. The reply's
   * frame changes when the screen does.
   */
  thumbnail(args: t.ThumbnailArgs = {}, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("thumbnail", "Done", this.link.aim(args), options);
  }

  /**
   * List the latest actions on a computer, oldest first, each with its target, result, network decisions and frame.
   * Only the operator sees the operator's verbs.
   */
  timeline(args: t.TimelineArgs = {}, options?: CallOptions): Promise<t.Reply<t.TimelineResult>> {
    return this.link.verb("timeline", "TimelineResult", this.link.aim(args), options);
  }

  /** Get the picture that the journal keeps of a frame. The computer need not run. */
  storedFrame(args: t.StoredFrameArgs, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("stored_frame", "Done", this.link.aim(args), options);
  }

  /**
   * Mark the start or the end of an episode in a computer's journal. In a trajectory, the calls between the two
   * carry its name.
   */
  episode(args: t.EpisodeArgs, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("episode", "Done", this.link.aim(args), options);
  }

  /**
   * Show a small display of the pointer's place and your own input on the screen, for a person who watches. It
   * returns at once, never shows a person's keys, and is left out of screenshots.
   */
  hud(args: t.HudArgs = {}, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("hud", "Done", this.link.aim(args), options);
  }

  /**
   * The input monitor, for debugging shortcuts and focus: the keys, buttons and focus changes of a desktop, kept in
   * memory. The operator must enable it, a person must approve each start, and a banner on that desktop says so
   * while it runs.
   */
  monitor(args: t.MonitorArgs, options?: CallOptions): Promise<t.Reply<t.MonitorResult>> {
    return this.link.verb("monitor", "MonitorResult", this.link.aim(args), options);
  }

  /**
   * Get an expiring WebSocket address at which Playwright (connectOverCDP) or Puppeteer (connect) attaches to the
   * computer's browser.
   */
  cdp(args: t.CdpArgs = {}, options?: CallOptions): Promise<t.Reply<t.Link>> {
    return this.link.verb("cdp", "Link", this.link.aim(args), options);
  }

  /**
   * Import or export the browser's cookies and localStorage, in Playwright's storage-state format. An import adds
   * to what is there. Needs a token with the scope operator.
   */
  signin(args: t.SigninArgs, options?: CallOptions): Promise<t.Reply<t.SignInResult>> {
    return this.link.verb("signin", "SignInResult", this.link.aim(args), options);
  }

  /**
   * Show a computer's network policy and the hosts that it has asked for; or set the policy, or allow or deny
   * hosts. Open connections that a change forbids are closed. Needs a token with the scope operator.
   */
  network(args: t.NetworkArgs, options?: CallOptions): Promise<t.Reply<t.NetworkResult>> {
    return this.link.verb("network", "NetworkResult", this.link.aim(args), options);
  }

  /**
   * List the computers that resets and destroys have kept; or undo the latest one of a computer; or purge them at
   * once. Needs a token with the scope operator.
   */
  kept(args: t.KeptArgs, options?: CallOptions): Promise<t.Reply<t.KeptResult>> {
    return this.link.verb("kept", "KeptResult", this.link.aim(args), options);
  }

  /**
   * Make a snapshot a template of the same name, which only the operator can delete. If there is no such snapshot,
   * save the computer as one first. Needs a token with the scope operator.
   */
  saveTemplate(args: t.SaveTemplateArgs, options?: CallOptions): Promise<t.Reply<t.SnapshotResult>> {
    return this.link.verb("save_template", "SnapshotResult", this.link.aim(args), options);
  }
}

/** Every verb that does not stream. */
export class Verbs extends ComputerVerbs {
  /**
   * check: ask the operator to look into their camera in the console, and learn whether they are present or absent.
   * enrol and delete ask them to add or remove their face there. status lists the faces by name. The operator must
   * enable it. It is not authentication.
   */
  presence(args: t.PresenceArgs, options?: CallOptions): Promise<t.Reply<t.PresenceResult>> {
    return this.link.verb("presence", "PresenceResult", args, options);
  }

  /**
   * Enrol, check or delete the operator's face, decline what an agent has asked for, or say how the presence check
   * stands. Needs a token with the scope operator.
   */
  face(args: t.FaceArgs, options?: CallOptions): Promise<t.Reply<t.FaceStatus>> {
    return this.link.verb("face", "FaceStatus", args, options);
  }

  /** Delete a secret. Its value is no longer scrubbed. Needs a token with the scope operator. */
  removeSecret(args: t.RemoveSecretArgs, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("remove_secret", "Done", args, options);
  }

  /**
   * Throw the stop switch: cancel the calls under way, pause every job, and refuse input, changes and launches
   * until resume_all. Needs a token with the scope operator.
   */
  stopAll(args: t.StopAllArgs = {}, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("stop_all", "Done", args, options);
  }

  /** Clear the stop switch, and let paused jobs go on. Needs a token with the scope operator. */
  resumeAll(args: t.ResumeAllArgs = {}, options?: CallOptions): Promise<t.Reply<t.Done>> {
    return this.link.verb("resume_all", "Done", args, options);
  }

  /**
   * Answer a question with grant or deny; approve a computer unasked; revoke approvals; empty the rate limit's
   * minute; or list how the gates stand. Needs a token with the scope operator.
   */
  approve(args: t.ApproveArgs, options?: CallOptions): Promise<t.Reply<t.Approvals>> {
    return this.link.verb("approve", "Approvals", args, options);
  }

  /**
   * Build a template's image if there is none. Computers that exist keep the image that they were made from. Needs
   * a token with the scope operator.
   */
  buildImage(args: t.BuildImageArgs = {}, options?: CallOptions): Promise<t.Reply<t.BuiltImage>> {
    return this.link.verb("build_image", "BuiltImage", args, options);
  }

  /**
   * Show disk use; or prune the images and downloads that nothing needs; or delete a volume that no computer has.
   * Needs a token with the scope operator.
   */
  storage(args: t.StorageArgs, options?: CallOptions): Promise<t.Reply<t.StorageResult>> {
    return this.link.verb("storage", "StorageResult", args, options);
  }

  /**
   * List the pools; or keep some computers of a snapshot or a template started, for forks and launches to take.
   * Needs a token with the scope operator.
   */
  pool(args: t.PoolArgs, options?: CallOptions): Promise<t.Reply<t.PoolResult>> {
    return this.link.verb("pool", "PoolResult", args, options);
  }

  /** List the latest entries of the journal, oldest first. Needs a token with the scope operator. */
  journal(args: t.JournalArgs = {}, options?: CallOptions): Promise<t.Reply<t.JournalResult>> {
    return this.link.verb("journal", "JournalResult", args, options);
  }

  /**
   * start: answer HTTP, now and whenever the daemon runs. A setting that is left out stays as it was, and an empty
   * one is cleared. reset: forget the settings, and listen only on loopback, for links and tokens. Needs a token
   * with the scope operator.
   */
  serve(args: t.ServeArgs, options?: CallOptions): Promise<t.Reply<t.Serving>> {
    return this.link.verb("serve", "Serving", args, options);
  }

  /**
   * Create, list or revoke tokens for HTTP. A token's key is shown once. Revoking a token ends its open calls, and
   * the links and tokens that it made. Needs a token with the scope operator.
   */
  token(args: t.TokenArgs, options?: CallOptions): Promise<t.Reply<t.Credentials>> {
    return this.link.verb("token", "Credentials", args, options);
  }

  /**
   * owner: make a link that signs one browser in as the owner, once. list: show the live links and signed-in
   * browsers. revoke: end one of them, or all. Needs a token with the scope operator.
   */
  links(args: t.LinksArgs, options?: CallOptions): Promise<t.Reply<t.Credentials>> {
    return this.link.verb("links", "Credentials", args, options);
  }

  /**
   * Describe the daemon; or let it finish its calls and exit, leaving the computers running; or take both it and
   * them down. Needs a token with the scope operator.
   */
  daemon(args: t.DaemonArgs, options?: CallOptions): Promise<t.Reply<t.DaemonStatus>> {
    return this.link.verb("daemon", "DaemonStatus", args, options);
  }
}

/** The fields that differ from their JSON, by type. */
export const revivals: { [type: string]: { [field: string]: string } } = {
  Delta: { was: "![]" },
  Effect: { changed: "[]Delta" },
  Image: { data: "bytes" },
  Repair: { fields: "![]" },
  Host: { last: "date" },
  WindowResult: { windows: "![]" },
  StepResult: { image: "Image" },
  StepsResult: { steps: "[]StepResult", observation: "StepResult" },
  RunRow: { inputs: "!{}" },
  Decision: { time: "date" },
  Rehearsal: { time: "date" },
  SkillVersion: { created: "date", decision: "Decision", rehearsal: "Rehearsal" },
  SkillRun: { rows: "[]RunRow", fixes: "[]SkillVersion", created: "date", updated: "date" },
  WaitResult: { run: "StepsResult", skill_run: "SkillRun" },
  Kept: { time: "date", until: "date" },
  ComputerInfo: { created: "date", expires: "date", kept: "Kept" },
  Secret: { changed: "date" },
  Secrets: { secrets: "![]Secret" },
  Bundle: { packages: "![]" },
  Catalog: { templates: "![]", bundles: "![]Bundle" },
  ComputerResult: { computers: "![]ComputerInfo", vault: "Secrets", catalog: "Catalog", run: "SkillRun" },
  Snapshot: { created: "date" },
  Diff: { packages: "![]", files: "![]" },
  SnapshotResult: { snapshots: "[]Snapshot", computers: "[]ComputerInfo", diff: "Diff" },
  Link: { expires: "date" },
  Handoff: { expires: "date" },
  ScreenState: { until: "date", handoff: "Handoff" },
  ConsoleResult: { link: "Link", screen: "ScreenState" },
  Skill: { updated: "date" },
  Fingerprint: { exec: "![]" },
  Environment: { fingerprint: "[]Fingerprint" },
  Procedure: { steps: "![]" },
  SpecCheck: { steps: "![]" },
  Spec: { environment: "Environment", procedures: "{}Procedure", checks: "[]SpecCheck" },
  SkillContent: { spec: "Spec" },
  InboxItem: { time: "date" },
  SkillResult: { skills: "[]Skill", skill: "Skill", versions: "[]SkillVersion", version: "SkillVersion", content: "SkillContent", runs: "[]SkillRun", run: "SkillRun", inbox: "[]InboxItem", zip_b64: "bytes" },
  Lesson: { started: "date", ended: "date" },
  DigestStep: { time: "date" },
  Digest: { steps: "![]DigestStep", changes: "Diff" },
  LessonResult: { lesson: "Lesson", lessons: "[]Lesson", digest: "Digest", version: "SkillVersion" },
  FindResult: { elements: "![]" },
  Question: { expires: "date" },
  SafetyStatus: { approved_until: "date", questions: "[]Question" },
  File: { modified: "date" },
  Folder: { entries: "![]File" },
  Moment: { time: "date", network: "[]Host" },
  TimelineResult: { moments: "![]Moment" },
  InputEvent: { time: "date" },
  MonitorResult: { until: "date", events: "[]InputEvent" },
  Face: { enrolled: "date" },
  PresenceResult: { faces: "[]Face" },
  FaceAsk: { expires: "date" },
  FaceStatus: { present_until: "date", faces: "![]Face", asked: "FaceAsk" },
  OriginStorage: { localStorage: "![]" },
  StorageState: { cookies: "![]", origins: "![]OriginStorage" },
  SignInResult: { state: "StorageState" },
  NetworkResult: { hosts: "[]Host" },
  Approvals: { computers: "![]SafetyStatus" },
  DiskUse: { replaced: "date" },
  StorageResult: { removed: "[]DiskUse", kept: "![]DiskUse" },
  KeptResult: { kept: "![]Kept", computer: "ComputerInfo" },
  PoolResult: { pools: "![]" },
  Entry: { time: "date", effect: "Effect", network: "[]Host" },
  JournalResult: { entries: "![]Entry" },
  Credential: { created: "date", expires: "date" },
  Credentials: { credentials: "![]Credential", link: "Link" },
  DaemonStatus: { settings: "!{}" },
  Event: { time: "date", screen: "ScreenState", entry: "Entry" },
  TrajectoryStep: { time: "date", effect: "Effect", network: "[]Host", screenshot: "Image", frame: "Image" },
  BaseReply: { effect: "Effect", earlier: "Effect", image: "Image", repairs: "[]Repair", network: "[]Host" },
};
