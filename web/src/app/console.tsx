// One computer, in the room that a conversation has for it.
import { useEffect, useMemo, useState } from "preact/hooks";
import { HandoffBanner, Holder } from "../computer/control";
import { Curtain } from "../computer/curtain";
import { FlatScreen } from "../computer/flat";
import { Panel, type PanelName } from "../computer/panel";
import { ExtraKeys, RecordingSigns, Tools } from "../computer/tools";
import Desk from "../desk";
import { HaltBanner, useHalt } from "../manage/halt";
import { powersOf } from "../powers";
import { Screen, useScreen } from "../screen";
import { Button, type Choice, Logo, Segments, useLoad } from "../ui";
import type { Connection } from "./connect";
import type { Host } from "./host";

const views: Choice<string>[] = [
  { value: "screen", label: "Screen", icon: "screen" },
  { value: "desk", label: "Desk", icon: "desk" },
];

export function Console({ host, connection }: { host: Host; connection: Connection }) {
  const { transport, computer, mode, direct } = connection;
  const can = powersOf({ role: "link", mode });
  const screen = useMemo(() => new Screen({ transport, computer, input: can.control }), []);
  useEffect(() => () => screen.close(), []);
  useScreen(screen);
  const status = useLoad(async () => {
    if (can.control) return (await transport.call("computer", { action: "status", computer })).result?.computers?.[0];
  }, []);
  useEffect(() => screen.on("computer", status.reload), []);
  const halt = useHalt(transport, can, computer);
  const [view, setView] = useState(document.body.dataset.view || "screen");
  const [panel, setPanel] = useState<PanelName>();

  const part = { transport, computer, can };
  const shown = { ...part, screen, about: status.value };
  const whole = host.context.displayMode === "fullscreen";
  const panelButton = (name: "terminal" | "files", label: string) => (
    <Button
      kind="quiet"
      icon={name === "files" ? "folder" : name}
      label={label}
      aria-pressed={panel === name}
      onClick={() => setPanel(panel === name ? undefined : name)}
    />
  );
  return (
    <>
      <header class="bar computer-bar" data-way={direct ? "direct" : "tools"}>
        <div class="row">
          <Logo />
          <h1 class="clip">{computer}</h1>
        </div>
        <Segments label="View" value={view} choices={views} onChange={setView} />
        <div class="row">
          {host.capabilities.openLinks && (
            <Button
              kind="quiet"
              icon="link"
              label="Open in a browser"
              onClick={() => host.request("ui/open-link", { url: `${connection.url}&view=${view}` })}
            />
          )}
          {host.context.availableDisplayModes?.includes("fullscreen") && (
            <Button
              kind="quiet"
              icon={whole ? "close" : "expand"}
              label={whole ? "Back to the conversation" : "Fill the window"}
              onClick={() => host.request("ui/request-display-mode", { mode: whole ? "inline" : "fullscreen" })}
            />
          )}
        </div>
      </header>
      <main class="fill computer-page">
        <HaltBanner halt={halt} />
        <HandoffBanner screen={screen} />
        <div class="workspace">
          <div class="workspace-top">
            <div class="fill stage">
              {view === "desk" ? <Desk {...shown} /> : <FlatScreen screen={screen} computer={computer} />}
              {view !== "desk" && <Curtain {...shown} />}
              <RecordingSigns screen={screen} />
            </div>
            <Panel {...shown} open={panel} onClose={() => setPanel(undefined)} />
          </div>
          <ExtraKeys screen={screen} />
          <div class="dock card">
            <Holder screen={screen} />
            <div class="dock-tools">
              <Tools {...part} screen={screen} />
              {can.work && panelButton("terminal", "Terminal")}
              {can.read && panelButton("files", "Files")}
            </div>
          </div>
        </div>
      </main>
    </>
  );
}
