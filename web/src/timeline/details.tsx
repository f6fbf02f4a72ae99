import type { Host, Moment } from "../api";
import { asText, Badge, capital, duration } from "../ui";
import { failed } from "./describe";

export function HostLine({ host }: { host: Host }) {
  return (
    <span class="row grow">
      <Badge tone={host.outcome === "allowed" ? "agent" : "danger"}>{capital(host.outcome)}</Badge>
      <code class="clip" title={host.reason}>
        {host.address}
      </code>
    </span>
  );
}

/** All that the journal says of one action. */
export function Details({ moment }: { moment: Moment }) {
  const { target, network, result, outcome } = moment;
  const args = Object.entries(moment.arguments ?? {}).filter(([name]) => name !== "computer");
  return (
    <dl class="details">
      <dt>Outcome</dt>
      <dd class="row">
        <Badge tone={failed(moment) ? "danger" : outcome === "ok" ? "agent" : "plain"}>
          {{ ok: failed(moment) ? "Failed" : "Done", started: "Under way" }[outcome] ??
            capital(outcome.replaceAll("_", " "))}
        </Badge>
        <span class="faint clip">
          {outcome !== "started" && `${duration(moment.duration_ms)} · `}
          {moment.actor}
        </span>
      </dd>
      {target && (
        <>
          <dt>Target</dt>
          <dd>
            {target.role} {target.name && <q>{target.name}</q>}
          </dd>
        </>
      )}
      {args.length > 0 && (
        <>
          <dt>Asked</dt>
          <dd>
            <pre>{args.map(([name, value]) => `${name}: ${asText(value)}`).join("\n")}</pre>
          </dd>
        </>
      )}
      {result && (
        <>
          <dt>Result</dt>
          <dd>
            <pre>{result}</pre>
          </dd>
        </>
      )}
      {network && (
        <>
          <dt>Network</dt>
          <dd>
            {network.map((host) => (
              <div key={host.outcome + host.address} class="decision">
                <HostLine host={host} />
                {host.reason && <span class="faint">{capital(host.reason)}</span>}
              </div>
            ))}
          </dd>
        </>
      )}
    </dl>
  );
}
