// A computer's journal, replayed, and kept up to date.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Moment } from "../api";
import type { PartProps } from "../computer/view";
import { useReload } from "../events";
import { collect, Failure, save } from "../transport";
import { Button, Empty, Failed, Loading } from "../ui";
import type { Pictures } from "./frame";
import { Player } from "./player";

const page = 200;
const cachedFrames = 40;

interface History {
  moments: Moment[];
  more: boolean;
}

// The newest page replaces all that was known from its start on, since a moment can fold into another.
function merge(known: History | undefined, fresh: Moment[], more: boolean, before = Infinity): History {
  const first = fresh[0]?.id ?? Infinity;
  const old = known?.moments ?? [];
  // What does not join on to the known moments replaces them, or there would be a gap.
  const older = old.some(({ id }) => id >= first) ? old.filter(({ id }) => id < first) : [];
  return {
    moments: [...older, ...fresh, ...old.filter(({ id }) => id >= before)],
    more: older.length > 0 ? Boolean(known?.more) : more,
  };
}

function pictures({ transport, computer }: PartProps): Pictures {
  const cache = new Map<string, string>();
  return async (id) => {
    let url = cache.get(id);
    if (!url) {
      const { image } = await transport.call("stored_frame", { computer, id });
      url = `data:${image?.mime};base64,${image?.data}`;
      cache.set(id, url);
      for (const oldest of [...cache.keys()].slice(0, -cachedFrames)) cache.delete(oldest);
    }
    return url;
  };
}

export default function Timeline(props: PartProps) {
  const { transport, computer } = props;
  const [history, setHistory] = useState<History>();
  const [failure, setFailure] = useState<Failure>();
  const picture = useMemo(() => pictures(props), [transport, computer]);
  const fetch = async (before?: number) => {
    const { result } = await transport.call("timeline", { computer, limit: page, before });
    setHistory((known) => merge(known, result?.moments ?? [], Boolean(result?.more), before));
    setFailure(undefined);
  };
  const refresh = () => fetch().catch((thrown) => setFailure(Failure.from(thrown)));

  useEffect(() => void refresh(), [transport, computer]);
  useReload(transport, { computer }, refresh, ({ entry }) => entry && entry.verb !== "timeline");
  // An action's frame is stored a little after its entry.
  useEffect(() => {
    const timer = setTimeout(refresh, 1500);
    return () => clearTimeout(timer);
  }, [history?.moments.at(-1)?.id, history?.moments.at(-1)?.outcome]);

  if (!history)
    return failure ? <Failed title="The timeline did not load" failure={failure} retry={refresh} /> : <Loading />;
  if (history.moments.length === 0) {
    return (
      <Empty icon="clock" title="Nothing has happened yet">
        <p>Each action on this computer will appear here, with its picture and its result.</p>
      </Empty>
    );
  }
  const exportTrace = async () =>
    save(await collect(transport, "trace", { computer }, "text/html"), `${computer}-trace.html`);
  return (
    <Player
      live
      moments={history.moments}
      picture={picture}
      tools={
        <Button kind="quiet" icon="download" onClick={exportTrace}>
          Export
        </Button>
      }
      earlier={
        history.more && (
          <Button kind="quiet" onClick={() => fetch(history.moments[0]?.id)}>
            Show earlier actions
          </Button>
        )
      }
    />
  );
}
