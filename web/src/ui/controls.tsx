import type { ComponentChildren, ComponentProps } from "preact";
import { useId, useState } from "preact/hooks";
import { Icon, type IconName } from "./icon";
import { report } from "./toast";

export type Tone = "plain" | "agent" | "person" | "danger";

export interface ButtonProps extends Omit<ComponentProps<"button">, "onClick" | "icon"> {
  kind?: "plain" | "primary" | "person" | "quiet" | "danger";
  icon?: IconName;
  /** Names a button that shows only its icon. */
  label?: string;
  busy?: boolean;
  /** While a promise that it returns is pending, the button spins. If that fails, the person is told why. */
  onClick?: () => unknown;
}

export function Button({ kind = "plain", icon, label, busy, onClick, children, class: extra, ...rest }: ButtonProps) {
  const [pending, setPending] = useState(false);
  const click = () => {
    const work = pending ? undefined : onClick?.();
    if (!(work instanceof Promise)) return;
    setPending(true);
    work.catch(report).finally(() => setPending(false));
  };
  const classes = ["button", kind, !children && "square", extra].filter(Boolean).join(" ");
  return (
    <button type="button" class={classes} aria-label={label} title={label} onClick={click} {...rest}>
      {busy || pending ? <span class="spinner" /> : icon && <Icon name={icon} size={children ? 16 : 18} />}
      {children}
    </button>
  );
}

export interface Choice<Value> {
  value: Value;
  label: string;
  icon?: IconName;
}

/** One of a few values. */
export function Segments<Value extends string>(props: {
  label: string;
  value: Value | undefined;
  choices: readonly Choice<Value>[];
  onChange(value: NoInfer<Value>): void;
}) {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={props.label}>
      {props.choices.map(({ value, label, icon }) => (
        <label key={value}>
          <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChange(value)} />
          {icon && <Icon name={icon} />}
          <span>{label}</span>
        </label>
      ))}
    </div>
  );
}

/** A labelled line of text. */
export function Field(props: {
  label: string;
  value: string;
  onChange(value: string): void;
  hint?: string;
  placeholder?: string;
  secret?: boolean;
  required?: boolean;
  autofocus?: boolean;
  /** A field of one line would drop a text's line ends. */
  multiline?: boolean;
}) {
  const { label, hint, onChange, secret, multiline, ...rest } = props;
  const id = useId();
  const shared = {
    ...rest,
    id,
    class: "input",
    autocomplete: "off",
    autocapitalize: "off" as const,
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {multiline ? (
        <textarea rows={4} {...shared} />
      ) : (
        <input {...(secret ? { type: "password" } : { type: "text" })} {...shared} />
      )}
      {hint && <span class="faint">{hint}</span>}
    </div>
  );
}

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ComponentChildren }) {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

/** One of a few values, each of which needs a line to explain it. */
export function Options<Value extends string>(props: {
  label: string;
  value: Value | undefined;
  choices: readonly (Choice<Value> & { hint?: string })[];
  onChange(value: NoInfer<Value>): void;
}) {
  const name = useId();
  return (
    <fieldset class="options">
      <legend>{props.label}</legend>
      {props.choices.map(({ value, label, hint }) => (
        <label key={value}>
          <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChange(value)} />
          {label}
          {hint && <span class="faint">{hint}</span>}
        </label>
      ))}
    </fieldset>
  );
}
