// The verb face.
import { useEffect } from "preact/hooks";
import { useReload } from "../events";
import type { Transport } from "../transport";
import { type Loaded, useLoad } from "../ui";
import type { Generated, Refined } from "../wire";

export type Ask = Refined<Generated.FaceAsk, { action: "check" | "enrol" | "delete" }>;
export type Status = Refined<Generated.FaceStatus, { asked?: Ask }>;

declare module "../api" {
  interface Results {
    face: Status;
  }
}

/** How the check stands, kept up to date. */
export function useStatus(transport: Transport): Loaded<Status | undefined> {
  const loaded = useLoad(async () => (await transport.call("face", { action: "status" })).result, []);
  const { value, reload } = loaded;
  useReload(transport, { screen_only: true }, reload, ({ kind }) => kind === "presence");
  // No event says that a match has lapsed, or that the library has been installed.
  const passing = value && (Boolean(value.present_until) || !value.installed);
  useEffect(() => {
    const timer = passing ? setInterval(reload, 2000) : 0;
    return () => clearInterval(timer);
  }, [passing]);
  return loaded;
}
