// The shapes of the verb `skill`, and the addresses of its pages.
import { useReload } from "../events";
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

/** Reads with the verb, and again whenever a skill, a run or a lesson has changed. */
export function useLive(transport: Transport, args: Args): Loaded<SkillResult> {
  const loaded = useLoad(() => read(transport, args), [JSON.stringify(args)]);
  useReload(transport, {}, loaded.reload, ({ kind }) => kind === "skill");
  return loaded;
}
