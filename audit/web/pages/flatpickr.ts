import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import { add, expose, panel } from "../page";

const box = panel("flatpickr");
const field = (label: string) => add("input", "", add("label", `${label} `, add("p", "", box)));
const delivery = field("Delivery");
const holiday = field("Holiday");
flatpickr(delivery, { enableTime: true, time_24hr: true, defaultDate: "2027-03-10 09:00" });
flatpickr(holiday, { mode: "range", defaultDate: ["2027-07-05", "2027-07-09"] });
expose(() => ({ delivery: delivery.value, holiday: holiday.value }));
