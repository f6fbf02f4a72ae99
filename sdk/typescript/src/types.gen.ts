// Code generated from the verb table by `go test ./internal/api/sdkgen -update`. DO NOT EDIT.

/** Why a call failed. Later releases may add codes. */
export type Code =
  | "invalid_argument"
  | "not_found"
  | "already_exists"
  | "ambiguous"
  | "stale_ref"
  | "covered"
  | "not_visible"
  | "disabled"
  | "timeout"
  | "cancelled"
  | "limit_exceeded"
  | "rate_limited"
  | "halted"
  | "human_in_control"
  | "approval_required"
  | "failsafe"
  | "focus_moved"
  | "permission_denied"
  | "unsupported"
  | "not_ready"
  | "unavailable"
  | "outcome_unknown"
  | "wrong_effect"
  | "mismatch"
  | "failed"
  | "dry_run"
  | (string & {});

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Element {
  ref: string;
  role: string;
  name?: string;
  value?: string;
  states?: string[];
  bounds: Rect;
  depth?: number;
  offscreen?: boolean;
}

export interface Window {
  ref: string;
  title: string;
  app?: string;
  pid?: number;
  bounds: Rect;
  states?: string[];
}

export interface Delta {
  element: Element;
  was: string[];
  as_asked?: boolean;
}

export interface Effect {
  opened?: Window[];
  closed?: Window[];
  moved?: Window[];
  active?: Window;
  events?: string[];
  changed?: Delta[];
  added?: Element[];
  revealed?: Element[];
  removed?: Element[];
  removed_count?: number;
  omitted?: number;
  focus?: Element;
  pixels?: Rect;
  unsettled?: boolean;
  pending?: string;
}

export interface Image {
  mime: string;
  width: number;
  height: number;
  source?: Rect;
  data?: Uint8Array;
}

export interface Point {
  x: number;
  y: number;
}

export interface Locator {
  role: string;
  name?: string;
  exact?: boolean;
  label?: string;
  twins?: number;
  menu?: string[];
  path?: string;
  peers?: string[];
  options?: string[];
  text?: string;
  patch?: string;
  place?: Rect;
  point?: Point;
  app?: string;
  window?: string;
  dialog?: boolean;
}

export interface SeenField {
  action: string;
  locator?: Locator;
  submits?: boolean;
}

export interface Sign {
  kind: string;
  app?: string;
  role?: string;
  name?: string;
  value?: string;
}

export interface Seen {
  locator?: Locator;
  to?: Locator;
  fields?: SeenField[];
  effect?: Sign[];
  earlier?: Sign[];
}

export interface Repair {
  argument: string;
  summary: string;
  locator: Locator | null;
  fields: string[];
}

export interface Host {
  address: string;
  outcome: string;
  count: number;
  last: Date;
  reason?: string;
  rule?: string;
  narrowed?: boolean;
}

export interface RectInput {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface LookResult {
  elements?: Element[];
  located?: boolean;
  content?: string;
  rows?: string[][];
  words?: Element[];
  cursor?: number;
  remaining?: number;
}

export interface PointInput {
  x: number;
  y: number;
}

export interface LocatorInput {
  role: string;
  name?: string;
  exact?: boolean;
  label?: string;
  twins?: number;
  menu?: string[];
  path?: string;
  peers?: string[];
  options?: string[];
  text?: string;
  patch?: string;
  place?: RectInput;
  point?: PointInput;
  app?: string;
  window?: string;
  dialog?: boolean;
}

export interface SignInput {
  kind: "opened" | "closed" | "title" | "page" | "appeared" | "gone" | "value" | "chosen" | "state" | "prompt" | "drawn" | "nothing";
  app?: string;
  role?: string;
  name?: string;
  value?: string;
}

export interface Done {
  summary: string;
}

export interface FillFieldInput {
  ref?: string;
  name?: string;
  /** Narrows name */
  role?: string;
  value: string;
}

export interface WindowResult {
  windows: Window[];
  summary?: string;
  screen?: Rect;
  pointer?: Point;
  monitors?: Rect[];
}

export interface ClipboardResult {
  content: string;
  set?: boolean;
}

export interface Tab {
  id: string;
  title: string;
  url: string;
  current?: boolean;
}

export interface NameValue {
  name: string;
  value: string;
}

export interface PageRequest {
  id: string;
  tab: string;
  method: string;
  url: string;
  type: string;
  status?: number;
  error?: string;
  request_headers?: NameValue[];
  request_body?: string;
  response_headers?: NameValue[];
  response_body?: string;
}

export interface BrowserResult {
  summary?: string;
  tab?: Tab;
  tabs?: Tab[];
  value?: unknown;
  logs?: string[];
  requests?: PageRequest[];
}

export interface Output {
  job?: string;
  running?: boolean;
  exit_code: number;
  signal?: string;
  timed_out?: boolean;
  out_of_memory?: boolean;
  stdout: string;
  stderr: string;
}

export interface Failure {
  code: string;
  message: string;
  next?: string;
  frame?: string;
}

export interface StepResult {
  do: string;
  value?: unknown;
  text?: string;
  remarks?: string[];
  error?: Failure;
  expected?: boolean;
  repair?: { [key: string]: unknown };
  image?: Image;
  ms: number;
}

export interface StepsResult {
  completed: number;
  total: number;
  job?: string;
  stop_reason?: string;
  dry_run?: boolean;
  steps?: StepResult[];
  observation?: StepResult;
  variables?: { [key: string]: unknown };
  ms: number;
}

export interface Handback {
  done: boolean;
  by?: string;
  note?: string;
}

export interface RunRow {
  row: number;
  line: number;
  status: string;
  inputs: { [key: string]: unknown };
  run?: string;
  computer?: string;
  outputs?: { [key: string]: string };
  problem?: string;
}

export interface RunStep {
  at: string;
  do: string;
  what?: string;
  words?: string;
  outcome: string;
  text?: string;
  ms: number;
}

export interface Waiting {
  reason: string;
  step?: { [key: string]: unknown };
  words?: string;
  error?: Failure;
  question?: string;
  gives?: string[];
  options?: string[];
  context?: unknown;
}

export interface Decision {
  by: string;
  time: Date;
  forced?: boolean;
  note?: string;
}

export interface Rehearsal {
  run: string;
  passed: boolean;
  time: Date;
  problem?: string;
}

export interface SkillVersion {
  skill: string;
  version: number;
  state: string;
  source: string;
  base?: number;
  note?: string;
  lesson?: string;
  run?: string;
  author: string;
  created: Date;
  decision?: Decision;
  rehearsal?: Rehearsal;
  drift?: string;
}

export interface SkillRun {
  id: string;
  kind: string;
  status: string;
  skill?: string;
  version?: number;
  procedure?: string;
  computer: string;
  launched?: boolean;
  keep?: boolean;
  by: string;
  inputs?: { [key: string]: unknown };
  rows?: RunRow[];
  batch?: string;
  row?: number;
  at?: string;
  done: number;
  skipped?: number;
  log?: RunStep[];
  waiting?: Waiting;
  error?: Failure;
  outputs?: { [key: string]: unknown };
  fixes?: SkillVersion[];
  notes?: string[];
  created: Date;
  updated: Date;
}

export interface WaitResult {
  waited_ms: number;
  summary: string;
  element?: Element;
  window?: Window;
  job?: Output;
  run?: StepsResult;
  handback?: Handback;
  skill_run?: SkillRun;
  path?: string;
}

export interface JobInfo {
  id: string;
  pid: number;
  command: string;
  status: string;
  seconds: number;
  autostart?: boolean;
}

export interface ProcessResult {
  jobs?: JobInfo[];
  output?: Output;
}

export interface ReadFileResult {
  path: string;
  size: number;
  content: string;
  folder?: boolean;
  next?: number;
}

export interface Written {
  path: string;
  bytes: number;
  summary: string;
  replacements?: number;
}

export interface NetworkPolicy {
  ceiling: string;
  limit?: string;
  by_person?: boolean;
  inherited?: string;
}

export interface Mount {
  host?: string;
  volume?: string;
  target: string;
  writable?: boolean;
}

export interface Progress {
  stage: string;
  done: number;
}

export interface Kept {
  id: string;
  computer: string;
  template: string;
  backend: string;
  reason: string;
  by: string;
  time: Date;
  until: Date;
  by_agent?: boolean;
}

export interface ComputerInfo {
  name: string;
  state: string;
  template: string;
  backend: string;
  os?: string;
  isolation?: string[];
  created?: Date;
  cpus?: number;
  memory_bytes?: number;
  screen?: string;
  env?: string[];
  network?: NetworkPolicy;
  mounts?: Mount[];
  idle_s?: number;
  expires?: Date;
  job?: string;
  progress?: Progress;
  problem?: string;
  approval?: string;
  notice?: string;
  by_agent?: boolean;
  kept?: Kept;
}

export interface Secret {
  name: string;
  totp?: boolean;
  site?: string;
  app?: string;
  exec?: boolean;
  changed: Date;
}

export interface Secrets {
  secrets: Secret[];
}

export interface Template {
  name: string;
  summary?: string;
  desktop?: boolean;
  default?: boolean;
  os?: string;
  warm?: number;
  problem?: string;
}

export interface Bundle {
  name: string;
  summary: string;
  packages: string[];
}

export interface Catalog {
  templates: Template[];
  bundles: Bundle[];
  volumes?: string[];
  default_size: string;
  max_size?: string;
}

export interface ComputerResult {
  computers: ComputerInfo[];
  vault?: Secrets;
  catalog?: Catalog;
  run?: SkillRun;
}

export interface Snapshot {
  name: string;
  computer: string;
  template: string;
  backend: string;
  created: Date;
  is_template?: boolean;
  has_memory?: boolean;
  by_agent?: boolean;
}

export interface Difference {
  kind: string;
  name: string;
  detail?: string;
}

export interface Diff {
  packages: Difference[];
  files: Difference[];
  left_out?: number;
}

export interface SnapshotResult {
  summary: string;
  snapshots?: Snapshot[];
  replaced?: string;
  computers?: ComputerInfo[];
  diff?: Diff;
  memory_kept: boolean;
  deleted?: boolean;
  job?: string;
}

export interface Link {
  id: string;
  url: string;
  mode: string;
  expires: Date;
  local_only?: boolean;
}

export interface Handoff {
  job: string;
  note: string;
  private?: boolean;
  expires: Date;
}

export interface ScreenState {
  state: string;
  holder?: string;
  yours?: boolean;
  until?: Date;
  handoff?: Handoff;
  watchers: number;
  pace: string;
  visible?: boolean;
  care: string;
  desktop?: string;
  said?: string;
  video?: string;
  lesson?: string;
}

export interface ConsoleResult {
  summary?: string;
  link?: Link;
  screen?: ScreenState;
  job?: string;
  path?: string;
}

export interface SkillFileInput {
  path: string;
  content?: string;
  content_b64?: string;
  delete?: boolean;
  bytes?: number;
  sha256?: string;
}

export interface Skill {
  name: string;
  description: string;
  kind: string;
  apps?: string[];
  procedures?: string[];
  current?: number;
  latest: number;
  proposed?: number;
  archived?: boolean;
  weekly?: boolean;
  updated: Date;
}

export interface SpecApp {
  name: string;
  version?: string;
  os?: string;
}

export interface Fingerprint {
  exec: string[];
  contains?: string;
}

export interface Environment {
  os?: string;
  image?: string;
  snapshotId?: string;
  size?: string;
  screen?: string;
  bundle?: string;
  setup?: string;
  fingerprint?: Fingerprint[];
}

export interface Param {
  type?: string;
  description?: string;
  required?: boolean;
  default?: unknown;
  example?: unknown;
  enum?: unknown[];
  options?: string[];
  pattern?: string;
}

export interface Procedure {
  description?: string;
  params?: { [key: string]: Param };
  steps: { [key: string]: unknown }[];
}

export interface SpecCheck {
  name: string;
  description?: string;
  steps: { [key: string]: unknown }[];
}

export interface Trap {
  title: string;
  detail?: string;
  fix?: string;
}

export interface Spec {
  schema?: number;
  kind?: string;
  dialect?: string;
  apps?: SpecApp[];
  environment?: Environment;
  hosts?: string[];
  frames?: { [key: string]: unknown };
  inputs?: { [key: string]: Param };
  procedures?: { [key: string]: Procedure };
  checks?: SpecCheck[];
  traps?: Trap[];
}

export interface SkillFile {
  path: string;
  content?: string;
  content_b64?: string;
  delete?: boolean;
  bytes?: number;
  sha256?: string;
}

export interface SkillContent {
  skill_md?: string;
  instructions?: string;
  spec?: Spec;
  files?: SkillFile[];
  words?: { [key: string]: string[] };
}

export interface InboxItem {
  kind: string;
  skill?: string;
  version?: number;
  run?: string;
  lesson?: string;
  computer?: string;
  title: string;
  next: string;
  time: Date;
}

export interface SkillResult {
  summary?: string;
  skills?: Skill[];
  skill?: Skill;
  versions?: SkillVersion[];
  version?: SkillVersion;
  content?: SkillContent;
  runs?: SkillRun[];
  run?: SkillRun;
  inbox?: InboxItem[];
  zip_b64?: Uint8Array;
  table?: string;
  page?: string;
}

export interface Lesson {
  id: string;
  computer: string;
  title: string;
  goal?: string;
  mode: string;
  status: string;
  author: string;
  started: Date;
  ended?: Date;
  skill?: string;
  version?: number;
  videos?: string[];
  problem?: string;
}

export interface DigestStep {
  number?: number;
  time: Date;
  by: string;
  words: string;
  then?: string;
  step?: { [key: string]: unknown };
  masked?: boolean;
  frame?: number;
}

export interface Digest {
  steps: DigestStep[];
  next?: number;
  frame?: number;
  changes?: Diff;
  inputs?: { [key: string]: string };
  warnings?: string[];
}

export interface LessonResult {
  summary?: string;
  lesson?: Lesson;
  lessons?: Lesson[];
  digest?: Digest;
  version?: SkillVersion;
  next?: string;
}

export interface FindResult {
  elements: Element[];
  met?: boolean;
  waited_ms: number;
  truncated?: boolean;
}

export interface InspectResult {
  locator?: Locator;
  to?: Locator;
  fields?: SeenField[];
  effect?: Sign[];
  earlier?: Sign[];
  focus?: Element;
  outside?: boolean;
  words?: string;
}

export interface Question {
  id: string;
  kind: string;
  computer: string;
  text: string;
  reason?: string;
  minutes?: number;
  expires: Date;
  closed?: boolean;
}

export interface SafetyStatus {
  summary?: string;
  computer: string;
  real: boolean;
  approval: string;
  approved_until?: Date;
  seconds_left?: number;
  approved_by?: string;
  max_minutes: number;
  questions?: Question[];
  halted: boolean;
  tripped?: boolean;
  dry_run: boolean;
  bypass: boolean;
  rate_limit?: number;
  actions_last_minute: number;
  actions_total: number;
  failsafe: boolean;
  hud: boolean;
  require_presence: boolean;
  face_enabled: boolean;
  monitor_enabled: boolean;
}

export interface File {
  name: string;
  kind: string;
  size: number;
  modified?: Date;
}

export interface Folder {
  path: string;
  entries: File[];
  omitted?: number;
}

export interface Moment {
  id: number;
  time: Date;
  actor: string;
  verb: string;
  arguments: unknown;
  outcome: string;
  duration_ms: number;
  target?: Element;
  failed?: boolean;
  result?: string;
  network?: Host[];
  frame?: string;
}

export interface TimelineResult {
  moments: Moment[];
  more?: boolean;
}

export interface InputEvent {
  time: Date;
  kind: string;
  key?: string;
  masked?: boolean;
  released?: boolean;
  x?: number;
  y?: number;
  window?: string;
  field?: string;
  agent?: boolean;
}

export interface MonitorResult {
  running: boolean;
  until?: Date;
  ended?: string;
  buffered: number;
  max_buffer?: number;
  dropped?: number;
  events?: InputEvent[];
}

export interface Face {
  name: string;
  enrolled: Date;
}

export interface PresenceResult {
  summary?: string;
  present: boolean;
  faces?: Face[];
}

export interface FaceAsk {
  action: string;
  name?: string;
  camera_index: number;
  by: string;
  expires: Date;
}

export interface FaceStatus {
  summary?: string;
  enabled: boolean;
  required: boolean;
  installed: boolean;
  present_until?: Date;
  faces: Face[];
  asked?: FaceAsk;
}

export interface Cookie {
  name: string;
  value: string;
  domain: string;
  path: string;
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite: string;
  partitionKey?: string;
  _crHasCrossSiteAncestor?: boolean;
}

export interface OriginStorage {
  origin: string;
  localStorage: NameValue[];
}

export interface StorageState {
  cookies: Cookie[];
  origins: OriginStorage[];
}

export interface SignInResult {
  summary: string;
  state?: StorageState;
}

export interface NetworkResult {
  computer: string;
  policy: NetworkPolicy;
  hosts?: Host[];
  closed?: number;
  others?: string[];
}

export interface Approvals {
  summary?: string;
  computers: SafetyStatus[];
  halted: boolean;
  bypass: boolean;
}

export interface BuiltImage {
  template: string;
  image?: string;
  job?: string;
}

export interface DiskUse {
  kind: string;
  name: string;
  bytes: number;
  used_by?: string[];
  replaced?: Date;
}

export interface StorageResult {
  removed?: DiskUse[];
  kept: DiskUse[];
  free_bytes?: number;
}

export interface KeptResult {
  summary: string;
  kept: Kept[];
  computer?: ComputerInfo;
}

export interface Pool {
  name: string;
  count: number;
  ready: number;
  problem?: string;
}

export interface PoolResult {
  pools: Pool[];
}

export interface Entry {
  id: number;
  time: Date;
  actor: string;
  computer?: string;
  verb: string;
  arguments: unknown;
  outcome: string;
  message?: string;
  duration_ms: number;
  target?: Element;
  effect?: Effect;
  network?: Host[];
  seen?: Seen;
  frame?: string;
  failed?: boolean;
  job?: string;
  frame_file?: string;
}

export interface JournalResult {
  entries: Entry[];
}

export interface Serving {
  address?: string;
  url?: string;
  port_url?: string;
  tls?: boolean;
  local_only?: boolean;
}

export interface Credential {
  id: string;
  kind: string;
  name: string;
  scope: string;
  computers?: string[];
  target?: string;
  by?: string;
  created: Date;
  expires?: Date;
}

export interface Credentials {
  summary?: string;
  credentials: Credential[];
  key?: string;
  link?: Link;
}

export interface DaemonStatus {
  pid: number;
  release: string;
  build: string;
  halted: boolean;
  settings: { [key: string]: string };
}

export interface Gesture {
  kind: string;
  x: number;
  y: number;
  glide_ms?: number;
  text?: string;
}

export interface Event {
  kind: string;
  time: Date;
  computer?: string;
  screen?: ScreenState;
  gesture?: Gesture;
  entry?: Entry;
  text?: string;
  halted?: boolean;
}

export interface TrajectoryStep {
  version: number;
  id: number;
  time: Date;
  computer: string;
  episode?: string;
  actor: string;
  verb: string;
  arguments: unknown;
  /** ok, dry_run, started, or an error's code */
  outcome: string;
  /** The command ran, and ended with an error */
  failed?: boolean;
  duration_ms: number;
  /** The text that the caller got */
  observation?: string;
  target?: Element;
  effect?: Effect;
  network?: Host[];
  /** The picture that the caller got */
  screenshot?: Image;
  /** The screen after an input */
  frame?: Image;
}

export interface BaseReply {
  target?: Element;
  effect?: Effect;
  earlier?: Effect;
  image?: Image;
  seen?: Seen;
  repairs?: Repair[];
  frame?: string;
  notes?: string[];
  network?: Host[];
  scrubbed?: string[];
  password?: boolean;
  dry_run?: boolean;
  /** The reply as a model or a person reads it */
  text: string;
}

/** The answer to a call that was carried out. */
export interface Reply<Result> extends BaseReply {
  result: Result;
}

export interface LookArgs {
  show?: "outline" | "screenshot" | "both" | "text" | "ocr" | "menus" | "pixel" | "table";
  /** Only this window: ref, title or app */
  window?: string;
  /** Only this element */
  ref?: string;
  /** Instead of ref */
  name?: string;
  /** Only the page's element that this CSS selects */
  selector?: string;
  /** Only what holds this text, with its place */
  find?: string;
  /** Only this role */
  role?: string;
  region?: RectInput;
  x?: number;
  y?: number;
  /** 0.1 to 8 */
  scale?: number;
  format?: "png" | "jpeg";
  /** JPEG quality, 1 to 100. Default 75 */
  quality?: number;
  /** Continue a cut result */
  cursor?: number;
  /** Write the screenshot, or the table as .csv or .json */
  save_to?: string;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface ClickArgs {
  ref?: string;
  name?: string;
  role?: string;
  window?: string;
  x?: number;
  y?: number;
  /** CSS, for an element of the page */
  selector?: string;
  /** Several ways to find it, as a recorded step has them */
  locator?: LocatorInput;
  button?: "left" | "right" | "middle" | "back" | "forward";
  /** 2 double-clicks, 0 hovers */
  count?: number;
  /** Held keys, such as ctrl */
  modifiers?: string;
  /** Do only that half */
  hold?: "press" | "release";
  screenshot?: boolean;
  no_wait?: boolean;
  /** Fail unless all of these signs follow */
  effect?: SignInput[];
  /** How long to wait for a locator's element, and then for the effect. Default 20 */
  within_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface TypeArgs {
  text?: string;
  /** Name of a secret, instead of text */
  secret?: string;
  ref?: string;
  name?: string;
  role?: string;
  window?: string;
  x?: number;
  y?: number;
  /** CSS, for an element of the page */
  selector?: string;
  /** Several ways to find it, as a recorded step has them */
  locator?: LocatorInput;
  /** Replace what is there */
  clear?: boolean;
  /** Then press Enter */
  submit?: boolean;
  /** Real keys, this far apart */
  pace_ms?: number;
  /** Refuse unless the focus is in a page of this host; *.example.com takes its subdomains */
  only_site?: string;
  /** Refuse unless the focus is in this application */
  only_app?: string;
  /** Keep the text off the HUD and out of the input monitor, as a secret is */
  hide?: boolean;
  screenshot?: boolean;
  no_wait?: boolean;
  /** Fail unless all of these signs follow */
  effect?: SignInput[];
  /** How long to wait for a locator's element, and then for the effect. Default 20 */
  within_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface KeyArgs {
  keys: string;
  repeat?: number;
  /** Do only that half */
  hold?: "press" | "release";
  /** Focus it first */
  window?: string;
  /** Pause between keys */
  pace_ms?: number;
  /** What must have the keyboard, as a recorded step has it */
  locator?: LocatorInput;
  screenshot?: boolean;
  no_wait?: boolean;
  /** Fail unless all of these signs follow */
  effect?: SignInput[];
  /** How long to wait for a locator's element, and then for the effect. Default 20 */
  within_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface ScrollArgs {
  direction: "up" | "down" | "left" | "right";
  /** Wheel clicks. Default 3 */
  amount?: number;
  ref?: string;
  name?: string;
  role?: string;
  window?: string;
  x?: number;
  y?: number;
  /** CSS, for an element of the page */
  selector?: string;
  /** Several ways to find it, as a recorded step has them */
  locator?: LocatorInput;
  /** Held keys, such as ctrl */
  modifiers?: string;
  screenshot?: boolean;
  no_wait?: boolean;
  /** Fail unless all of these signs follow */
  effect?: SignInput[];
  /** How long to wait for a locator's element, and then for the effect. Default 20 */
  within_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface DragArgs {
  from_ref?: string;
  from_name?: string;
  x?: number;
  y?: number;
  to_ref?: string;
  to_name?: string;
  to_x?: number;
  to_y?: number;
  /** Where to drop, by to_ref or to_name */
  place?: "before" | "after" | "into";
  path?: PointInput[];
  /** Curve through the points */
  smooth?: boolean;
  /** End at the start */
  closed?: boolean;
  button?: "left" | "right" | "middle";
  modifiers?: string;
  /** Pause between points, 0 to 100. Default 8 */
  step_ms?: number;
  /** Instead of from_ref. With a path, that moves along with it */
  from_locator?: LocatorInput;
  /** Instead of to_ref */
  to_locator?: LocatorInput;
  screenshot?: boolean;
  no_wait?: boolean;
  /** Fail unless all of these signs follow */
  effect?: SignInput[];
  /** How long to wait for a locator's element, and then for the effect. Default 20 */
  within_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface ElementArgs {
  action: "set_value" | "clear" | "toggle" | "expand" | "collapse" | "invoke" | "select" | "select_text" | "choose_file" | "focus" | "scroll_into_view";
  ref?: string;
  name?: string;
  role?: string;
  window?: string;
  x?: number;
  y?: number;
  /** CSS, for an element of the page */
  selector?: string;
  /** Several ways to find it, as a recorded step has them */
  locator?: LocatorInput;
  value?: string;
  screenshot?: boolean;
  no_wait?: boolean;
  /** Fail unless all of these signs follow */
  effect?: SignInput[];
  /** How long to wait for a locator's element, and then for the effect. Default 20 */
  within_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface FillArgs {
  fields: FillFieldInput[];
  /** Then press Enter */
  submit?: boolean;
  /** Look for the names in this window only */
  window?: string;
  screenshot?: boolean;
  no_wait?: boolean;
  /** Fail unless all of these signs follow */
  effect?: SignInput[];
  /** How long to wait for a locator's element, and then for the effect. Default 20 */
  within_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface OpenArgs {
  target: string;
  /** Open the target in this app */
  app?: string;
  /** What the target is. Default: told from its form */
  kind?: "url" | "file" | "app";
  /** How long to wait for a window. Default 30 */
  timeout_s?: number;
  screenshot?: boolean;
  no_wait?: boolean;
  /** Fail unless all of these signs follow */
  effect?: SignInput[];
  /** How long to wait for a locator's element, and then for the effect. Default 20 */
  within_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface WindowArgs {
  action: "list" | "focus" | "minimize" | "maximize" | "restore" | "close" | "move" | "resize";
  /** Ref, title or app. Default: the active one */
  window?: string;
  /** Instead of window */
  locator?: LocatorInput;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  screenshot?: boolean;
  no_wait?: boolean;
  /** Fail unless all of these signs follow */
  effect?: SignInput[];
  /** How long to wait for a locator's element, and then for the effect. Default 20 */
  within_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface ClipboardArgs {
  text?: string;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface BrowserArgs {
  action: "navigate" | "back" | "forward" | "reload" | "tabs" | "new_tab" | "select_tab" | "close_tab" | "eval" | "dialog" | "upload" | "viewport" | "screenshot" | "scroll" | "logs" | "requests" | "pdf";
  url?: string;
  tab?: string;
  expression?: string;
  /** Default true */
  accept?: boolean;
  /** Answer to a prompt, or filter of requests */
  text?: string;
  request?: string;
  ref?: string;
  /** Instead of ref */
  name?: string;
  /** CSS, instead of ref */
  selector?: string;
  /** Instead of ref */
  locator?: LocatorInput;
  paths?: string[];
  /** For pdf */
  save_to?: string;
  /** 0 resets the viewport */
  width?: number;
  height?: number;
  full_page?: boolean;
  /** Pixels to scroll */
  dy?: number;
  screenshot?: boolean;
  no_wait?: boolean;
  /** Fail unless all of these signs follow */
  effect?: SignInput[];
  /** How long to wait for a locator's element, and then for the effect. Default 20 */
  within_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface WaitArgs {
  until: "text" | "element" | "gone" | "enabled" | "window" | "stable" | "job" | "output" | "port" | "file" | "download" | "load";
  value?: string;
  ref?: string;
  role?: string;
  window?: string;
  /** CSS, for an element of the page */
  selector?: string;
  job?: string;
  /** Default 10; for a job 45 */
  timeout_s?: number;
  /** How long the screen must be still. Default 600 */
  stable_ms?: number;
  /** Only a text or element that came after the latest input */
  since_input?: boolean;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface ExecArgs {
  command?: string;
  argv?: string[];
  code?: string;
  /** Of code */
  language?: "python" | "node" | "bash" | "powershell";
  cwd?: string;
  /** NAME=value */
  env?: string[];
  /** Names of secrets, to set as variables */
  secrets?: string[];
  stdin?: string;
  background?: boolean;
  /** A job that starts again at each boot, restore and fork, until killed */
  autostart?: boolean;
  /** Then kill it and its children */
  timeout_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface ProcessArgs {
  action: "list" | "read" | "write" | "kill";
  job?: string;
  text?: string;
  close_stdin?: boolean;
  /** For read: wait up to 30 s for output, and give its next part, uncut. The job runs until the last */
  follow?: boolean;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface ReadFileArgs {
  path: string;
  /** First line, from 1 */
  offset?: number;
  /** Lines */
  limit?: number;
  /** With base64, offset and limit count bytes */
  encoding?: "text" | "base64";
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface WriteFileArgs {
  path: string;
  content: string;
  encoding?: "text" | "base64";
  append?: boolean;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface EditFileArgs {
  path: string;
  old_text: string;
  new_text: string;
  replace_all?: boolean;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface RunStepsArgs {
  steps: { [key: string]: unknown }[];
  /** A look at the end */
  observe?: "none" | "outline" | "screenshot" | "both" | "ui_tree" | "browser_snapshot";
  /** Systems of coordinates by name, each {origin: [x, y], scale, clamp} */
  frames?: { [key: string]: unknown };
  /** Then stop the run. Default: none */
  timeout_s?: number;
  /** Whose verb is meant where a step fits both. capsulate's wait for no effect */
  dialect?: "core" | "capsulate";
  /** For the use steps that name none */
  skill?: string;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface ComputerArgs {
  action: "launch" | "list" | "status" | "start" | "stop" | "suspend" | "resume" | "reset" | "destroy" | "install" | "catalog" | "set_env" | "network" | "secrets";
  /** Default: the handle's computer, or else "default" */
  computer?: string;
  /** desktop (default), headless, ... */
  template?: string;
  /** NAME=value; NAME= unsets */
  env?: string[];
  /** off, on, or hosts joined by commas */
  network?: string;
  /** For network, by the operator: only narrow the policy, or undo that, as a tool does */
  narrow?: boolean;
  /** To install: office, dev, graphics */
  bundle?: string;
  /** Such as 2c4g */
  size?: string;
  /** Such as 1280x800 */
  screen?: string;
  /** NAME:/path; outlives computers */
  volumes?: string[];
  /** The operator's alone: HOSTPATH:/path, read-only unless it ends in :rw */
  folders?: string[];
  /** Suspend it after this long unused. Default: the idle_suspend setting */
  idle_s?: number;
  /** For destroy: keep nothing for an undo. Agents may only on computers that they launched */
  purge?: boolean;
  /** Then destroy it */
  ttl_s?: number;
  /** Launch its environment */
  skill?: string;
  /** Default: the current one */
  skill_version?: number;
}

export interface SnapshotArgs {
  action: "save" | "list" | "restore" | "fork" | "diff" | "delete";
  name?: string;
  /** Of forks */
  count?: number;
  /** The forks' name */
  as?: string;
  /** For diff: only this folder */
  path?: string;
  /** For diff: a second snapshot, in place of the computer */
  to?: string;
  /** For restore: keep no snapshot of what it replaces. Agents may only on computers that they launched */
  discard?: boolean;
  /** For fork: the time to live, or 0 for none. Default: as long as the parent got */
  ttl_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface ConsoleArgs {
  action: "link" | "say" | "handoff" | "release" | "share" | "record" | "status" | "take" | "revoke" | "pace" | "visible" | "care" | "desktop";
  note?: string;
  path?: string;
  port?: number;
  /** For link: control or view */
  mode?: string;
  /** You see nothing until the handoff ends */
  private?: boolean;
  /** How long a link or a hand-off lasts. Default 4 hours, at most 24 */
  ttl_s?: number;
  /** For revoke: the id of one link. Default: all of the computer's */
  link?: string;
  /** For take, by a person: the name that others see */
  name?: string;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface SkillArgs {
  action: "help" | "list" | "get" | "save" | "versions" | "approve" | "reject" | "rollback" | "archive" | "unarchive" | "environment" | "rehearse" | "weekly" | "import" | "export" | "run" | "runs" | "status" | "continue" | "retry" | "skip" | "cancel" | "inbox";
  name?: string;
  version?: number;
  query?: string;
  description?: string;
  instructions?: string;
  spec?: { [key: string]: unknown };
  /** Or a run's answers */
  inputs?: { [key: string]: unknown };
  run?: string;
  /** For run: CSV text whose headers name the inputs. The skill is run for each row */
  rows?: string;
  /** With rows: how many copies of the computer, or with launch new ones */
  forks?: number;
  /** For retry and skip of a batch: which row */
  row?: number;
  /** For continue, retry and skip: refuse unless the run still waits at this step */
  at?: string;
  /** For skip: also propose a version without the step */
  remove?: boolean;
  /** For save: {OLD: NEW} names of inputs */
  rename?: { [key: string]: string };
  /** For run: in place of a procedure. For continue: in place of the stuck step */
  steps?: { [key: string]: unknown }[];
  /** For run: default main. For environment: the one to run after each launch */
  procedure?: string;
  /** For run: these replace the skill's of the same name */
  frames?: { [key: string]: unknown };
  /** Of steps, or of a spec that names none */
  dialect?: "core" | "capsulate";
  /** For run: on a new computer, from the skill's environment */
  launch?: boolean;
  /** Keep the computer that a run or a rehearsal made */
  keep?: boolean;
  /** For the run to end or need you. Default 40; for status 0 */
  wait_s?: number;
  /** For get. For status, table gives a batch as CSV */
  part?: "all" | "instructions" | "spec" | "table";
  /** Go on with a text that was cut */
  offset?: number;
  /** For save: a whole SKILL.md */
  skill_md?: string;
  /** For save: to add, replace or delete. For import: the whole folder */
  files?: SkillFileInput[];
  /** For import: an archive */
  zip_b64?: string;
  /**
   * For get: one of the skill's files. For import and export: a folder or a .zip in the computer. For run: a CSV
   * file there, in place of rows
   */
  path?: string;
  /** For save and import. current counts as force */
  state?: "draft" | "proposed" | "current";
  /** Why, for those who read the versions or the run */
  note?: string;
  /** For save: the lesson that it comes from. For continue: one in which the stuck step was done */
  lesson?: string;
  /** For approve: without a passed rehearsal */
  force?: boolean;
  /** For weekly */
  off?: boolean;
  /** For list: those too */
  archived?: boolean;
  /** For runs */
  status?: "queued" | "running" | "needs_input" | "needs_help" | "succeeded" | "failed" | "cancelled";
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface LessonArgs {
  action: "start" | "note" | "pause" | "resume" | "finish" | "discard" | "get" | "draft" | "save" | "on" | "list" | "frame";
  /** Its id. Default: the computer's latest */
  lesson?: string;
  title?: string;
  goal?: string;
  /** Who teaches. Both are recorded either way */
  mode?: "ai" | "human";
  /** Also film the screen */
  video?: boolean;
  /** Not supported */
  voice?: boolean;
  /** Of a note */
  text?: string;
  /** Keep a keyframe with the note */
  screenshot?: boolean;
  /** The skill to make or improve */
  name?: string;
  /** The skill's: what it does, and when to use it */
  description?: string;
  /** {NAME: a value that was used}, to become inputs. Default: each field, list and check box that was set */
  inputs?: { [key: string]: unknown };
  /** Of the inputs that the digest offers, those to keep as they were typed */
  fixed?: string[];
  /** {OLD: NEW} names for the inputs that the digest offers */
  rename?: { [key: string]: string };
  /** Keep every value as it was typed */
  no_inputs?: boolean;
  /** For save: how many actions */
  last?: number;
  /** The number of a keyframe */
  frame?: number;
  /** For list */
  status?: "recording" | "paused" | "processing" | "ready" | "failed" | "discarded";
  /** For get and list: go on with one that was cut */
  offset?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface FindArgs {
  ref?: string;
  role?: string;
  /** A part of the name, in any letter case */
  name?: string;
  /** A part of the name or the value */
  text?: string;
  /** name and text must match whole */
  exact?: boolean;
  /** Such as focused, checked, enabled or editable */
  state?: string;
  /** Only windows with this ref, title or app */
  window?: string;
  /** If nothing on the screen matches, try what is scrolled away or in closed menus */
  hidden?: boolean;
  /** Keep the nodes that only lay others out. They have no refs */
  raw?: boolean;
  /** Windows are at depth 0 */
  max_depth?: number;
  limit?: number;
  /** Wait for this */
  until?: "present" | "absent" | "enabled";
  /** How long to wait. Default 0 */
  timeout_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface CatchUpArgs {
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface InspectArgs {
  at?: PointInput;
  /** The action that follows, whose effect is counted from now */
  for?: "click" | "scroll" | "key" | "type";
  /** First wait for the desktop to settle */
  settle?: boolean;
  /** Only read the words of a locator's patch */
  patch?: string;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface SayArgs {
  /** Up to 500 characters */
  text: string;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface SafetyArgs {
  action: "status" | "request" | "revoke" | "reset_counters";
  /** For request. Default 5; more than approval_minutes is cut to that */
  minutes?: number;
  /** Shown to the person. Up to 200 characters */
  reason?: string;
  /** How long to wait for the answer. With 0 the question is opened, and the status comes back at once */
  wait_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface ListFilesArgs {
  /** Default: /workspace */
  path?: string;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface ThumbnailArgs {
  /** Default 480 */
  width?: number;
  /** A frame. If the screen still shows it, no image comes */
  unless?: string;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface TimelineArgs {
  /** Up to 1,000. Default 200 */
  limit?: number;
  /** Only actions with a lower id */
  before?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface StoredFrameArgs {
  /** A frame, as timeline names it */
  id: string;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface EpisodeArgs {
  action: "start" | "end";
  /** For start. It ends the episode before it */
  name?: string;
  /** Your own, such as the task or a score: up to 1,800 bytes of JSON */
  data?: { [key: string]: unknown };
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface HudArgs {
  /** Default 10, at most 600 */
  duration_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface MonitorArgs {
  action: "start" | "stop" | "status" | "read" | "clear";
  /** For start: how long to ask for. Default 5 */
  minutes?: number;
  /** For start: events to keep. Default 5000, at most 100000 */
  max_buffer?: number;
  /** For start: also keep keys and buttons going up */
  include_release?: boolean;
  /** For read: how many of the latest events. Default 100 */
  limit?: number;
  /** For read: give the oldest events instead, and remove them */
  flush?: boolean;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface PresenceArgs {
  action: "status" | "check" | "enrol" | "delete";
  /** For enrol and delete */
  name?: string;
  /** Which of the browser's cameras to offer first. Default 0 */
  camera_index?: number;
  /** For check: lower is stricter. Default 0.6, which is also the most */
  tolerance?: number;
  /** How long to wait for the operator. Default 45 */
  wait_s?: number;
}

export interface FaceArgs {
  action: "status" | "enrol" | "check" | "delete" | "decline";
  /** For enrol and delete */
  name?: string;
  /** For enrol and check, over HTTP only: what the face library made of a face. A check without one saw no face */
  descriptor?: number[];
}

export interface CdpArgs {
  /** How long the address lasts. Default 4 hours, at most 24 */
  ttl_s?: number;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface SigninArgs {
  action: "import" | "export";
  /** For import: what a storage-state file holds */
  state?: unknown;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface NetworkArgs {
  action: "status" | "set" | "allow" | "deny";
  /** Hosts joined by commas; for set, also off or on */
  rules?: string;
  /** Change every computer */
  all?: boolean;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface RemoveSecretArgs {
  name: string;
}

export type StopAllArgs = { [key: string]: never };

export type ResumeAllArgs = { [key: string]: never };

export interface ApproveArgs {
  action: "status" | "grant" | "deny" | "revoke" | "reset_counters";
  /** Default: all; for grant, the one that is asked about or needs approval */
  computer?: string;
  /** For grant and deny: the question */
  id?: string;
  /** For grant. Default: as asked, or 5 */
  minutes?: number;
}

export interface BuildImageArgs {
  /** Default: the template setting */
  template?: string;
  /** Build it anew, with today's packages */
  rebuild?: boolean;
}

export interface StorageArgs {
  action: "usage" | "prune" | "delete_volume";
  volume?: string;
  /** Prune the cache too, which other homes may share */
  cache?: boolean;
  /** Also delete the snapshots that restores made at least this long ago */
  before_restore_s?: number;
}

export interface KeptArgs {
  action: "list" | "undo" | "purge";
  /** Default: the handle's computer, or else "default" */
  computer?: string;
  /** One that list shows. Default: for undo the latest, and for purge all of that computer */
  id?: string;
  /** For purge: those of every computer */
  all?: boolean;
}

export interface PoolArgs {
  action: "list" | "set";
  /** A snapshot or a template */
  name?: string;
  /** 0 ends the pool */
  count?: number;
}

export interface SaveTemplateArgs {
  name: string;
  /** Default: the handle's computer, or else "default" */
  computer?: string;
}

export interface JournalArgs {
  /** Default: all */
  computer?: string;
  /** Up to 1,000. Default 50 */
  limit?: number;
  /** Only entries with a lower id */
  before?: number;
}

export interface ServeArgs {
  action: "status" | "start" | "reset";
  /** HOST:PORT. Default: a free port on 127.0.0.1 */
  listen?: string;
  /** What links start with, such as https://cubicle.example.com */
  public_url?: string;
  /** Where shared ports are reached, such as https://*.ports.example.com. Default: each on a port of its own */
  port_url?: string;
  /** A PEM file on the daemon's host */
  tls_cert?: string;
  /** A PEM file on the daemon's host */
  tls_key?: string;
}

export interface TokenArgs {
  action: "create" | "list" | "revoke";
  name?: string;
  /** Default: use */
  scope?: "read" | "use" | "operator";
  /** The only ones that it reaches. Default: all */
  computers?: string[];
  /** Default: until it is revoked */
  ttl_s?: number;
}

export interface LinksArgs {
  action: "owner" | "list" | "revoke";
  /** The computer to open, or whose links are meant */
  computer?: string;
  /** For revoke */
  id?: string;
  /** For revoke, in place of id */
  all?: boolean;
}

export interface DaemonArgs {
  action: "status" | "exit" | "down";
}
