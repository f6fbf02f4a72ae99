import { useEffect, useRef, useState } from "preact/hooks";
import type { PartProps } from "../../computer/view";
import { Failure, fromBase64 } from "../../transport";
import { Button, Confirm, report, toast } from "../../ui";
import { shown, withLineEnds } from "./lineends";

/** Each request to open a file is a new object. */
export interface Wanted {
  path: string;
}

interface Props extends PartProps {
  wanted?: Wanted;
  /** It changes whenever a file may have. */
  changes: number;
  onSaved(): void;
}

/** A file as it was read or saved. One that does not exist has no content. */
interface Original {
  path: string;
  content?: string;
}

const maxBytes = 512 << 10;

/** Each computer's unsaved text, which outlasts a change of view or of page. */
const drafts = new Map<string, { file: Original; path: string; text: string }>();
addEventListener("beforeunload", (event) => drafts.size > 0 && event.preventDefault());

export const hasDraft = (computer: string): boolean => drafts.has(computer);

export function Editor({ transport, computer, wanted, changes, onSaved }: Props) {
  const draft = drafts.get(computer);
  const [file, setFile] = useState<Original>(draft?.file ?? { path: "" });
  const [path, setPath] = useState(draft?.path ?? "");
  const [text, setText] = useState(draft?.text ?? "");
  const [question, setQuestion] = useState<{ title: string; verb: string; detail: string; act(): Promise<void> }>();
  const dirty = text !== shown(file.content);
  if (dirty) drafts.set(computer, { file, path, text });
  else drafts.delete(computer);
  const untouched = useRef(file);
  untouched.current = dirty ? { path: "" } : file;

  const read = async (name: string): Promise<Original> => {
    const args = { computer, path: name, encoding: "base64", limit: maxBytes };
    const reply = await transport.call("read_file", args).catch((thrown) => {
      if (Failure.from(thrown).code !== "not_found") throw thrown;
    });
    if (!reply?.result) return { path: name };
    const { result } = reply;
    if (result.next) throw new Failure("limit_exceeded", "this file is too large for the editor", "download it");
    try {
      const bytes = fromBase64(result.content);
      return { path: result.path, content: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes) };
    } catch {
      throw new Failure("unsupported", `${result.path} is not UTF-8 text`, "download it");
    }
  };
  const take = (original: Original) => {
    setFile(original);
    setPath(original.path);
    setText(shown(original.content));
  };
  const open = (name: string) => {
    const act = async () => take(await read(name));
    if (dirty) setQuestion({ title: "Drop your changes?", verb: "Drop them", detail: "They are not saved.", act });
    else act().catch(report);
  };
  useEffect(() => void (wanted && open(wanted.path)), [wanted]);
  useEffect(() => {
    if (!file.path || path !== file.path) return;
    let latest = true;
    // Saving tells of a file that can no longer be read.
    read(file.path).then((now) => latest && untouched.current.path === file.path && take(now), Boolean);
    return () => {
      latest = false;
    };
  }, [changes]);

  const save = async () => {
    const name = path.trim();
    if (!name) throw new Failure("invalid_argument", "the file has no name", "give one above the text");
    const act = async () => {
      const content = withLineEnds(text, file.content);
      const reply = await transport.call("write_file", { computer, path: name, content });
      toast(reply.text);
      if (reply.dry_run) return;
      setFile({ path: name, content });
      onSaved();
    };
    const { content } = await read(name);
    if (content === undefined || content === file.content) return act();
    setQuestion({
      title: "Replace the file?",
      verb: "Replace",
      detail: `${name} holds text that you have not seen.`,
      act,
    });
  };
  const shortcut = (event: KeyboardEvent) => {
    if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save().catch(report);
  };
  return (
    <div class="virtual-editor fill">
      <div class="row">
        <input
          class="input grow"
          aria-label="File"
          placeholder="Name a file, and press Enter to open it"
          value={path}
          onInput={({ currentTarget }) => setPath(currentTarget.value)}
          onKeyDown={(event) => (event.key === "Enter" && path.trim() ? open(path.trim()) : shortcut(event))}
        />
        <Button kind={dirty ? "primary" : "plain"} onClick={save}>
          Save
        </Button>
      </div>
      <textarea
        aria-label="Text"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={shortcut}
      />
      {question && (
        <Confirm {...question} onConfirm={question.act} onClose={() => setQuestion(undefined)}>
          {question.detail}
        </Confirm>
      )}
    </div>
  );
}
