// A light desktop that the page draws itself. All that is done in it is done to the real computer.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Computer } from "../../api";
import type { PartProps } from "../../computer/view";
import { Button, Icon, type IconName, onDemand } from "../../ui";
import type { DeskScene } from "../scene";
import { Activity, useActivity } from "./activity";
import { Editor, hasDraft, type Wanted } from "./editor";
import "./virtual.css";

const Files = onDemand(() => import("../../files"));
const Terminal = onDemand(() => import("../../terminal"));

const apps = { Files: "folder", Editor: "file", Terminal: "terminal" } satisfies Record<string, IconName>;
type App = keyof typeof apps;

function Clock() {
  const [now, setNow] = useState(new Date());
  useEffect(() => {
    const timer = setTimeout(() => setNow(new Date()), 60_000 - (Date.now() % 60_000));
    return () => clearTimeout(timer);
  }, [now]);
  return <time>{now.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" })}</time>;
}

export function VirtualDesktop(
  props: PartProps & { about?: Computer; scene: DeskScene; shown: boolean; online: boolean },
) {
  const { transport, computer, can, scene, shown } = props;
  const part = { transport, computer, can };
  const [front, setFront] = useState<App | undefined>(hasDraft(computer) ? "Editor" : "Files");
  // An app lives on behind the others, so a shell keeps running and an edit is kept.
  const started = useRef(new Set<App>()).current;
  if (front) started.add(front);
  const [wanted, setWanted] = useState<Wanted>();
  const [saves, setSaves] = useState(0);
  const edit = (path: string) => {
    setWanted({ path });
    setFront("Editor");
  };
  const deeds = useActivity(part, ({ text }) => shown && scene.type(text));
  const changes = saves + (deeds.at(-1)?.id ?? 0);

  const held = useRef(new Set<string>()).current;
  const key = (code: string, down: boolean) => {
    held[down ? "add" : "delete"](code);
    scene.keyboard.press(code, down ? "person" : undefined);
  };
  const point = ({ x, y, buttons, currentTarget }: PointerEvent) => {
    const box = (currentTarget as HTMLElement).getBoundingClientRect();
    scene.mouse.follow((x - box.x) / box.width, (y - box.y) / box.height, 0, buttons ? "person" : undefined);
  };
  return (
    <section
      class="virtual"
      aria-label="Virtual desktop"
      hidden={!shown}
      onKeyDownCapture={({ code }) => key(code, true)}
      onKeyUpCapture={({ code }) => key(code, false)}
      onFocusOut={() => [...held].map((code) => key(code, false))}
      onPointerMove={point}
      onPointerDown={point}
      onPointerUp={point}
    >
      <header class="virtual-bar row">
        <strong class="grow clip">{computer}</strong>
        <span>{props.online ? "Online" : "Offline"}</span>
        <Clock />
      </header>
      <div class="virtual-room">
        {[...started].map((app) => (
          <section key={app} class="virtual-window" aria-label={app} hidden={app !== front}>
            <header class="row">
              <h2 class="grow">{app}</h2>
              <Button kind="quiet" icon="close" label={`Put ${app} away`} onClick={() => setFront(undefined)} />
            </header>
            {app === "Files" && <Files {...part} about={props.about} onOpen={edit} />}
            {app === "Editor" && <Editor {...part} {...{ wanted, changes }} onSaved={() => setSaves(saves + 1)} />}
            {app === "Terminal" && <Terminal {...part} />}
          </section>
        ))}
        <Activity deeds={deeds} onOpen={edit} />
      </div>
      <nav class="virtual-dock" aria-label="Apps">
        {(Object.keys(apps) as App[]).map((app) => (
          <button
            key={app}
            type="button"
            title={app}
            aria-label={`Open ${app}`}
            aria-current={app === front}
            data-app={app}
            onClick={() => setFront(app)}
          >
            <Icon name={apps[app]} size={20} />
          </button>
        ))}
      </nav>
    </section>
  );
}
