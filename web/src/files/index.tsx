// A computer's files. It fills its parent.
import { useRef, useState } from "preact/hooks";
import type { Computer, FileEntry } from "../api";
import type { PartProps } from "../computer/view";
import { useReload } from "../events";
import { Failure } from "../transport";
import { Button, bytes, Confirm, Empty, Failed, Icon, Loading, plural, relative, report, useLoad } from "../ui";
import { useUpload } from "./upload";
import "./files.css";

/** A folder is listed again after these verbs. */
const mayWrite = new Set("exec attach write_file edit_file upload click key element browser wait".split(" "));

/** Thousands of rows would hold the page up each time that the folder is listed. */
const pageRows = 300;

interface Props extends PartProps {
  /** What a click on a file does. Default: it is downloaded. */
  onOpen?(path: string): void;
  about?: Computer;
}

/** A listing would start a computer that is not running, so it waits to be asked. */
export default function Files(props: Props) {
  const { about, computer, transport } = props;
  if (!about || about.state === "running") return <Folder {...props} />;
  if (about.state === "starting") return <Loading>Starting</Loading>;
  return (
    <Empty icon="power" title={`${computer} is not running`}>
      <Button icon="play" onClick={() => transport.call("list_files", { computer, path: "/workspace" })}>
        Start it and show its files
      </Button>
    </Empty>
  );
}

function Folder({ transport, computer, can, onOpen }: Props) {
  const [path, setPath] = useState("/workspace");
  const list = useLoad(async () => (await transport.call("list_files", { computer, path })).result, [computer, path]);
  const interest = { computer, screen_only: !can.list, work: !can.list };
  useReload(
    transport,
    interest,
    list.reload,
    ({ entry }) => entry && mayWrite.has(entry.verb) && entry.outcome === "ok",
  );
  const { sending, upload: send } = useUpload({ transport, computer });
  const [clash, setClash] = useState<{ files: File[]; taken: string[] }>();
  const [rows, setRows] = useState(pageRows);
  const [over, setOver] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  // Until the next folder has come, the rows are still those of the last.
  const folder = list.failure ? undefined : list.value;
  const inside = (name: string) => `${(folder?.path ?? path).replace(/\/$/, "")}/${name}`;

  const upload = (files: File[]) => send(files, inside).then(list.reload);
  const exists = (name: string) =>
    transport.call("read_file", { computer, path: inside(name), encoding: "base64", limit: 1 }).then(
      () => true,
      (thrown) => Failure.from(thrown).code !== "not_found",
    );
  // The agent may have written a file since the folder was listed, and a long list leaves some out.
  const offer = async (files: File[]) => {
    const { result } = await transport.call("list_files", { computer, path: inside("") });
    const taken: string[] = [];
    for (const { name } of files) {
      const listed = result?.entries?.find((entry) => entry.name === name);
      if (listed?.kind === "directory") {
        throw new Failure("exists", `a folder here is called ${name}, so nothing was uploaded`, "rename one of them");
      }
      if (listed || (result?.omitted && (await exists(name)))) taken.push(name);
    }
    if (taken.length > 0) setClash({ files, taken });
    else if (files.length > 0) await upload(files);
  };
  const drag = (event: DragEvent) => {
    if (!can.work || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type !== "drop") return;
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      report("a folder cannot be uploaded here. Pack it into an archive first, or use `cubicle cp`");
    } else offer([...event.dataTransfer.files]).catch(report);
  };
  const download = (name: string) => transport.download(computer, inside(name));
  const open = ({ name, kind }: FileEntry) => {
    if (kind === "directory") setPath(inside(name));
    else if (onOpen) onOpen(inside(name));
    else download(name).catch(report);
  };

  // A backslash parts names only on a Windows drive.
  const parts = path.split(/^\/?[A-Z]:/i.test(path) ? /[/\\]/ : "/").filter(Boolean);
  return (
    <section class="files fill" aria-label="Folder" data-over={over} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
      <div class="files-bar row">
        <nav class="grow" aria-label="Path">
          {["/", ...parts].map((part, depth) => (
            <button
              key={parts.slice(0, depth).join("/")}
              type="button"
              aria-label={depth ? part : "Root"}
              onClick={() => setPath(`/${parts.slice(0, depth).join("/")}`)}
            >
              {depth ? part : <Icon name="screen" size={14} />}
            </button>
          ))}
        </nav>
        <Button kind="quiet" icon="refresh" label="Refresh" onClick={list.reload} />
        {can.work && (
          <Button icon="upload" disabled={Boolean(sending)} onClick={() => picker.current?.click()}>
            Upload
          </Button>
        )}
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget: input }) => {
            offer([...(input.files ?? [])]).catch(report);
            input.value = "";
          }}
        />
      </div>
      {sending && (
        <div class="files-sending faint">
          <span class="clip">Uploading {sending.name}</span>
          <progress aria-label="Upload" value={sending.done} />
          <Button kind="quiet" icon="close" label="Cancel the upload" onClick={sending.cancel} />
        </div>
      )}
      {list.failure ? (
        <Failed title="This folder did not open" failure={list.failure} retry={list.reload} />
      ) : !folder ? (
        <Loading />
      ) : !folder.entries?.length ? (
        <Empty icon="folder" title="This folder is empty">
          {can.work && <p>Drop files here to upload them.</p>}
        </Empty>
      ) : (
        <ul key={folder.path}>
          {folder.entries.slice(0, rows).map((entry) => (
            <li key={entry.name}>
              <button
                type="button"
                class="file"
                data-kind={entry.kind}
                disabled={entry.kind === "other"}
                onClick={() => open(entry)}
              >
                <Icon name={entry.kind === "directory" ? "folder" : "file"} />
                <span class="grow clip">{entry.name}</span>
                <span class="faint">{entry.kind === "file" && bytes(entry.size)}</span>
                <span class="faint">{entry.modified && relative(entry.modified)}</span>
              </button>
              <Button
                kind="quiet"
                icon="download"
                label={`Download ${entry.name}`}
                disabled={entry.kind === "other"}
                onClick={() => download(entry.name)}
              />
            </li>
          ))}
          {folder.entries.length > rows && (
            <li>
              <Button onClick={() => setRows(rows + pageRows)}>Show more</Button>
            </li>
          )}
          {folder.omitted && <li class="faint">{folder.omitted} more are not listed.</li>}
        </ul>
      )}
      {clash && (
        <Confirm
          title={`Replace ${plural(clash.taken.length, "file")}?`}
          verb="Replace"
          onConfirm={async () => void upload(clash.files)}
          onClose={() => setClash(undefined)}
        >
          This folder already has {clash.taken.join(", ")}.
        </Confirm>
      )}
    </section>
  );
}
