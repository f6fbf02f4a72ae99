import Sortable from "sortablejs";
import { add, expose, panel } from "../page";

const board = panel("SortableJS", "auto");
const columns = {
  Waiting: ["Paint fence", "Wash van", "Order tiles", "Call plumber"],
  Started: ["Fix gate"],
  Finished: ["Sweep yard"],
  Archive: ["Old invoices"],
};
const lists = Object.entries(columns).map(([name, cards]) => {
  const column = add("section", "", board);
  // The archive is far below the others, so a drag to it has to scroll.
  column.style.cssText = name === "Archive" ? "margin-top: 1800px" : "display: inline-block; vertical-align: top";
  add("h3", name, column);
  const list = add("ul", "", column);
  list.ariaLabel = name;
  list.style.cssText = "width: 200px; min-height: 60px; margin: 8px; padding: 4px; background: #eee; list-style: none";
  for (const card of cards) {
    const item = add("li", card, list);
    item.dataset.id = card;
    item.style.cssText = "margin: 4px; padding: 10px; background: #def; cursor: grab";
  }
  return [name, Sortable.create(list, { group: "cards", animation: 150 })] as const;
});
expose(() => Object.fromEntries(lists.map(([name, list]) => [name, list.toArray()])));
