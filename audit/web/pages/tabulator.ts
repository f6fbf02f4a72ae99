import { TabulatorFull } from "tabulator-tables";
import "tabulator-tables/dist/css/tabulator.css";
import { expose, orders, panel } from "../page";

const table = new TabulatorFull(panel("Tabulator"), {
  data: orders(500),
  height: 420,
  layout: "fitColumns",
  pagination: true,
  paginationSize: 25,
  columns: ["order", "customer", "city", "quantity"].map((field) => ({
    title: field,
    field,
    editor: "input",
    headerFilter: "input",
  })),
});
expose(() => ({ shown: table.getData("active") }));
