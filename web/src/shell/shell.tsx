// Signs in, and shows the page that the address names.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Session } from "../api";
import { ComputerPage } from "../computer";
import { Gates } from "../gates";
import { HttpTransport } from "../http";
import { HaltBanner, HaltButton, useHalt } from "../manage/halt";
import { HandoffsElsewhere } from "../manage/handoffs";
import { powersOf } from "../powers";
import { AskedElsewhere } from "../presence/asked";
import { Failure } from "../transport";
import { Empty, Failed, Loading, Logo, useTitle } from "../ui";
import { Account } from "./account";
import { type PageProps, pages } from "./pages";
import { Go, useRoute } from "./router";
import { resume, signIn, takeKey } from "./session";
import { SignIn } from "./signin";
import "./shell.css";

const ended = new Failure("signed_out", "this session has expired, or was revoked");

function LinkEnded() {
  useTitle("This link has ended");
  return (
    <Empty icon="lock" title="This link has ended">
      <p>If you were helping the AI, it has the screen back. Otherwise the link has expired, or was revoked.</p>
      <p>You can close this page.</p>
    </Empty>
  );
}

export function Shell() {
  const [entry, setEntry] = useState<{ session?: Session; why?: Failure; wasLink?: boolean }>();
  const enter = async () => {
    const key = takeKey();
    try {
      setEntry({ session: await (key ? signIn(key) : resume()) });
    } catch (thrown) {
      // The owner's link works once, and its second use is mostly by a browser that is signed in.
      const session = await resume().catch(() => undefined);
      setEntry({ session: session?.role === "link" ? undefined : session, why: Failure.from(thrown) });
    }
  };
  useEffect(() => {
    void enter();
    addEventListener("hashchange", enter);
    return () => removeEventListener("hashchange", enter);
  }, []);

  if (!entry) return <Loading />;
  const { session, why } = entry;
  const signOut = () => setEntry({ why: ended, wasLink: session?.role === "link" });
  if (session) return <SignedIn key={session.id} session={session} onSignedOut={signOut} />;
  if (entry.wasLink) return <LinkEnded />;
  if (why?.code === "offline") return <Failed title="No connection" failure={why} retry={enter} />;
  return <SignIn why={why} onSession={(session) => setEntry({ session })} />;
}

function SignedIn({ session, onSignedOut }: { session: Session; onSignedOut(): void }) {
  const route = useRoute();
  const transport = useMemo(() => new HttpTransport({ as: session.id, onSignedOut }), [session]);
  const can = useMemo(() => powersOf(session), [session]);
  const props: PageProps = { transport, session, can, route };
  const computer = session.role === "link" ? session.computer : route.computer;
  return computer ? <ComputerPage key={computer} computer={computer} {...props} /> : <Pages {...props} />;
}

function Pages(props: PageProps) {
  const allowed = pages.filter((page) => props.can[page.needs]);
  const page = allowed.find(({ id }) => id === props.route.query.get("page")) ?? allowed[0];
  useTitle(page?.title ?? "");
  const halt = useHalt(props.transport, props.can);
  return (
    <>
      <header class="bar">
        <Go class="brand" href="/">
          <Logo />
          <span>Cubicle</span>
        </Go>
        <nav class="tabs grow" aria-label="Pages">
          {allowed.length > 1 &&
            allowed.map(({ id, title, mark: Mark }) => (
              <Go key={id} href={`/?page=${id}`} aria-current={id === page?.id ? "page" : undefined}>
                {title}
                {Mark && <Mark {...props} />}
              </Go>
            ))}
        </nav>
        <HaltButton halt={halt} />
        <Account session={props.session} />
      </header>
      <main class="page">
        <HaltBanner halt={halt} />
        <HandoffsElsewhere transport={props.transport} />
        {props.can.operate && <Gates transport={props.transport} />}
        {props.can.presence && page?.id !== "presence" && <AskedElsewhere transport={props.transport} />}
        {page && <page.component key={page.id} {...props} />}
      </main>
    </>
  );
}
