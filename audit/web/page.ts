// What the pages share. Each one only mounts a library, and gives the judges that library's own state.

/** Adds an element to the page. */
export function add<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, text = "", parent: Element = document.body) {
  const element = document.createElement(tag);
  element.textContent = text;
  return parent.appendChild(element);
}

/** Adds a heading, and a box under it. */
export function panel(title: string, height = "420px"): HTMLElement {
  document.title = title;
  add("h2", title);
  const box = add("div");
  box.style.cssText = `height: ${height}; border: 1px solid #999`;
  return box;
}

/** Makes `state()` return what the application holds. */
export function expose(state: () => unknown): void {
  Object.assign(window, { state });
}

export const program = `def total(items):
    result = 0
    for item in items:
        result += item.price
    return result

LIMIT = 45
`;

const firstNames = ["Ada", "Boris", "Chen", "Dana", "Emil", "Farah", "Gus"];
export const cities = ["Lisbon", "Oslo", "Quito", "Riga", "Seoul", "Tunis", "Vienna", "Warsaw", "Zagreb"];

export function orders(count: number) {
  return Array.from({ length: count }, (_, n) => ({
    order: `Order ${1000 + n}`,
    customer: firstNames[n % firstNames.length] ?? "",
    city: cities[n % cities.length] ?? "",
    quantity: (n * 7) % 50,
  }));
}
