// The verb lesson, as the console reads it.
import { useReload } from "../events";
import type { Args, Transport } from "../transport";
import { type Loaded, useLoad } from "../ui";
import type { Generated, Refined, Wire } from "../wire";

export type Step = Wire<Generated.DigestStep>;
export type Digest = Refined<Generated.Digest, { steps: Step[] | null }>;

export type Lesson = Refined<
  Generated.Lesson,
  { status: "recording" | "paused" | "processing" | "ready" | "failed" | "discarded" }
>;

type LessonResult = Refined<Generated.LessonResult, { lesson?: Lesson; lessons?: Lesson[]; digest?: Digest }>;

declare module "../api" {
  interface Results {
    lesson: LessonResult;
  }
}

export const underWay = ({ status }: Lesson): boolean => status === "recording" || status === "paused";

export const lessonPage = (id: string): string => `/?page=lessons&lesson=${encodeURIComponent(id)}`;

/** Makes a call of the verb, and again whenever a lesson changes. */
export function useLessons(transport: Transport, args: Args): Loaded<LessonResult> {
  const loaded = useLoad(async () => {
    const { result } = await transport.call("lesson", args);
    return result ?? {};
  }, [JSON.stringify(args)]);
  useReload(transport, {}, loaded.reload, ({ kind }) => kind === "skill" || kind === "computer");
  return loaded;
}
