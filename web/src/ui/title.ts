// The tab's title: the page's name, after whatever needs the person.
import { useEffect } from "preact/hooks";

let page = "";
const alerts: string[] = [];

function show(): void {
  document.title = [...new Set(alerts), page, "Cubicle"].filter(Boolean).join(" · ");
}

export function useTitle(name: string): void {
  useEffect(() => {
    page = name;
    show();
  }, [name]);
}

export function useTitleAlert(text: string, raised: boolean): void {
  useEffect(() => {
    if (!raised) return;
    alerts.push(text);
    show();
    return () => {
      alerts.splice(alerts.indexOf(text), 1);
      show();
    };
  }, [text, raised]);
}
