// The shapes of the verb `skill`, and the addresses of its pages.
import { useEffect } from "preact/hooks";
import { follow } from "../events";
import type { Args, Transport } from "../transport";
import { type Loaded, useLoad } from "../ui";
import type { Generated, Refined, Wire } from "../wire";

export type Step = Record<string, unknown>;
export type Param = Generated.Param;
export type Procedure = Generated.Procedure;
export type Spec = Generated.Spec;
export type Row = Generated.RunRow;
export type Waiting = Generated.Waiting;
export type InboxItem = Wire<Generated.InboxItem>;
export type Skill = Refined<Generated.Skill, { kind: "tool" | "way" }>;

/** The console asks for no single part, so these two always come. */
export type Content = Refined<Generated.SkillContent, { skill_md: string; spec: Spec }>;

export type Version = Refined<Generated.SkillVersion, { state: "draft" | "proposed" | "current" | "old" | "rejected" }>;

export type Run = Refined<
  Generated.SkillRun,
  {
    kind: "run" | "rehearsal" | "launch" | "batch";
    status: "queued" | "running" | "needs_input" | "needs_help" | "succeeded" | "failed" | "cancelled";
  }
>;

type SkillResult = Refined<
  Generated.SkillResult,
  {
    skills?: Skill[];
    skill?: Skill;
    versions?: Version[];
    version?: Version;
    content?: Content;
    runs?: Run[];
    run?: Run;
  }
>;

declare module "../api" {
  interface Results {
    skill: SkillResult;
  }
}

export const skillHref = (name: string, version?: number): string =>
  `/?page=skills&skill=${name}${version ? `&version=${version}` : ""}`;

export const runHref = (id: string): string => `/?page=runs&run=${id}`;

export const read = async (transport: Transport, args: Args): Promise<SkillResult> =>
  (await transport.call("skill", args)).result ?? {};

const settleMilliseconds = 150;
const listeners = new Set<() => void>();
let unfollow: (() => void) | undefined;

/** Reads with the verb, and again whenever a skill, a run or a lesson has changed. All readers share one stream. */
export function useLive(transport: Transport, args: Args): Loaded<SkillResult> {
  const loaded = useLoad(() => read(transport, args), [JSON.stringify(args)]);
  useEffect(() => {
    // A run changes at every step, so a read waits for the one before it.
    let [reading, stale] = [false, false];
    const changed = async () => {
      stale = true;
      if (reading) return;
      for (reading = true; stale && listeners.has(changed); ) {
        stale = false;
        await loaded.reload();
        await new Promise((resolve) => setTimeout(resolve, settleMilliseconds));
      }
      reading = false;
    };
    const tell = () => {
      for (const listener of listeners) listener();
    };
    listeners.add(changed);
    unfollow ??= follow(transport, {}, { onOpen: tell, onEvent: ({ kind }) => kind === "skill" && tell() });
    return () => {
      listeners.delete(changed);
      if (listeners.size > 0) return;
      unfollow?.();
      unfollow = undefined;
    };
  }, [loaded.reload]);
  return loaded;
}
