// The browser's own dialogs and popovers, which bring focus handling and Escape with them.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Failure } from "../transport";
import { Button, type ButtonProps, type Tone } from "./controls";
import { Icon, type IconName } from "./icon";
import { useWork } from "./load";
import { Problem } from "./states";
import { report } from "./toast";

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="dialog" aria-label={title} onClose={onClose}>
      <div class="stack">
        <header class="row">
          <h2 class="grow clip">{title}</h2>
          <Button kind="quiet" icon="close" label="Close" onClick={() => dialog.current?.close()} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

/** A dialog that holds a form. */
export function FormDialog(props: {
  title: string;
  verb: string;
  onSubmit(): Promise<unknown>;
  onClose(): void;
  /** It shows unless the submission has failed. */
  failure?: Failure;
  /** What Cancel reads while the work is under way. */
  busyLabel?: string;
  children: ComponentChildren;
}) {
  const work = useWork();
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <form class="stack" onSubmit={work.submit(props.onSubmit)}>
        {props.children}
        <Problem failure={work.failure ?? props.failure} />
        <footer>
          <Button onClick={props.onClose}>{(work.busy && props.busyLabel) || "Cancel"}</Button>
          <Button kind="primary" type="submit" busy={work.busy}>
            {props.verb}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

/** Asks before something that ends programs or loses data. */
export function Confirm(props: {
  title: string;
  verb: string;
  onConfirm(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}) {
  const work = useWork();
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <p class="soft">{props.children}</p>
      <Problem failure={work.failure} />
      <footer>
        <Button onClick={props.onClose}>{work.busy ? "Go on in the background" : "Cancel"}</Button>
        <Button kind="danger" onClick={() => work.run(() => props.onConfirm().then(props.onClose))}>
          {props.verb}
        </Button>
      </footer>
    </Dialog>
  );
}

const gap = 6;

/** A button that opens a menu or a small panel. Its children exist only while it is open. */
export function Popover({ button, children }: { button: ButtonProps; children: ComponentChildren }) {
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    const anchor = panel.current?.previousElementSibling?.getBoundingClientRect();
    if (!open || !panel.current || !anchor) return;
    const { style, offsetWidth, offsetHeight } = panel.current;
    const below = anchor.bottom + gap + offsetHeight < innerHeight || anchor.top < offsetHeight;
    style.left = `${Math.max(gap, anchor.right - offsetWidth)}px`;
    style.top = below ? `${anchor.bottom + gap}px` : "auto";
    style.bottom = below ? "auto" : `${innerHeight - anchor.top + gap}px`;
  }, [open]);
  return (
    <>
      <Button kind="quiet" popovertarget={id} {...button} />
      <div ref={panel} id={id} class="popover" popover="auto" onToggle={(event) => setOpen(event.newState === "open")}>
        {open && children}
      </div>
    </>
  );
}

/** A line of a Popover, which closes it. */
export function MenuItem(props: { icon: IconName; tone?: Tone; onClick(): unknown; children: ComponentChildren }) {
  const click = (event: Event) => {
    (event.currentTarget as HTMLElement).closest<HTMLElement>("[popover]")?.hidePopover();
    Promise.resolve(props.onClick()).catch(report);
  };
  return (
    <button type="button" class="menu-item" data-tone={props.tone} onClick={click}>
      <Icon name={props.icon} />
      {props.children}
    </button>
  );
}
