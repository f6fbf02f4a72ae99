import { AllCommunityModule, createGrid, type ICellRendererParams, ModuleRegistry } from "ag-grid-community";
import { expose, orders, panel } from "../page";

ModuleRegistry.registerModules([AllCommunityModule]);

function deleteButton({ api, data }: ICellRendererParams) {
  const button = document.createElement("button");
  button.textContent = "Delete";
  button.onclick = () => api.applyTransaction({ remove: [data] });
  return button;
}

const grid = createGrid(panel("AG Grid"), {
  rowData: orders(500),
  rowSelection: { mode: "multiRow" },
  defaultColDef: { editable: true, filter: true, floatingFilter: true },
  columnDefs: [
    { field: "order" },
    { field: "customer" },
    { field: "city" },
    { field: "quantity" },
    { headerName: "Actions", cellRenderer: deleteButton, editable: false, filter: false },
  ],
});
expose(() => {
  const shown: unknown[] = [];
  grid.forEachNodeAfterFilterAndSort((node) => shown.push(node.data));
  const kept = new Set<string | undefined>();
  grid.forEachNode((node) => kept.add(node.data?.order));
  const deleted = orders(500).filter((row) => !kept.has(row.order));
  return { shown, deleted: deleted.map((row) => row.order) };
});
