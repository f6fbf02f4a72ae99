// One computer's page.
import { useEffect, useMemo, useState } from "preact/hooks";
import { Gates } from "../gates";
import { facts } from "../manage/facts";
import { HaltBanner, HaltButton, useHalt } from "../manage/halt";
import { HandoffsElsewhere } from "../manage/handoffs";
import { ComputerMenu } from "../manage/menu";
import { AskedElsewhere } from "../presence/asked";
import { Screen, useScreen } from "../screen";
import { Account } from "../shell/account";
import type { PageProps } from "../shell/pages";
import { Go, go } from "../shell/router";
import { Button, type Choice, Logo, onDemand, plural, Segments, useLoad, useTitle, useTitleAlert } from "../ui";
import { HandoffBanner, Holder } from "./control";
import { Curtain } from "./curtain";
import { FlatScreen } from "./flat";
import { Panel, type PanelName } from "./panel";
import { ExtraKeys, RecordingSigns, Tools } from "./tools";
import "./computer.css";

const Desk = onDemand(() => import("../desk"));
const Timeline = onDemand(() => import("../timeline"));

const allViews: Choice<string>[] = [
  { value: "screen", label: "Screen", icon: "screen" },
  { value: "desk", label: "Desk", icon: "desk" },
  { value: "timeline", label: "Timeline", icon: "clock" },
];

export function ComputerPage({ transport, can, session, route, computer }: PageProps & { computer: string }) {
  const screen = useMemo(() => new Screen({ transport, computer, input: can.control }), []);
  useEffect(() => () => screen.close(), []);
  useScreen(screen);
  const status = useLoad(async () => {
    if (!can.list && !can.control) return undefined;
    return (await transport.call("computer", { action: "status", computer })).result?.computers?.[0];
  }, []);
  const about = status.failure?.code === "not_found" ? undefined : status.value;
  const halt = useHalt(transport, can, computer);
  useEffect(() => screen.on("computer", status.reload), []);

  const [panel, setPanel] = useState<PanelName>();
  const headless = about?.state === "running" && !about.screen;
  useEffect(() => {
    if (headless && can.work) setPanel((open) => open ?? "terminal");
  }, [headless]);
  useTitle(computer);
  useTitleAlert("The AI needs you", Boolean(screen.state?.handoff));

  const views = allViews.filter(({ value }) => value !== "timeline" || can.list);
  const view = views.find(({ value }) => value === route.query.get("view"))?.value ?? "screen";
  const choose = (chosen: string) =>
    go(`/c/${computer}${chosen === "screen" ? "" : `?view=${chosen}`}`, { replace: true });
  const part = { transport, computer, can };
  const panelButton = (name: PanelName, label: string) => (
    <Button
      kind="quiet"
      class="brief"
      icon={name === "files" ? "folder" : name === "lesson" ? "book" : name}
      label={label}
      aria-pressed={panel === name}
      onClick={() => setPanel(panel === name ? undefined : name)}
    >
      <span>{label}</span>
    </Button>
  );
  const others = (screen.state?.watchers ?? 0) - 1;
  return (
    <>
      <header class="bar computer-bar">
        <div class="row">
          {can.list ? (
            <Go class="brand" href="/" aria-label="All computers">
              <Logo />
              <span class="crumb wide-only">Computers</span>
            </Go>
          ) : (
            <Logo />
          )}
          <h1 class="clip">{computer}</h1>
          <span class="faint clip wide-only">
            {[about && facts(about), others > 0 && `${plural(others, "other")} watching`].filter(Boolean).join(" · ")}
          </span>
        </div>
        <Segments label="View" value={view} choices={views} onChange={choose} />
        <div class="row">
          <HaltButton halt={halt} />
          {about && (
            <ComputerMenu {...part} about={about} shareButton onChange={status.reload} onDestroyed={() => go("/")} />
          )}
          <Account session={session} />
        </div>
      </header>
      <main class="fill computer-page">
        <HaltBanner halt={halt} />
        {can.operate && <Gates transport={transport} only={computer} />}
        {can.presence && <AskedElsewhere transport={transport} />}
        {can.list && <HandoffsElsewhere transport={transport} shown={computer} />}
        <HandoffBanner screen={screen} />
        {view === "timeline" && <Timeline {...part} />}
        <div class="workspace" hidden={view === "timeline"}>
          <div class="workspace-top">
            <div class="fill stage">
              {view === "screen" && <FlatScreen screen={screen} computer={computer} />}
              {view === "desk" && <Desk {...part} screen={screen} about={about} />}
              {view === "screen" && <Curtain {...part} screen={screen} about={about} />}
              <RecordingSigns screen={screen} />
            </div>
            <Panel {...part} screen={screen} about={about} open={panel} onClose={() => setPanel(undefined)} />
          </div>
          <ExtraKeys screen={screen} />
          <div class="dock card">
            {headless ? <span class="holder" /> : <Holder screen={screen} />}
            <div class="dock-tools">
              {!headless && <Tools {...part} screen={screen} />}
              {can.read && <span class="divider wide-only" />}
              {can.work && panelButton("terminal", "Terminal")}
              {can.read && panelButton("files", "Files")}
              {can.manage && !headless && panelButton("lesson", "Teach")}
            </div>
          </div>
        </div>
      </main>
    </>
  );
}
