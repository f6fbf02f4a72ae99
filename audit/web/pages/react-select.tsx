import { createRoot } from "react-dom/client";
import Select from "react-select";
import { cities, expose, panel } from "../page";

const options = (labels: string[]) => labels.map((label) => ({ label, value: label }));
const form = (
  <form style={{ width: 400, padding: 16, display: "grid", gap: 8 }} onSubmit={(event) => event.preventDefault()}>
    <label htmlFor="city">City</label>
    <Select inputId="city" name="city" options={options(cities)} isClearable />
    <label htmlFor="size">Size</label>
    <Select inputId="size" name="size" options={options(["Small", "Medium", "Large"])} isSearchable={false} />
    <label htmlFor="extras">Extras</label>
    <Select inputId="extras" name="extras" options={options(["Gift wrap", "Insurance", "Tracking"])} isMulti />
    <label htmlFor="count">Count</label>
    <input id="count" name="count" type="number" style={{ width: 38, boxSizing: "border-box" }} />
  </form>
);
createRoot(panel("React Select")).render(form);
expose(() => [...new FormData(document.forms[0])].map(([name, value]) => `${name}=${value}`).join("&"));
