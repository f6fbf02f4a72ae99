// A text area knows only one kind of line end, and a file may have several.

/** A file's content as a text area holds it. */
export const shown = (content = ""): string => content.replace(/\r\n?/g, "\n");

/** Gives each line of an edited text the end that it had in the file. A new line gets that of the line before it. */
export function withLineEnds(edited: string, original = ""): string {
  const ends = new Map<string, string[]>();
  const parts = original.split(/(\r\n|\n|\r)/);
  for (let i = parts.length - 3; i >= 0; i -= 2) {
    const [line = "", end = ""] = parts.slice(i, i + 2);
    const stack = ends.get(line) ?? [];
    stack.push(end);
    ends.set(line, stack);
  }
  let end = parts[1] ?? "\n";
  return edited
    .split("\n")
    .map((line, i, lines) => {
      if (i === lines.length - 1) return line;
      end = ends.get(line)?.pop() ?? end;
      return line + end;
    })
    .join("");
}
