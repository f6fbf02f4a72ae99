// The list of computers.
import { useEffect, useState } from "preact/hooks";
import type { ScreenState } from "../api";
import { useEvents } from "../events";
import { Launch } from "../manage/launch";
import type { PageProps } from "../shell/pages";
import { Badge, Button, Empty, NotYet, useLoad } from "../ui";
import { Card } from "./card";
import "./computers.css";

export function Computers({ transport, can }: PageProps) {
  const list = useLoad(async () => (await transport.call("computer", { action: "list" })).result?.computers ?? [], []);
  const [screens, setScreens] = useState<Record<string, ScreenState>>({});
  const [lost, setLost] = useState(false);
  const [launching, setLaunching] = useState(false);
  useEvents(
    transport,
    { screen_only: true },
    {
      onOpen: () => {
        setLost(false);
        void list.reload();
      },
      onLost: ({ code }) => setLost(code === "offline"),
      onEvent: ({ kind, computer, screen }) => {
        if (kind === "computer") void list.reload();
        if (screen && computer) setScreens((known) => ({ ...known, [computer]: screen }));
      },
    },
  );
  // No event tells of a start's progress.
  useEffect(() => {
    const timer = list.value?.some(({ state }) => state === "starting") ? setTimeout(list.reload, 1500) : 0;
    return () => clearTimeout(timer);
  }, [list.value]);

  const launch = can.manage && (
    <Button kind="primary" icon="plus" onClick={() => setLaunching(true)}>
      New computer
    </Button>
  );
  return (
    <>
      <div class="page-head">
        <div class="row">
          <h1>Computers</h1>
          {lost && <Badge tone="danger">Reconnecting</Badge>}
        </div>
        {list.value?.length !== 0 && launch}
      </div>
      {list.value?.length ? (
        <ul class="computers">
          {list.value.map((about) => (
            <Card
              key={about.name}
              {...{ transport, can, about }}
              computer={about.name}
              screen={screens[about.name]}
              onChange={list.reload}
            />
          ))}
        </ul>
      ) : list.value ? (
        <Empty icon="screen" tone="agent" title="No computers yet">
          <p>An agent gets one as soon as it uses a tool, and it will appear here.</p>
          {launch}
        </Empty>
      ) : (
        <NotYet what="The list" loaded={list} />
      )}
      {launching && <Launch transport={transport} onClose={() => setLaunching(false)} />}
    </>
  );
}
