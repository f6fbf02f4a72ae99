// The shapes of package action, as far as the console reads them.
import type { Generated, Refined, Wire } from "./wire";

export interface Session {
  id: string;
  name: string;
  role: "owner" | "token" | "link";
  scopes?: string[];
  computer?: string;
  mode?: LinkMode;
  expires?: string;
  release: string;
  /** The presence check is on. */
  presence?: boolean;
}

export type LinkMode = "view" | "control" | "work";

export type Link = Wire<Generated.Link>;
export type Kept = Wire<Generated.Kept>;
export type Snapshot = Wire<Generated.Snapshot>;
export type NetworkPolicy = Generated.NetworkPolicy;
export type Host = Wire<Generated.Host>;
export type Target = Generated.Element;
export type FileEntry = Refined<Generated.File, { kind: "directory" | "file" | "other" }>;
export type Entry = Refined<Generated.Entry, { arguments: Record<string, unknown> | null }>;

/** An entry, as a replay shows it. `frame` is set only if its picture is stored. */
export type Moment = Refined<Generated.Moment, Pick<Entry, "arguments">>;

export type Computer = Refined<
  Generated.ComputerInfo,
  { state: "starting" | "running" | "suspended" | "stopped" | "failed" | "unknown" | "destroyed" }
>;

export type ScreenState = Refined<
  Generated.ScreenState,
  { state: "free" | "agent" | "human"; desktop?: "real" | "virtual" }
>;

export interface Gesture {
  kind: "move" | "press" | "release" | "scroll" | "keys" | "type";
  x: number;
  y: number;
  text?: string;
}

export interface CubicleEvent {
  kind: "screen" | "gesture" | "say" | "computer" | "entry" | "skill" | "safety" | "presence" | "halt";
  time: string;
  computer?: string;
  screen?: ScreenState;
  gesture?: Gesture;
  entry?: Entry;
  halted?: boolean;
  text?: string;
}

/** Each verb's result. A module that calls another verb adds it here, or by `declare module`. */
export interface Results {
  computer: Refined<Generated.ComputerResult, { computers: Computer[] | null }>;
  console: Refined<Generated.ConsoleResult, { screen?: ScreenState }>;
  snapshot: Wire<Generated.SnapshotResult>;
  kept: Wire<Generated.KeptResult>;
  network: Wire<Generated.NetworkResult>;
  list_files: Refined<Generated.Folder, { entries: FileEntry[] | null }>;
  read_file: Generated.ReadFileResult;
  links: Wire<Generated.Credentials>;
  timeline: Refined<Generated.TimelineResult, { moments: Moment[] }>;
  clipboard: Generated.ClipboardResult;
}

export interface Reply<Result = unknown> extends Wire<Generated.BaseReply> {
  /** It is missing after a dry run. */
  result?: Result;
}

export type ReplyOf<Verb extends string> = Reply<Verb extends keyof Results ? Results[Verb] : unknown>;
