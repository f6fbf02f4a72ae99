import { Calendar } from "fullcalendar";
import { add, expose, panel } from "../page";

const title = add("input", "", add("label", "Event title "));
const box = panel("FullCalendar", "500px");
const calendar = new Calendar(box, {
  initialDate: "2027-03-10",
  now: "2027-03-10",
  height: 500,
  editable: true,
  headerToolbar: { left: "prev,next today", center: "title", right: "dayGridMonth,timeGridWeek,listMonth" },
  events: [
    { title: "Stocktake", start: "2027-03-03" },
    { title: "Dentist", start: "2027-03-17" },
    { title: "Payroll", start: "2027-04-14" },
  ],
  dateClick: ({ date, allDay }) => title.value && calendar.addEvent({ title: title.value, start: date, allDay }),
});
calendar.render();
expose(() => ({
  view: calendar.view.title,
  events: Object.fromEntries(calendar.getEvents().map((event) => [event.title, event.startStr])),
}));
