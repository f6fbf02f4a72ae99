import type { ComponentType } from "preact";
import type { Session } from "../api";
import { Computers } from "../computers";
import type { Powers } from "../powers";
import { InboxCount } from "../skills/count";
import type { Transport } from "../transport";
import { onDemand } from "../ui";
import type { Route } from "./router";

export interface PageProps {
  transport: Transport;
  session: Session;
  can: Powers;
  route: Route;
}

export interface Page {
  /** The page is at /?page=ID. The first is also at /. */
  id: string;
  title: string;
  needs: keyof Powers;
  /** `onDemand(() => import("../name"))` keeps a page's code out of the screen view. */
  component: ComponentType<PageProps>;
  /** It follows the title in the top bar. */
  mark?: ComponentType<PageProps>;
}

/** The pages in the top bar. */
export const pages: Page[] = [
  { id: "computers", title: "Computers", needs: "list", component: Computers },
  { id: "snapshots", title: "Snapshots", needs: "list", component: onDemand(() => import("../snapshots")) },
  { id: "skills", title: "Skills", needs: "list", component: onDemand(() => import("../skills")) },
  { id: "lessons", title: "Lessons", needs: "list", component: onDemand(() => import("../lessons")) },
  { id: "runs", title: "Runs", needs: "list", component: onDemand(() => import("../skills/runs")) },
  {
    id: "inbox",
    title: "Inbox",
    needs: "list",
    component: onDemand(() => import("../skills/inbox")),
    mark: InboxCount,
  },
  { id: "presence", title: "Presence", needs: "presence", component: onDemand(() => import("../presence")) },
];
