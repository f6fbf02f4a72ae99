// The cases, in an order in which each leaves what the next needs. They share one computer and the owner's page.
import { access } from "./access";
import { agreement } from "./agreement";
import { fleet } from "./fleet";
import { handoff } from "./handoff";
import { input } from "./input";
import { panels } from "./panels";
import { agent, finish, live, ownerLink, visit } from "./rig";
import { timeline } from "./timeline";
import { watching } from "./watching";

await agent.call("write_file", { path: "note.txt", content: "" });
await agent.call("open", { target: "note.txt" });
await agent.call("window", { action: "maximize" });
const page = await visit(await ownerLink("default"), { permissions: ["clipboard-read", "clipboard-write"] });
await live(page);

for (const cases of [input, watching, panels, agreement, access, handoff, timeline, fleet]) await cases(page);
await finish();
