// Replays moments. The console and an exported trace both show it.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Moment } from "../api";
import { Button, clock, Icon, plural, Segments } from "../ui";
import { aim, describe, failed } from "./describe";
import { Details } from "./details";
import { Frame, type Pictures } from "./frame";
import "./timeline.css";

const beatMilliseconds = 800;
const sides = [
  { value: "before", label: "Before" },
  { value: "after", label: "After" },
] as const;

interface Props {
  /** Oldest first, and at least one. */
  moments: Moment[];
  picture: Pictures;
  /** It keeps to the newest moment, until the person picks another. */
  live?: boolean;
  /** These go beside the list's title, and above its first row. */
  tools?: ComponentChildren;
  earlier?: ComponentChildren;
}

export function Player({ moments, picture, live, tools, earlier }: Props) {
  const [place, setPlace] = useState<{ id?: number; side: "before" | "after" }>({ side: "after" });
  const [playing, setPlaying] = useState(false);
  const last = moments.length - 1;
  const found = moments.findIndex(({ id }) => id === place.id);
  const index = found >= 0 ? found : live ? last : 0;
  const moment = moments[index] as Moment;
  const picturedUpTo = (end: number) => moments.findLast(({ frame }, i) => i <= end && frame);
  const before = picturedUpTo(index - 1)?.frame;
  const side = before ? place.side : "after";
  const pictured = picturedUpTo(side === "before" ? index - 1 : index);
  const failures = moments.flatMap((each, i) => (failed(each) ? [i] : []));
  const nextFailure = failures.find((i) => i > index) ?? failures[0];
  const previousFailure = failures.findLast((i) => i < index) ?? failures.at(-1);

  const show = (wanted: number, side: "before" | "after" = "after") => {
    const at = Math.max(0, Math.min(last, wanted));
    setPlace({ id: live && at === last && side === "after" ? undefined : moments[at]?.id, side });
  };
  const pick = (wanted: number) => {
    setPlaying(false);
    show(wanted);
  };
  const play = () => {
    if (!playing && index === last) show(0);
    setPlaying(!playing);
  };

  // An action with a target takes two beats: the aim, then what came of it.
  useEffect(() => {
    const next = moments[index + 1];
    if (next?.frame) picture(next.frame).catch(() => {});
    if (!playing) return;
    const timer = setTimeout(() => {
      if (side === "before") show(index);
      else if (next) show(index + 1, aim(next) ? "before" : "after");
      else setPlaying(false);
    }, beatMilliseconds);
    return () => clearTimeout(timer);
  }, [playing, moment.id, side]);

  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current]");
    row?.parentElement?.scrollIntoView({ block: "nearest" });
    if (list.current?.contains(document.activeElement)) row?.focus({ preventScroll: true });
  }, [moment.id]);

  const onKeyDown = (event: KeyboardEvent) => {
    const wanted = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: last }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    pick(wanted);
  };

  return (
    <div class="player">
      <div class="player-view">
        <div class="fitting">
          <Frame
            id={pictured?.frame}
            picture={picture}
            box={!before || pictured?.frame === before ? aim(moment) : undefined}
          />
          {side === "after" && pictured && pictured !== moment && (
            <p class="earlier-frame">
              This action stored no picture. This one is from {clock(pictured.time)}, before it.
            </p>
          )}
        </div>
        <div class="dock card">
          <Button kind="primary" icon={playing ? "pause" : "play"} label={playing ? "Pause" : "Play"} onClick={play} />
          <Button kind="quiet" icon="back" label="Previous action" onClick={() => pick(index - 1)} />
          <Button kind="quiet" icon="forward" label="Next action" onClick={() => pick(index + 1)} />
          <input
            class="scrub"
            type="range"
            aria-label="Position"
            min={0}
            max={last}
            value={index}
            style={{ "--done": `${last ? (100 * index) / last : 100}%` }}
            onInput={(event) => pick(event.currentTarget.valueAsNumber)}
          />
          <span class="faint count">
            {index + 1} of {moments.length}
          </span>
          <Segments label="Frame" value={side} choices={sides} onChange={(chosen) => show(index, chosen)} />
        </div>
      </div>
      <section class="player-list card" aria-label="Actions">
        <header class="row">
          <h2 class="grow">Actions</h2>
          {tools}
        </header>
        {failures.length > 0 && (
          <div class="row failures">
            <span class="grow">{plural(failures.length, "failure")}</span>
            <Button kind="quiet" icon="back" label="Previous failure" onClick={() => pick(previousFailure ?? index)} />
            <Button kind="quiet" icon="forward" label="Next failure" onClick={() => pick(nextFailure ?? index)} />
          </div>
        )}
        <ol ref={list} onKeyDown={onKeyDown}>
          {earlier && <li class="earlier">{earlier}</li>}
          {moments.map((each, i) => (
            <Row key={each.id} moment={each} current={i === index} onPick={() => pick(i)} />
          ))}
        </ol>
      </section>
    </div>
  );
}

function Row({ moment, current, onPick }: { moment: Moment; current: boolean; onPick(): void }) {
  const { icon, deed, subject } = describe(moment);
  const troubled = failed(moment) || moment.network?.some(({ outcome }) => outcome !== "allowed");
  return (
    <li>
      <button
        type="button"
        class="moment"
        aria-current={current || undefined}
        tabIndex={current ? 0 : -1}
        onClick={onPick}
      >
        <span class="moment-icon" data-tone={troubled ? "danger" : current ? "agent" : "plain"}>
          <Icon name={failed(moment) ? "alert" : icon} size={14} />
        </span>
        <span class="grow clip">
          <b>{deed}</b> <span class="soft">{subject.slice(0, 200)}</span>
        </span>
        <time class="faint" dateTime={moment.time} title={new Date(moment.time).toLocaleString()}>
          {clock(moment.time)}
        </time>
      </button>
      {current && <Details moment={moment} />}
    </li>
  );
}
