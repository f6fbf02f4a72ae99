# Code generated from the verb table by `go test ./internal/api/sdkgen -update`. DO NOT EDIT.
"""What the verbs take and give. A field that the daemon leaves out is empty, zero or None."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, Literal, NotRequired, TypedDict, TypeVar

Result_co = TypeVar("Result_co", covariant=True)

Code = Literal[
    "invalid_argument",
    "not_found",
    "already_exists",
    "ambiguous",
    "stale_ref",
    "covered",
    "not_visible",
    "disabled",
    "timeout",
    "cancelled",
    "limit_exceeded",
    "rate_limited",
    "halted",
    "human_in_control",
    "approval_required",
    "failsafe",
    "focus_moved",
    "permission_denied",
    "unsupported",
    "not_ready",
    "unavailable",
    "outcome_unknown",
    "wrong_effect",
    "mismatch",
    "failed",
    "dry_run",
]
"""Why a call failed. Later releases may add codes."""


@dataclass(frozen=True, kw_only=True)
class Rect:
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, kw_only=True)
class Element:
    ref: str
    role: str
    name: str = ""
    value: str = ""
    states: list[str] = field(default_factory=list)
    bounds: Rect
    depth: int = 0
    offscreen: bool = False


@dataclass(frozen=True, kw_only=True)
class Window:
    ref: str
    title: str
    app: str = ""
    pid: int = 0
    bounds: Rect
    states: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Delta:
    element: Element
    was: list[str] = field(default_factory=list)
    as_asked: bool = False


@dataclass(frozen=True, kw_only=True)
class Effect:
    opened: list[Window] = field(default_factory=list)
    closed: list[Window] = field(default_factory=list)
    moved: list[Window] = field(default_factory=list)
    active: Window | None = None
    events: list[str] = field(default_factory=list)
    changed: list[Delta] = field(default_factory=list)
    added: list[Element] = field(default_factory=list)
    revealed: list[Element] = field(default_factory=list)
    removed: list[Element] = field(default_factory=list)
    removed_count: int = 0
    omitted: int = 0
    focus: Element | None = None
    pixels: Rect | None = None
    unsettled: bool = False
    pending: str = ""


@dataclass(frozen=True, kw_only=True)
class Image:
    mime: str
    width: int
    height: int
    source: Rect | None = None
    data: bytes = field(default=b"", repr=False)


@dataclass(frozen=True, kw_only=True)
class Point:
    x: int
    y: int


@dataclass(frozen=True, kw_only=True)
class Locator:
    role: str
    name: str = ""
    exact: bool = False
    label: str = ""
    twins: int = 0
    menu: list[str] = field(default_factory=list)
    path: str = ""
    peers: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    text: str = ""
    patch: str = ""
    place: Rect | None = None
    point: Point | None = None
    app: str = ""
    window: str = ""
    dialog: bool = False


@dataclass(frozen=True, kw_only=True)
class SeenField:
    action: str
    locator: Locator | None = None
    submits: bool = False


@dataclass(frozen=True, kw_only=True)
class Sign:
    kind: str
    app: str = ""
    role: str = ""
    name: str = ""
    value: str = ""


@dataclass(frozen=True, kw_only=True)
class Seen:
    locator: Locator | None = None
    to: Locator | None = None
    fields: list[SeenField] = field(default_factory=list)
    effect: list[Sign] = field(default_factory=list)
    earlier: list[Sign] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Repair:
    argument: str
    summary: str
    locator: Locator | None = None
    fields: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Host:
    address: str
    outcome: str
    count: int
    last: datetime
    reason: str = ""
    rule: str = ""
    narrowed: bool = False


RectInput = TypedDict(
    "RectInput",
    {
        "x": int,
        "y": int,
        "width": int,
        "height": int,
    },
)


@dataclass(frozen=True, kw_only=True)
class LookResult:
    elements: list[Element] = field(default_factory=list)
    located: bool = False
    content: str = ""
    rows: list[list[str]] = field(default_factory=list)
    words: list[Element] = field(default_factory=list)
    cursor: int = 0
    remaining: int = 0


PointInput = TypedDict(
    "PointInput",
    {
        "x": int,
        "y": int,
    },
)


LocatorInput = TypedDict(
    "LocatorInput",
    {
        "role": str,
        "name": NotRequired[str],
        "exact": NotRequired[bool],
        "label": NotRequired[str],
        "twins": NotRequired[int],
        "menu": NotRequired[Sequence[str]],
        "path": NotRequired[str],
        "peers": NotRequired[Sequence[str]],
        "options": NotRequired[Sequence[str]],
        "text": NotRequired[str],
        "patch": NotRequired[str],
        "place": NotRequired[RectInput],
        "point": NotRequired[PointInput],
        "app": NotRequired[str],
        "window": NotRequired[str],
        "dialog": NotRequired[bool],
    },
)


SignInput = TypedDict(
    "SignInput",
    {
        "kind": Literal["opened", "closed", "title", "page", "appeared", "gone", "value", "chosen", "state", "prompt", "drawn", "nothing"],
        "app": NotRequired[str],
        "role": NotRequired[str],
        "name": NotRequired[str],
        "value": NotRequired[str],
    },
)


@dataclass(frozen=True, kw_only=True)
class Done:
    summary: str


FillFieldInput = TypedDict(
    "FillFieldInput",
    {
        "ref": NotRequired[str],
        "name": NotRequired[str],
        "role": NotRequired[str],
        "value": str,
    },
)


@dataclass(frozen=True, kw_only=True)
class WindowResult:
    windows: list[Window] = field(default_factory=list)
    summary: str = ""
    screen: Rect | None = None
    pointer: Point | None = None
    monitors: list[Rect] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class ClipboardResult:
    content: str
    set: bool = False


@dataclass(frozen=True, kw_only=True)
class Tab:
    id: str
    title: str
    url: str
    current: bool = False


@dataclass(frozen=True, kw_only=True)
class NameValue:
    name: str
    value: str


@dataclass(frozen=True, kw_only=True)
class PageRequest:
    id: str
    tab: str
    method: str
    url: str
    type: str
    status: int = 0
    error: str = ""
    request_headers: list[NameValue] = field(default_factory=list)
    request_body: str = ""
    response_headers: list[NameValue] = field(default_factory=list)
    response_body: str = ""


@dataclass(frozen=True, kw_only=True)
class BrowserResult:
    summary: str = ""
    tab: Tab | None = None
    tabs: list[Tab] = field(default_factory=list)
    value: Any = None
    logs: list[str] = field(default_factory=list)
    requests: list[PageRequest] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Output:
    job: str = ""
    running: bool = False
    exit_code: int
    signal: str = ""
    timed_out: bool = False
    out_of_memory: bool = False
    stdout: str
    stderr: str


@dataclass(frozen=True, kw_only=True)
class Failure:
    code: str
    message: str
    next: str = ""
    frame: str = ""


@dataclass(frozen=True, kw_only=True)
class StepResult:
    do: str
    value: Any = None
    text: str = ""
    remarks: list[str] = field(default_factory=list)
    error: Failure | None = None
    expected: bool | None = None
    repair: dict[str, Any] = field(default_factory=dict)
    image: Image | None = None
    ms: int


@dataclass(frozen=True, kw_only=True)
class StepsResult:
    completed: int
    total: int
    job: str = ""
    stop_reason: str = ""
    dry_run: bool = False
    steps: list[StepResult] = field(default_factory=list)
    observation: StepResult | None = None
    variables: dict[str, Any] = field(default_factory=dict)
    ms: int


@dataclass(frozen=True, kw_only=True)
class Handback:
    done: bool
    by: str = ""
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class RunRow:
    row: int
    line: int
    status: str
    inputs: dict[str, Any] = field(default_factory=dict)
    run: str = ""
    computer: str = ""
    outputs: dict[str, str] = field(default_factory=dict)
    problem: str = ""


@dataclass(frozen=True, kw_only=True)
class RunStep:
    at: str
    do: str
    what: str = ""
    words: str = ""
    outcome: str
    text: str = ""
    ms: int


@dataclass(frozen=True, kw_only=True)
class Waiting:
    reason: str
    step: dict[str, Any] = field(default_factory=dict)
    words: str = ""
    error: Failure | None = None
    question: str = ""
    gives: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    context: Any = None


@dataclass(frozen=True, kw_only=True)
class Decision:
    by: str
    time: datetime
    forced: bool = False
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Rehearsal:
    run: str
    passed: bool
    time: datetime
    problem: str = ""


@dataclass(frozen=True, kw_only=True)
class SkillVersion:
    skill: str
    version: int
    state: str
    source: str
    base: int = 0
    note: str = ""
    lesson: str = ""
    run: str = ""
    author: str
    created: datetime
    decision: Decision | None = None
    rehearsal: Rehearsal | None = None
    drift: str = ""


@dataclass(frozen=True, kw_only=True)
class SkillRun:
    id: str
    kind: str
    status: str
    skill: str = ""
    version: int = 0
    procedure: str = ""
    computer: str
    launched: bool = False
    keep: bool = False
    by: str
    inputs: dict[str, Any] = field(default_factory=dict)
    rows: list[RunRow] = field(default_factory=list)
    batch: str = ""
    row: int = 0
    at: str = ""
    done: int
    skipped: int = 0
    log: list[RunStep] = field(default_factory=list)
    waiting: Waiting | None = None
    error: Failure | None = None
    outputs: dict[str, Any] = field(default_factory=dict)
    fixes: list[SkillVersion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    created: datetime
    updated: datetime


@dataclass(frozen=True, kw_only=True)
class WaitResult:
    waited_ms: int
    summary: str
    element: Element | None = None
    window: Window | None = None
    job: Output | None = None
    run: StepsResult | None = None
    handback: Handback | None = None
    skill_run: SkillRun | None = None
    path: str = ""


@dataclass(frozen=True, kw_only=True)
class JobInfo:
    id: str
    pid: int
    command: str
    status: str
    seconds: int
    autostart: bool = False


@dataclass(frozen=True, kw_only=True)
class ProcessResult:
    jobs: list[JobInfo] = field(default_factory=list)
    output: Output | None = None


@dataclass(frozen=True, kw_only=True)
class ReadFileResult:
    path: str
    size: int
    content: str
    folder: bool = False
    next: int = 0


@dataclass(frozen=True, kw_only=True)
class Written:
    path: str
    bytes: int
    summary: str
    replacements: int = 0


@dataclass(frozen=True, kw_only=True)
class NetworkPolicy:
    ceiling: str
    limit: str = ""
    by_person: bool = False
    inherited: str = ""


@dataclass(frozen=True, kw_only=True)
class Mount:
    host: str = ""
    volume: str = ""
    target: str
    writable: bool = False


@dataclass(frozen=True, kw_only=True)
class Progress:
    stage: str
    done: float


@dataclass(frozen=True, kw_only=True)
class Kept:
    id: str
    computer: str
    template: str
    backend: str
    reason: str
    by: str
    time: datetime
    until: datetime
    by_agent: bool = False


@dataclass(frozen=True, kw_only=True)
class ComputerInfo:
    name: str
    state: str
    template: str
    backend: str
    os: str = ""
    isolation: list[str] = field(default_factory=list)
    created: datetime | None = None
    cpus: float = 0.0
    memory_bytes: int = 0
    screen: str = ""
    env: list[str] = field(default_factory=list)
    network: NetworkPolicy | None = None
    mounts: list[Mount] = field(default_factory=list)
    idle_s: float = 0.0
    expires: datetime | None = None
    job: str = ""
    progress: Progress | None = None
    problem: str = ""
    approval: str = ""
    notice: str = ""
    by_agent: bool = False
    kept: Kept | None = None


@dataclass(frozen=True, kw_only=True)
class Secret:
    name: str
    totp: bool = False
    site: str = ""
    app: str = ""
    exec: bool = False
    changed: datetime


@dataclass(frozen=True, kw_only=True)
class Secrets:
    secrets: list[Secret] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Template:
    name: str
    summary: str = ""
    desktop: bool = False
    default: bool = False
    os: str = ""
    warm: int = 0
    problem: str = ""


@dataclass(frozen=True, kw_only=True)
class Bundle:
    name: str
    summary: str
    packages: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Catalog:
    templates: list[Template] = field(default_factory=list)
    bundles: list[Bundle] = field(default_factory=list)
    volumes: list[str] = field(default_factory=list)
    default_size: str
    max_size: str = ""


@dataclass(frozen=True, kw_only=True)
class ComputerResult:
    computers: list[ComputerInfo] = field(default_factory=list)
    vault: Secrets | None = None
    catalog: Catalog | None = None
    run: SkillRun | None = None


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    name: str
    computer: str
    template: str
    backend: str
    created: datetime
    is_template: bool = False
    has_memory: bool = False
    by_agent: bool = False


@dataclass(frozen=True, kw_only=True)
class Difference:
    kind: str
    name: str
    detail: str = ""


@dataclass(frozen=True, kw_only=True)
class Diff:
    packages: list[Difference] = field(default_factory=list)
    files: list[Difference] = field(default_factory=list)
    left_out: int = 0


@dataclass(frozen=True, kw_only=True)
class SnapshotResult:
    summary: str
    snapshots: list[Snapshot] = field(default_factory=list)
    replaced: str = ""
    computers: list[ComputerInfo] = field(default_factory=list)
    diff: Diff | None = None
    memory_kept: bool
    deleted: bool = False
    job: str = ""


@dataclass(frozen=True, kw_only=True)
class Link:
    id: str
    url: str
    mode: str
    expires: datetime
    local_only: bool = False


@dataclass(frozen=True, kw_only=True)
class Handoff:
    job: str
    note: str
    private: bool = False
    expires: datetime


@dataclass(frozen=True, kw_only=True)
class ScreenState:
    state: str
    holder: str = ""
    yours: bool = False
    until: datetime | None = None
    handoff: Handoff | None = None
    watchers: int
    pace: str
    visible: bool = False
    care: str
    desktop: str = ""
    said: str = ""
    video: str = ""
    lesson: str = ""


@dataclass(frozen=True, kw_only=True)
class ConsoleResult:
    summary: str = ""
    link: Link | None = None
    screen: ScreenState | None = None
    job: str = ""
    path: str = ""


SkillFileInput = TypedDict(
    "SkillFileInput",
    {
        "path": str,
        "content": NotRequired[str],
        "content_b64": NotRequired[str],
        "delete": NotRequired[bool],
        "bytes": NotRequired[int],
        "sha256": NotRequired[str],
    },
)


@dataclass(frozen=True, kw_only=True)
class Skill:
    name: str
    description: str
    kind: str
    apps: list[str] = field(default_factory=list)
    procedures: list[str] = field(default_factory=list)
    current: int = 0
    latest: int
    proposed: int = 0
    archived: bool = False
    weekly: bool = False
    updated: datetime


@dataclass(frozen=True, kw_only=True)
class SpecApp:
    name: str
    version: str = ""
    os: str = ""


@dataclass(frozen=True, kw_only=True)
class Fingerprint:
    exec: list[str] = field(default_factory=list)
    contains: str = ""


@dataclass(frozen=True, kw_only=True)
class Environment:
    os: str = ""
    image: str = ""
    snapshotId: str = ""
    size: str = ""
    screen: str = ""
    bundle: str = ""
    setup: str = ""
    fingerprint: list[Fingerprint] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Param:
    type: str = ""
    description: str = ""
    required: bool = False
    default: Any = None
    example: Any = None
    enum: list[Any] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    pattern: str = ""


@dataclass(frozen=True, kw_only=True)
class Procedure:
    description: str = ""
    params: dict[str, Param] = field(default_factory=dict)
    steps: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class SpecCheck:
    name: str
    description: str = ""
    steps: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Trap:
    title: str
    detail: str = ""
    fix: str = ""


@dataclass(frozen=True, kw_only=True)
class Spec:
    schema: int = 0
    kind: str = ""
    dialect: str = ""
    apps: list[SpecApp] = field(default_factory=list)
    environment: Environment | None = None
    hosts: list[str] = field(default_factory=list)
    frames: dict[str, Any] = field(default_factory=dict)
    inputs: dict[str, Param] = field(default_factory=dict)
    procedures: dict[str, Procedure] = field(default_factory=dict)
    checks: list[SpecCheck] = field(default_factory=list)
    traps: list[Trap] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class SkillFile:
    path: str
    content: str = ""
    content_b64: str = ""
    delete: bool = False
    bytes: int = 0
    sha256: str = ""


@dataclass(frozen=True, kw_only=True)
class SkillContent:
    skill_md: str = ""
    instructions: str = ""
    spec: Spec | None = None
    files: list[SkillFile] = field(default_factory=list)
    words: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class InboxItem:
    kind: str
    skill: str = ""
    version: int = 0
    run: str = ""
    lesson: str = ""
    computer: str = ""
    title: str
    next: str
    time: datetime


@dataclass(frozen=True, kw_only=True)
class SkillResult:
    summary: str = ""
    skills: list[Skill] = field(default_factory=list)
    skill: Skill | None = None
    versions: list[SkillVersion] = field(default_factory=list)
    version: SkillVersion | None = None
    content: SkillContent | None = None
    runs: list[SkillRun] = field(default_factory=list)
    run: SkillRun | None = None
    inbox: list[InboxItem] = field(default_factory=list)
    zip_b64: bytes = field(default=b"", repr=False)
    table: str = ""
    page: str = ""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    id: str
    computer: str
    title: str
    goal: str = ""
    mode: str
    status: str
    author: str
    started: datetime
    ended: datetime | None = None
    skill: str = ""
    version: int = 0
    videos: list[str] = field(default_factory=list)
    problem: str = ""


@dataclass(frozen=True, kw_only=True)
class DigestStep:
    number: int = 0
    time: datetime
    by: str
    words: str
    then: str = ""
    step: dict[str, Any] = field(default_factory=dict)
    masked: bool = False
    frame: int = 0


@dataclass(frozen=True, kw_only=True)
class Digest:
    steps: list[DigestStep] = field(default_factory=list)
    next: int = 0
    frame: int = 0
    changes: Diff | None = None
    inputs: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class LessonResult:
    summary: str = ""
    lesson: Lesson | None = None
    lessons: list[Lesson] = field(default_factory=list)
    digest: Digest | None = None
    version: SkillVersion | None = None
    next: str = ""


@dataclass(frozen=True, kw_only=True)
class FindResult:
    elements: list[Element] = field(default_factory=list)
    met: bool = False
    waited_ms: int
    truncated: bool = False


@dataclass(frozen=True, kw_only=True)
class InspectResult:
    locator: Locator | None = None
    to: Locator | None = None
    fields: list[SeenField] = field(default_factory=list)
    effect: list[Sign] = field(default_factory=list)
    earlier: list[Sign] = field(default_factory=list)
    focus: Element | None = None
    outside: bool = False
    words: str = ""


@dataclass(frozen=True, kw_only=True)
class Question:
    id: str
    kind: str
    computer: str
    text: str
    reason: str = ""
    minutes: float = 0.0
    expires: datetime
    closed: bool = False


@dataclass(frozen=True, kw_only=True)
class SafetyStatus:
    summary: str = ""
    computer: str
    real: bool
    approval: str
    approved_until: datetime | None = None
    seconds_left: float = 0.0
    approved_by: str = ""
    max_minutes: int
    questions: list[Question] = field(default_factory=list)
    halted: bool
    tripped: bool = False
    dry_run: bool
    bypass: bool
    rate_limit: int | None = None
    actions_last_minute: int
    actions_total: int
    failsafe: bool
    hud: bool
    require_presence: bool
    face_enabled: bool
    monitor_enabled: bool


@dataclass(frozen=True, kw_only=True)
class File:
    name: str
    kind: str
    size: int
    modified: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Folder:
    path: str
    entries: list[File] = field(default_factory=list)
    omitted: int = 0


@dataclass(frozen=True, kw_only=True)
class Moment:
    id: int
    time: datetime
    actor: str
    verb: str
    arguments: Any = None
    outcome: str
    duration_ms: float
    target: Element | None = None
    failed: bool = False
    result: str = ""
    network: list[Host] = field(default_factory=list)
    frame: str = ""


@dataclass(frozen=True, kw_only=True)
class TimelineResult:
    moments: list[Moment] = field(default_factory=list)
    more: bool = False


@dataclass(frozen=True, kw_only=True)
class InputEvent:
    time: datetime
    kind: str
    key: str = ""
    masked: bool = False
    released: bool = False
    x: int = 0
    y: int = 0
    window: str = ""
    field: str = ""
    agent: bool = False


@dataclass(frozen=True, kw_only=True)
class MonitorResult:
    running: bool
    until: datetime | None = None
    ended: str = ""
    buffered: int
    max_buffer: int = 0
    dropped: int = 0
    events: list[InputEvent] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Face:
    name: str
    enrolled: datetime


@dataclass(frozen=True, kw_only=True)
class PresenceResult:
    summary: str = ""
    present: bool
    faces: list[Face] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class FaceAsk:
    action: str
    name: str = ""
    camera_index: int
    by: str
    expires: datetime


@dataclass(frozen=True, kw_only=True)
class FaceStatus:
    summary: str = ""
    enabled: bool
    required: bool
    installed: bool
    present_until: datetime | None = None
    faces: list[Face] = field(default_factory=list)
    asked: FaceAsk | None = None


@dataclass(frozen=True, kw_only=True)
class Cookie:
    name: str
    value: str
    domain: str
    path: str
    expires: float
    httpOnly: bool
    secure: bool
    sameSite: str
    partitionKey: str = ""
    _crHasCrossSiteAncestor: bool | None = None


@dataclass(frozen=True, kw_only=True)
class OriginStorage:
    origin: str
    localStorage: list[NameValue] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class StorageState:
    cookies: list[Cookie] = field(default_factory=list)
    origins: list[OriginStorage] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class SignInResult:
    summary: str
    state: StorageState | None = None


@dataclass(frozen=True, kw_only=True)
class NetworkResult:
    computer: str
    policy: NetworkPolicy
    hosts: list[Host] = field(default_factory=list)
    closed: int = 0
    others: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Approvals:
    summary: str = ""
    computers: list[SafetyStatus] = field(default_factory=list)
    halted: bool
    bypass: bool


@dataclass(frozen=True, kw_only=True)
class BuiltImage:
    template: str
    image: str = ""
    job: str = ""


@dataclass(frozen=True, kw_only=True)
class DiskUse:
    kind: str
    name: str
    bytes: int
    used_by: list[str] = field(default_factory=list)
    replaced: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class StorageResult:
    removed: list[DiskUse] = field(default_factory=list)
    kept: list[DiskUse] = field(default_factory=list)
    free_bytes: int = 0


@dataclass(frozen=True, kw_only=True)
class KeptResult:
    summary: str
    kept: list[Kept] = field(default_factory=list)
    computer: ComputerInfo | None = None


@dataclass(frozen=True, kw_only=True)
class Pool:
    name: str
    count: int
    ready: int
    problem: str = ""


@dataclass(frozen=True, kw_only=True)
class PoolResult:
    pools: list[Pool] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Entry:
    id: int
    time: datetime
    actor: str
    computer: str = ""
    verb: str
    arguments: Any = None
    outcome: str
    message: str = ""
    duration_ms: float
    target: Element | None = None
    effect: Effect | None = None
    network: list[Host] = field(default_factory=list)
    seen: Seen | None = None
    frame: str = ""
    failed: bool = False
    job: str = ""
    frame_file: str = ""


@dataclass(frozen=True, kw_only=True)
class JournalResult:
    entries: list[Entry] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Serving:
    address: str = ""
    url: str = ""
    port_url: str = ""
    tls: bool = False
    local_only: bool = False


@dataclass(frozen=True, kw_only=True)
class Credential:
    id: str
    kind: str
    name: str
    scope: str
    computers: list[str] = field(default_factory=list)
    target: str = ""
    by: str = ""
    created: datetime
    expires: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Credentials:
    summary: str = ""
    credentials: list[Credential] = field(default_factory=list)
    key: str = ""
    link: Link | None = None


@dataclass(frozen=True, kw_only=True)
class DaemonStatus:
    pid: int
    release: str
    build: str
    halted: bool
    settings: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Gesture:
    kind: str
    x: int
    y: int
    glide_ms: int = 0
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Event:
    kind: str
    time: datetime
    computer: str = ""
    screen: ScreenState | None = None
    gesture: Gesture | None = None
    entry: Entry | None = None
    text: str = ""
    halted: bool | None = None


@dataclass(frozen=True, kw_only=True)
class TrajectoryStep:
    version: int
    id: int
    time: datetime
    computer: str
    episode: str = ""
    actor: str
    verb: str
    arguments: Any = None
    outcome: str
    """
    ok, dry_run, started, or an error's code
    """
    failed: bool = False
    """
    The command ran, and ended with an error
    """
    duration_ms: float
    observation: str = ""
    """
    The text that the caller got
    """
    target: Element | None = None
    effect: Effect | None = None
    network: list[Host] = field(default_factory=list)
    screenshot: Image | None = None
    """
    The picture that the caller got
    """
    frame: Image | None = None
    """
    The screen after an input
    """


@dataclass(frozen=True, kw_only=True)
class BaseReply:
    target: Element | None = None
    effect: Effect | None = None
    earlier: Effect | None = None
    image: Image | None = None
    seen: Seen | None = None
    repairs: list[Repair] = field(default_factory=list)
    frame: str = ""
    notes: list[str] = field(default_factory=list)
    network: list[Host] = field(default_factory=list)
    scrubbed: list[str] = field(default_factory=list)
    password: bool = False
    dry_run: bool = False
    text: str
    """
    The reply as a model or a person reads it
    """


@dataclass(frozen=True, kw_only=True)
class Reply(BaseReply, Generic[Result_co]):
    """The answer to a call that was carried out."""

    result: Result_co
