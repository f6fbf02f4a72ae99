import type { Failure } from "../transport";

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

/** Writes a failure's cause and next step as sentences. */
export function explain({ message, next }: Pick<Failure, "message" | "next">): string {
  return [message, next]
    .filter(Boolean)
    .map((part) => capital(part).replace(/[^.?!]$/, "$&."))
    .join(" ");
}

export function bytes(count: number): string {
  const power = Math.min(Math.floor(Math.log2(count || 1) / 10), 4);
  const size = count / 1024 ** power;
  return `${Number(size.toFixed(size < 10 ? 1 : 0))} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

/** As in "5 minutes ago" or "in 4 hours". */
export function relative(time: string): string {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const units = [
    ["day", 86400],
    ["hour", 3600],
    ["minute", 60],
  ] as const;
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size * 0.98) ?? [];
  return unit && size ? new Intl.RelativeTimeFormat("en").format(Math.round(seconds / size), unit) : "just now";
}

export const clock = (time: string): string => new Date(time).toLocaleTimeString(undefined, { hourCycle: "h23" });

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.max(1, Math.round(milliseconds))} ms`;
  return milliseconds < 90_000 ? `${(milliseconds / 1000).toFixed(1)} s` : `${Math.round(milliseconds / 60_000)} min`;
}
