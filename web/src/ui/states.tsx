// What stands in for content: nothing yet, not yet, or a failure.
import type { ComponentChildren, ComponentProps, ComponentType } from "preact";
import type { Failure } from "../transport";
import { Button, type Tone } from "./controls";
import { explain } from "./format";
import { Icon, type IconName } from "./icon";
import { type Loaded, useLoad } from "./load";

export function Empty(props: { icon: IconName; title: string; tone?: Tone; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <span class="empty-icon" data-tone={props.tone ?? "plain"}>
        <Icon name={props.icon} size={24} />
      </span>
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export function Loading({ children = "Loading" }: { children?: ComponentChildren }) {
  return (
    <div class="empty" role="status">
      <span class="spinner" />
      {children}
    </div>
  );
}

/** A failure in place of a page or a panel. */
export function Failed({ title, failure, retry }: { title: string; failure: Failure; retry?: () => unknown }) {
  return (
    <Empty icon="alert" tone="danger" title={title}>
      <p>{explain(failure)}</p>
      {retry && <Button onClick={retry}>Try again</Button>}
    </Empty>
  );
}

/** Stands in for something that has not loaded, and says why if it will not. */
export function NotYet({ what, loaded }: { what: string; loaded: Loaded<unknown> }) {
  if (!loaded.failure) return <Loading />;
  return <Failed title={`${what} did not load`} failure={loaded.failure} retry={loaded.reload} />;
}

/** News across the top of a page. */
export function Banner({ tone, icon, children, ...rest }: { tone: Tone; icon: IconName } & ComponentProps<"section">) {
  return (
    <section class="banner" data-tone={tone} {...rest}>
      <span class="banner-icon">
        <Icon name={icon} size={20} />
      </span>
      {children}
    </section>
  );
}

/** A failure inside a form. */
export function Problem({ failure }: { failure: Failure | undefined }) {
  return failure ? (
    <p class="problem" role="alert">
      {explain(failure)}
    </p>
  ) : null;
}

/** Makes a component whose code is fetched when it is first shown. */
export function onDemand<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  return (props: Props) => {
    const { value, failure } = useLoad(load, []);
    if (failure) return <Failed title="This part did not load" failure={failure} retry={() => location.reload()} />;
    return value ? <value.default {...props} /> : <Loading />;
  };
}
