import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { Failure } from "../transport";
import { report } from "./toast";

export interface Loaded<Value> {
  /** It stays through a reload, and through its failure. */
  value?: Value;
  failure?: Failure;
  reload(): Promise<void>;
}

/** Fetches something, and again whenever `inputs` change. An answer that was overtaken is dropped. */
export function useLoad<Value>(fetch: () => Promise<Value>, inputs: unknown[]): Loaded<Value> {
  const [state, setState] = useState<{ value?: Value; failure?: Failure }>({});
  const latest = useRef(0);
  const reload = useCallback(async () => {
    const turn = ++latest.current;
    try {
      const value = await fetch();
      if (turn === latest.current) setState({ value });
    } catch (thrown) {
      if (turn === latest.current) setState(({ value }) => ({ value, failure: Failure.from(thrown) }));
    }
  }, inputs);
  useEffect(() => void reload(), [reload]);
  return { ...state, reload };
}

/** Runs a form's work, one at a time, and keeps its failure. If the form has gone by then, a toast tells of it. */
export function useWork() {
  const [state, setState] = useState<{ busy?: boolean; failure?: Failure }>({});
  const gone = useRef(false);
  useEffect(
    () => () => {
      gone.current = true;
    },
    [],
  );
  const run = async (work: () => Promise<unknown>) => {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await work();
      setState({});
    } catch (thrown) {
      if (gone.current) report(thrown);
      else setState({ failure: Failure.from(thrown) });
    }
  };
  const submit = (work: () => Promise<unknown>) => (event: Event) => {
    event.preventDefault();
    void run(work);
  };
  return { ...state, run, submit };
}
