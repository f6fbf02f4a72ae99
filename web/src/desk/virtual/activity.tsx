// The commands and file writes of agents, as the journal takes them.
import { useState } from "preact/hooks";
import type { Entry } from "../../api";
import type { PartProps } from "../../computer/view";
import { useEvents } from "../../events";

export interface Deed {
  id: number;
  /** The command, or the start of what was written. */
  text: string;
  path?: string;
  /** Why it was not done. */
  problem?: string;
}

const kept = 30;

function deedOf({ id, verb, arguments: args, outcome }: Entry): Deed {
  const { command, argv, code, path, content, new_text, encoding } = args ?? {};
  const problem = outcome === "ok" ? undefined : outcome.replaceAll("_", " ");
  if (verb === "exec") return { id, problem, text: String(command ?? code ?? [argv].flat().join(" ")) };
  return { id, problem, path: String(path), text: encoding === "base64" ? "" : String(content ?? new_text ?? "") };
}

export function useActivity({ transport, computer }: PartProps, onDeed: (deed: Deed) => void): Deed[] {
  const [deeds, setDeeds] = useState<Deed[]>([]);
  useEvents(
    transport,
    { computer, screen_only: true, work: true },
    {
      onEvent: ({ entry }) => {
        if (!entry || entry.verb === "upload" || /^(owner$|cli$|link:)/.test(entry.actor)) return;
        const deed = deedOf(entry);
        setDeeds((before) => [...before.slice(1 - kept), deed]);
        onDeed(deed);
      },
    },
  );
  return deeds;
}

export function Activity({ deeds, onOpen }: { deeds: Deed[]; onOpen(path: string): void }) {
  return (
    <aside class="virtual-agent" aria-label="The agent's work">
      <h2>Agent</h2>
      {deeds.length === 0 && <p>Its commands and the files that it writes show here.</p>}
      <ol>
        {[...deeds].reverse().map(({ id, text, path, problem }) => (
          <li key={id}>
            {path && (
              <button type="button" class="clip" onClick={() => onOpen(path)}>
                {path}
              </button>
            )}
            <code data-command={!path}>{text}</code>
            {problem && <em>{problem}</em>}
          </li>
        ))}
      </ol>
    </aside>
  );
}
