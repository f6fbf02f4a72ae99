import { useState } from "preact/hooks";
import type { PartProps } from "../computer/view";
import { Failure } from "../transport";
import { plural, report, toast } from "../ui";

interface Sending {
  name: string;
  /** From 0 to 1. */
  done: number;
  cancel(): void;
}

/** Uploads files one after another. Each arrives whole or not at all. */
export function useUpload({ transport, computer }: Pick<PartProps, "transport" | "computer">) {
  const [sending, setSending] = useState<Sending>();
  const upload = async (files: File[], pathOf: (name: string) => string) => {
    const stop = new AbortController();
    let sent = 0;
    try {
      for (const file of files) {
        const progress = (done: number) => setSending({ name: file.name, done, cancel: () => stop.abort() });
        progress(0);
        await transport.upload(computer, pathOf(file.name), file, { progress, signal: stop.signal });
        sent++;
      }
      toast(`Uploaded ${files.length === 1 ? files[0]?.name : plural(files.length, "file")}.`);
    } catch (thrown) {
      const { code, message, next } = Failure.from(thrown);
      const count = files.length > 1 ? `${sent} of ${files.length} files arrived. ` : "";
      report(new Failure(code, `${count}The upload stopped at ${files[sent]?.name}: ${message}`, next));
    }
    setSending(undefined);
  };
  return { sending, upload };
}
