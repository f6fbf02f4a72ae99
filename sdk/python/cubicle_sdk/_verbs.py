# Code generated from the verb table by `go test ./internal/api/sdkgen -update`. DO NOT EDIT.
"""A method for each verb."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from . import types as t
from ._link import Link


class ComputerVerbs:
    """The verbs that take a computer."""

    _link: Link

    def look(
        self,
        *,
        show: Literal["outline", "screenshot", "both", "text", "ocr", "menus", "pixel", "table"] | None = None,
        window: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        selector: str | None = None,
        find: str | None = None,
        role: str | None = None,
        region: t.RectInput | None = None,
        x: int | None = None,
        y: int | None = None,
        scale: float | None = None,
        format: Literal["png", "jpeg"] | None = None,
        quality: int | None = None,
        cursor: int | None = None,
        save_to: str | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.LookResult]:
        """
        See the desktop. Gives an outline of windows and controls, in lines like [e12] button "Save"; other tools
        take those refs. On a line, a role holds until the next. A ? after a name marks a guess. Prefer it to a
        screenshot. show=text gives full text, ocr reads pixels into words with refs, menus lists a window's menus
        and shortcuts, pixel gives the colour at x,y, table all rows of a table or sheet.

        :param window: Only this window: ref, title or app
        :param ref: Only this element
        :param name: Instead of ref
        :param selector: Only the page's element that this CSS selects
        :param find: Only what holds this text, with its place
        :param role: Only this role
        :param scale: 0.1 to 8
        :param quality: JPEG quality, 1 to 100. Default 75
        :param cursor: Continue a cut result
        :param save_to: Write the screenshot, or the table as .csv or .json
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "show": show,
            "window": window,
            "ref": ref,
            "name": name,
            "selector": selector,
            "find": find,
            "role": role,
            "region": region,
            "x": x,
            "y": y,
            "scale": scale,
            "format": format,
            "quality": quality,
            "cursor": cursor,
            "save_to": save_to,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("look", t.LookResult, given, patience_s)

    def click(
        self,
        *,
        ref: str | None = None,
        name: str | None = None,
        role: str | None = None,
        window: str | None = None,
        x: int | None = None,
        y: int | None = None,
        selector: str | None = None,
        locator: t.LocatorInput | None = None,
        button: Literal["left", "right", "middle", "back", "forward"] | None = None,
        count: int | None = None,
        modifiers: str | None = None,
        hold: Literal["press", "release"] | None = None,
        screenshot: bool | None = None,
        no_wait: bool | None = None,
        effect: Sequence[t.SignInput] | None = None,
        within_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Click a target: a ref, or a name (narrowed by role and window), or x,y in screen pixels. Like every input
        tool, it waits for the desktop to settle and reports what changed, with refs. screenshot adds a picture;
        no_wait skips the wait.

        :param selector: CSS, for an element of the page
        :param locator: Several ways to find it, as a recorded step has them
        :param count: 2 double-clicks, 0 hovers
        :param modifiers: Held keys, such as ctrl
        :param hold: Do only that half
        :param effect: Fail unless all of these signs follow
        :param within_s: How long to wait for a locator's element, and then for the effect. Default 20
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "ref": ref,
            "name": name,
            "role": role,
            "window": window,
            "x": x,
            "y": y,
            "selector": selector,
            "locator": locator,
            "button": button,
            "count": count,
            "modifiers": modifiers,
            "hold": hold,
            "screenshot": screenshot,
            "no_wait": no_wait,
            "effect": effect,
            "within_s": within_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("click", t.Done, given, patience_s)

    def type(
        self,
        *,
        text: str | None = None,
        secret: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        role: str | None = None,
        window: str | None = None,
        x: int | None = None,
        y: int | None = None,
        selector: str | None = None,
        locator: t.LocatorInput | None = None,
        clear: bool | None = None,
        submit: bool | None = None,
        pace_ms: int | None = None,
        only_site: str | None = None,
        only_app: str | None = None,
        hide: bool | None = None,
        screenshot: bool | None = None,
        no_wait: bool | None = None,
        effect: Sequence[t.SignInput] | None = None,
        within_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Type any Unicode text into a target (as for click), or where the focus is. For long content prefer
        write_file.

        :param secret: Name of a secret, instead of text
        :param selector: CSS, for an element of the page
        :param locator: Several ways to find it, as a recorded step has them
        :param clear: Replace what is there
        :param submit: Then press Enter
        :param pace_ms: Real keys, this far apart
        :param only_site: Refuse unless the focus is in a page of this host; *.example.com takes its subdomains
        :param only_app: Refuse unless the focus is in this application
        :param hide: Keep the text off the HUD and out of the input monitor, as a secret is
        :param effect: Fail unless all of these signs follow
        :param within_s: How long to wait for a locator's element, and then for the effect. Default 20
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "text": text,
            "secret": secret,
            "ref": ref,
            "name": name,
            "role": role,
            "window": window,
            "x": x,
            "y": y,
            "selector": selector,
            "locator": locator,
            "clear": clear,
            "submit": submit,
            "pace_ms": pace_ms,
            "only_site": only_site,
            "only_app": only_app,
            "hide": hide,
            "screenshot": screenshot,
            "no_wait": no_wait,
            "effect": effect,
            "within_s": within_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("type", t.Done, given, patience_s)

    def key(
        self,
        *,
        keys: str,
        repeat: int | None = None,
        hold: Literal["press", "release"] | None = None,
        window: str | None = None,
        pace_ms: int | None = None,
        locator: t.LocatorInput | None = None,
        screenshot: bool | None = None,
        no_wait: bool | None = None,
        effect: Sequence[t.SignInput] | None = None,
        within_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Press keys or chords in order, split by spaces: "ctrl+l Return".

        :param hold: Do only that half
        :param window: Focus it first
        :param pace_ms: Pause between keys
        :param locator: What must have the keyboard, as a recorded step has it
        :param effect: Fail unless all of these signs follow
        :param within_s: How long to wait for a locator's element, and then for the effect. Default 20
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "keys": keys,
            "repeat": repeat,
            "hold": hold,
            "window": window,
            "pace_ms": pace_ms,
            "locator": locator,
            "screenshot": screenshot,
            "no_wait": no_wait,
            "effect": effect,
            "within_s": within_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("key", t.Done, given, patience_s)

    def scroll(
        self,
        *,
        direction: Literal["up", "down", "left", "right"],
        amount: int | None = None,
        ref: str | None = None,
        name: str | None = None,
        role: str | None = None,
        window: str | None = None,
        x: int | None = None,
        y: int | None = None,
        selector: str | None = None,
        locator: t.LocatorInput | None = None,
        modifiers: str | None = None,
        screenshot: bool | None = None,
        no_wait: bool | None = None,
        effect: Sequence[t.SignInput] | None = None,
        within_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Scroll over a target (as for click), or else in the active window.

        :param amount: Wheel clicks. Default 3
        :param selector: CSS, for an element of the page
        :param locator: Several ways to find it, as a recorded step has them
        :param modifiers: Held keys, such as ctrl
        :param effect: Fail unless all of these signs follow
        :param within_s: How long to wait for a locator's element, and then for the effect. Default 20
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "direction": direction,
            "amount": amount,
            "ref": ref,
            "name": name,
            "role": role,
            "window": window,
            "x": x,
            "y": y,
            "selector": selector,
            "locator": locator,
            "modifiers": modifiers,
            "screenshot": screenshot,
            "no_wait": no_wait,
            "effect": effect,
            "within_s": within_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("scroll", t.Done, given, patience_s)

    def drag(
        self,
        *,
        from_ref: str | None = None,
        from_name: str | None = None,
        x: int | None = None,
        y: int | None = None,
        to_ref: str | None = None,
        to_name: str | None = None,
        to_x: int | None = None,
        to_y: int | None = None,
        place: Literal["before", "after", "into"] | None = None,
        path: Sequence[t.PointInput] | None = None,
        smooth: bool | None = None,
        closed: bool | None = None,
        button: Literal["left", "right", "middle"] | None = None,
        modifiers: str | None = None,
        step_ms: int | None = None,
        from_locator: t.LocatorInput | None = None,
        to_locator: t.LocatorInput | None = None,
        screenshot: bool | None = None,
        no_wait: bool | None = None,
        effect: Sequence[t.SignInput] | None = None,
        within_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Drag between refs, names or points; or draw along a path.

        :param place: Where to drop, by to_ref or to_name
        :param smooth: Curve through the points
        :param closed: End at the start
        :param step_ms: Pause between points, 0 to 100. Default 8
        :param from_locator: Instead of from_ref. With a path, that moves along with it
        :param to_locator: Instead of to_ref
        :param effect: Fail unless all of these signs follow
        :param within_s: How long to wait for a locator's element, and then for the effect. Default 20
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "from_ref": from_ref,
            "from_name": from_name,
            "x": x,
            "y": y,
            "to_ref": to_ref,
            "to_name": to_name,
            "to_x": to_x,
            "to_y": to_y,
            "place": place,
            "path": path,
            "smooth": smooth,
            "closed": closed,
            "button": button,
            "modifiers": modifiers,
            "step_ms": step_ms,
            "from_locator": from_locator,
            "to_locator": to_locator,
            "screenshot": screenshot,
            "no_wait": no_wait,
            "effect": effect,
            "within_s": within_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("drag", t.Done, given, patience_s)

    def element(
        self,
        *,
        action: Literal["set_value", "clear", "toggle", "expand", "collapse", "invoke", "select", "select_text", "choose_file", "focus", "scroll_into_view"],
        ref: str | None = None,
        name: str | None = None,
        role: str | None = None,
        window: str | None = None,
        x: int | None = None,
        y: int | None = None,
        selector: str | None = None,
        locator: t.LocatorInput | None = None,
        value: str | None = None,
        screenshot: bool | None = None,
        no_wait: bool | None = None,
        effect: Sequence[t.SignInput] | None = None,
        within_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Work a control without the pointer. The target is as for click. set_value sets a field's text or a slider's
        number; select with a value picks that option of a list, combo box or menu; toggle with value true or false
        sets a check box; select_text selects those words; choose_file gives the open file dialog that path. A
        sheet's cell or range is name=B4, A1:C9 or Sheet2.B4; its value is tab-separated rows.

        :param selector: CSS, for an element of the page
        :param locator: Several ways to find it, as a recorded step has them
        :param effect: Fail unless all of these signs follow
        :param within_s: How long to wait for a locator's element, and then for the effect. Default 20
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "ref": ref,
            "name": name,
            "role": role,
            "window": window,
            "x": x,
            "y": y,
            "selector": selector,
            "locator": locator,
            "value": value,
            "screenshot": screenshot,
            "no_wait": no_wait,
            "effect": effect,
            "within_s": within_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("element", t.Done, given, patience_s)

    def fill(
        self,
        *,
        fields: Sequence[t.FillFieldInput],
        submit: bool | None = None,
        window: str | None = None,
        screenshot: bool | None = None,
        no_wait: bool | None = None,
        effect: Sequence[t.SignInput] | None = None,
        within_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Set a form's text fields, lists, dates and check boxes (true or false) at once. All are checked first, and
        read back.

        :param submit: Then press Enter
        :param window: Look for the names in this window only
        :param effect: Fail unless all of these signs follow
        :param within_s: How long to wait for a locator's element, and then for the effect. Default 20
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "fields": fields,
            "submit": submit,
            "window": window,
            "screenshot": screenshot,
            "no_wait": no_wait,
            "effect": effect,
            "within_s": within_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("fill", t.Done, given, patience_s)

    def open(
        self,
        *,
        target: str,
        app: str | None = None,
        kind: Literal["url", "file", "app"] | None = None,
        timeout_s: float | None = None,
        screenshot: bool | None = None,
        no_wait: bool | None = None,
        effect: Sequence[t.SignInput] | None = None,
        within_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Open a URL, a file, a folder or an app (by program or menu name). Returns when its window is ready, with its
        controls, or says how it crashed.

        :param app: Open the target in this app
        :param kind: What the target is. Default: told from its form
        :param timeout_s: How long to wait for a window. Default 30
        :param effect: Fail unless all of these signs follow
        :param within_s: How long to wait for a locator's element, and then for the effect. Default 20
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "target": target,
            "app": app,
            "kind": kind,
            "timeout_s": timeout_s,
            "screenshot": screenshot,
            "no_wait": no_wait,
            "effect": effect,
            "within_s": within_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("open", t.Done, given, patience_s)

    def window(
        self,
        *,
        action: Literal["list", "focus", "minimize", "maximize", "restore", "close", "move", "resize"],
        window: str | None = None,
        locator: t.LocatorInput | None = None,
        x: int | None = None,
        y: int | None = None,
        width: int | None = None,
        height: int | None = None,
        screenshot: bool | None = None,
        no_wait: bool | None = None,
        effect: Sequence[t.SignInput] | None = None,
        within_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.WindowResult]:
        """
        List or arrange windows. list also gives the screen's size and the pointer. close may make the app ask to
        save.

        :param window: Ref, title or app. Default: the active one
        :param locator: Instead of window
        :param effect: Fail unless all of these signs follow
        :param within_s: How long to wait for a locator's element, and then for the effect. Default 20
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "window": window,
            "locator": locator,
            "x": x,
            "y": y,
            "width": width,
            "height": height,
            "screenshot": screenshot,
            "no_wait": no_wait,
            "effect": effect,
            "within_s": within_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("window", t.WindowResult, given, patience_s)

    def clipboard(
        self,
        *,
        text: str | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.ClipboardResult]:
        """
        Read the clipboard, or set it to text.

        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "text": text,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("clipboard", t.ClipboardResult, given, patience_s)

    def browser(
        self,
        *,
        action: Literal["navigate", "back", "forward", "reload", "tabs", "new_tab", "select_tab", "close_tab", "eval", "dialog", "upload", "viewport", "screenshot", "scroll", "logs", "requests", "pdf"],
        url: str | None = None,
        tab: str | None = None,
        expression: str | None = None,
        accept: bool | None = None,
        text: str | None = None,
        request: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        selector: str | None = None,
        locator: t.LocatorInput | None = None,
        paths: list[str] | None = None,
        save_to: str | None = None,
        width: int | None = None,
        height: int | None = None,
        full_page: bool | None = None,
        dy: int | None = None,
        screenshot: bool | None = None,
        no_wait: bool | None = None,
        effect: Sequence[t.SignInput] | None = None,
        within_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.BrowserResult]:
        """
        Work the browser's current tab. A page's elements are in look's outline (window="page" gives them alone),
        and click, type, element and wait take them. eval runs JavaScript, dialog answers an alert, confirm or
        prompt, upload gives files to a file input, its button or a drop zone, logs gives console messages, requests
        lists traffic or details one request. Downloads go to /workspace.

        :param accept: Default true
        :param text: Answer to a prompt, or filter of requests
        :param name: Instead of ref
        :param selector: CSS, instead of ref
        :param locator: Instead of ref
        :param save_to: For pdf
        :param width: 0 resets the viewport
        :param dy: Pixels to scroll
        :param effect: Fail unless all of these signs follow
        :param within_s: How long to wait for a locator's element, and then for the effect. Default 20
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "url": url,
            "tab": tab,
            "expression": expression,
            "accept": accept,
            "text": text,
            "request": request,
            "ref": ref,
            "name": name,
            "selector": selector,
            "locator": locator,
            "paths": paths,
            "save_to": save_to,
            "width": width,
            "height": height,
            "full_page": full_page,
            "dy": dy,
            "screenshot": screenshot,
            "no_wait": no_wait,
            "effect": effect,
            "within_s": within_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("browser", t.BrowserResult, given, patience_s)

    def wait(
        self,
        *,
        until: Literal["text", "element", "gone", "enabled", "window", "stable", "job", "output", "port", "file", "download", "load"],
        value: str | None = None,
        ref: str | None = None,
        role: str | None = None,
        window: str | None = None,
        selector: str | None = None,
        job: str | None = None,
        timeout_s: float | None = None,
        stable_ms: int | None = None,
        since_input: bool | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.WaitResult]:
        """
        Wait until: text (value is on screen), element, gone or enabled (by ref, or name in value, and role), window
        (title holds value), stable (the screen is still), job (it ends), output (the job prints value), port (value
        listens), file (value exists), download (one ends), load (of the page). Fails on time-out.

        :param selector: CSS, for an element of the page
        :param timeout_s: Default 10; for a job 45
        :param stable_ms: How long the screen must be still. Default 600
        :param since_input: Only a text or element that came after the latest input
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "until": until,
            "value": value,
            "ref": ref,
            "role": role,
            "window": window,
            "selector": selector,
            "job": job,
            "timeout_s": timeout_s,
            "stable_ms": stable_ms,
            "since_input": since_input,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("wait", t.WaitResult, given, patience_s)

    def exec(
        self,
        *,
        command: str | None = None,
        argv: list[str] | None = None,
        code: str | None = None,
        language: Literal["python", "node", "bash", "powershell"] | None = None,
        cwd: str | None = None,
        env: list[str] | None = None,
        secrets: list[str] | None = None,
        stdin: str | None = None,
        background: bool | None = None,
        autostart: bool | None = None,
        timeout_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Output]:
        """
        Run a bash command, an argv, or code, as user agent (who has sudo) in /workspace. Often quicker than the
        screen. Desktop apps open on the screen. After 45 s, or at once with background, it goes on as a job for
        wait and process.

        :param language: Of code
        :param env: NAME=value
        :param secrets: Names of secrets, to set as variables
        :param autostart: A job that starts again at each boot, restore and fork, until killed
        :param timeout_s: Then kill it and its children
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "command": command,
            "argv": argv,
            "code": code,
            "language": language,
            "cwd": cwd,
            "env": env,
            "secrets": secrets,
            "stdin": stdin,
            "background": background,
            "autostart": autostart,
            "timeout_s": timeout_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("exec", t.Output, given, patience_s)

    def process(
        self,
        *,
        action: Literal["list", "read", "write", "kill"],
        job: str | None = None,
        text: str | None = None,
        close_stdin: bool | None = None,
        follow: bool | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.ProcessResult]:
        """
        Manage the jobs that exec started: list them, read new output, write text to stdin, or kill one with its
        children.

        :param follow: For read: wait up to 30 s for output, and give its next part, uncut. The job runs until the
        last
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "job": job,
            "text": text,
            "close_stdin": close_stdin,
            "follow": follow,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("process", t.ProcessResult, given, patience_s)

    def read_file(
        self,
        *,
        path: str,
        offset: int | None = None,
        limit: int | None = None,
        encoding: Literal["text", "base64"] | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.ReadFileResult]:
        """
        Read a text file by lines, see an image, or list a folder. Relative paths start at /workspace.

        :param offset: First line, from 1
        :param limit: Lines
        :param encoding: With base64, offset and limit count bytes
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "path": path,
            "offset": offset,
            "limit": limit,
            "encoding": encoding,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("read_file", t.ReadFileResult, given, patience_s)

    def write_file(
        self,
        *,
        path: str,
        content: str,
        encoding: Literal["text", "base64"] | None = None,
        append: bool | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Written]:
        """
        Write a file in one atomic step, making its folders.

        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "path": path,
            "content": content,
            "encoding": encoding,
            "append": append,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("write_file", t.Written, given, patience_s)

    def edit_file(
        self,
        *,
        path: str,
        old_text: str,
        new_text: str,
        replace_all: bool | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Written]:
        """
        Replace exact text in a file. It must occur once, unless replace_all is set.

        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "path": path,
            "old_text": old_text,
            "new_text": new_text,
            "replace_all": replace_all,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("edit_file", t.Written, given, patience_s)

    def run_steps(
        self,
        *,
        steps: Sequence[Mapping[str, Any]],
        observe: Literal["none", "outline", "screenshot", "both", "ui_tree", "browser_snapshot"] | None = None,
        frames: Mapping[str, Any] | None = None,
        timeout_s: float | None = None,
        dialect: Literal["core", "capsulate"] | None = None,
        skill: str | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.StepsResult]:
        """
        Run steps in one call, stopping at the first failure. A step is {do: TOOL, ...that tool's arguments}, and
        may add expect (wait's arguments), optional, and save: {NAME: result field}, for {{NAME}} in later steps.
        {do: "help"} lists more.

        :param observe: A look at the end
        :param frames: Systems of coordinates by name, each {origin: [x, y], scale, clamp}
        :param timeout_s: Then stop the run. Default: none
        :param dialect: Whose verb is meant where a step fits both. capsulate's wait for no effect
        :param skill: For the use steps that name none
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "steps": steps,
            "observe": observe,
            "frames": frames,
            "timeout_s": timeout_s,
            "dialect": dialect,
            "skill": skill,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("run_steps", t.StepsResult, given, patience_s)

    def manage(
        self,
        *,
        action: Literal["launch", "list", "status", "start", "stop", "suspend", "resume", "reset", "destroy", "install", "catalog", "set_env", "network", "secrets"],
        computer: str | None = None,
        template: str | None = None,
        env: list[str] | None = None,
        network: str | None = None,
        narrow: bool | None = None,
        bundle: str | None = None,
        size: str | None = None,
        screen: str | None = None,
        volumes: list[str] | None = None,
        folders: list[str] | None = None,
        idle_s: float | None = None,
        purge: bool | None = None,
        ttl_s: float | None = None,
        skill: str | None = None,
        skill_version: int | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.ComputerResult]:
        """
        Manage computers. Their files last until destroy. Other tools use "default", which starts as needed, so
        launch only a second one. suspend keeps its memory until the next use. reset starts afresh. catalog lists
        templates and bundles. set_env sets variables for later commands. network narrows what it can reach, or with
        on undoes that. secrets lists the names that type and exec can use.

        :param computer: Default: the handle's computer, or else "default"
        :param template: desktop (default), headless, ...
        :param env: NAME=value; NAME= unsets
        :param network: off, on, or hosts joined by commas
        :param narrow: For network, by the operator: only narrow the policy, or undo that, as a tool does
        :param bundle: To install: office, dev, graphics
        :param size: Such as 2c4g
        :param screen: Such as 1280x800
        :param volumes: NAME:/path; outlives computers
        :param folders: The operator's alone: HOSTPATH:/path, read-only unless it ends in :rw
        :param idle_s: Suspend it after this long unused. Default: the idle_suspend setting
        :param purge: For destroy: keep nothing for an undo. Agents may only on computers that they launched
        :param ttl_s: Then destroy it
        :param skill: Launch its environment
        :param skill_version: Default: the current one
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "computer": computer or self._link.computer,
            "template": template,
            "env": env,
            "network": network,
            "narrow": narrow,
            "bundle": bundle,
            "size": size,
            "screen": screen,
            "volumes": volumes,
            "folders": folders,
            "idle_s": idle_s,
            "purge": purge,
            "ttl_s": ttl_s,
            "skill": skill,
            "skill_version": skill_version,
        }
        return self._link.verb("computer", t.ComputerResult, given, patience_s)

    def snapshot(
        self,
        *,
        action: Literal["save", "list", "restore", "fork", "diff", "delete"],
        name: str | None = None,
        count: int | None = None,
        as_: str | None = None,
        path: str | None = None,
        to: str | None = None,
        discard: bool | None = None,
        ttl_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.SnapshotResult]:
        """
        Save a computer's files and browser sign-ins; running programs only on vm. restore goes back in place, and
        saves what it replaces. fork makes new computers from a snapshot, or with no name from the present. diff
        lists the files and packages changed since.

        :param count: Of forks
        :param as_: The forks' name
        :param path: For diff: only this folder
        :param to: For diff: a second snapshot, in place of the computer
        :param discard: For restore: keep no snapshot of what it replaces. Agents may only on computers that they
        launched
        :param ttl_s: For fork: the time to live, or 0 for none. Default: as long as the parent got
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "name": name,
            "count": count,
            "as": as_,
            "path": path,
            "to": to,
            "discard": discard,
            "ttl_s": ttl_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("snapshot", t.SnapshotResult, given, patience_s)

    def console(
        self,
        *,
        action: Literal["link", "say", "handoff", "release", "share", "record", "status", "take", "revoke", "pace", "visible", "care", "desktop"],
        note: str | None = None,
        path: str | None = None,
        port: int | None = None,
        mode: str | None = None,
        private: bool | None = None,
        ttl_s: float | None = None,
        link: str | None = None,
        name: str | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.ConsoleResult]:
        """
        Work with a person. link: a URL to the live screen. say: narrate note. handoff: ask them in note to sign in
        or decide, then wait for its job; never type passwords yourself. release: let go of the screen. share: a
        link to path, port, or (mode=trace) your actions. record: a video, mode=start then stop.

        :param mode: For link: control or view
        :param private: You see nothing until the handoff ends
        :param ttl_s: How long a link or a hand-off lasts. Default 4 hours, at most 24
        :param link: For revoke: the id of one link. Default: all of the computer's
        :param name: For take, by a person: the name that others see
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "note": note,
            "path": path,
            "port": port,
            "mode": mode,
            "private": private,
            "ttl_s": ttl_s,
            "link": link,
            "name": name,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("console", t.ConsoleResult, given, patience_s)

    def skill(
        self,
        *,
        action: Literal["help", "list", "get", "save", "versions", "approve", "reject", "rollback", "archive", "unarchive", "environment", "rehearse", "weekly", "import", "export", "run", "runs", "status", "continue", "retry", "skip", "cancel", "inbox"],
        name: str | None = None,
        version: int | None = None,
        query: str | None = None,
        description: str | None = None,
        instructions: str | None = None,
        spec: Mapping[str, Any] | None = None,
        inputs: Mapping[str, Any] | None = None,
        run: str | None = None,
        rows: str | None = None,
        forks: int | None = None,
        row: int | None = None,
        at: str | None = None,
        remove: bool | None = None,
        rename: Mapping[str, str] | None = None,
        steps: Sequence[Mapping[str, Any]] | None = None,
        procedure: str | None = None,
        frames: Mapping[str, Any] | None = None,
        dialect: Literal["core", "capsulate"] | None = None,
        launch: bool | None = None,
        keep: bool | None = None,
        wait_s: float | None = None,
        part: Literal["all", "instructions", "spec", "table"] | None = None,
        offset: int | None = None,
        skill_md: str | None = None,
        files: Sequence[t.SkillFileInput] | None = None,
        zip_b64: str | None = None,
        path: str | None = None,
        state: Literal["draft", "proposed", "current"] | None = None,
        note: str | None = None,
        lesson: str | None = None,
        force: bool | None = None,
        off: bool | None = None,
        archived: bool | None = None,
        status: Literal["queued", "running", "needs_input", "needs_help", "succeeded", "failed", "cancelled"] | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.SkillResult]:
        """
        Jobs saved to replay with no model. Before a task, list by query, and get or run one that fits. lesson_save
        makes one of your last actions; save, of instructions or a spec. help explains the rest.

        :param inputs: Or a run's answers
        :param rows: For run: CSV text whose headers name the inputs. The skill is run for each row
        :param forks: With rows: how many copies of the computer, or with launch new ones
        :param row: For retry and skip of a batch: which row
        :param at: For continue, retry and skip: refuse unless the run still waits at this step
        :param remove: For skip: also propose a version without the step
        :param rename: For save: {OLD: NEW} names of inputs
        :param steps: For run: in place of a procedure. For continue: in place of the stuck step
        :param procedure: For run: default main. For environment: the one to run after each launch
        :param frames: For run: these replace the skill's of the same name
        :param dialect: Of steps, or of a spec that names none
        :param launch: For run: on a new computer, from the skill's environment
        :param keep: Keep the computer that a run or a rehearsal made
        :param wait_s: For the run to end or need you. Default 40; for status 0
        :param part: For get. For status, table gives a batch as CSV
        :param offset: Go on with a text that was cut
        :param skill_md: For save: a whole SKILL.md
        :param files: For save: to add, replace or delete. For import: the whole folder
        :param zip_b64: For import: an archive
        :param path: For get: one of the skill's files. For import and export: a folder or a .zip in the computer.
        For run: a CSV file there, in place of rows
        :param state: For save and import. current counts as force
        :param note: Why, for those who read the versions or the run
        :param lesson: For save: the lesson that it comes from. For continue: one in which the stuck step was done
        :param force: For approve: without a passed rehearsal
        :param off: For weekly
        :param archived: For list: those too
        :param status: For runs
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "name": name,
            "version": version,
            "query": query,
            "description": description,
            "instructions": instructions,
            "spec": spec,
            "inputs": inputs,
            "run": run,
            "rows": rows,
            "forks": forks,
            "row": row,
            "at": at,
            "remove": remove,
            "rename": rename,
            "steps": steps,
            "procedure": procedure,
            "frames": frames,
            "dialect": dialect,
            "launch": launch,
            "keep": keep,
            "wait_s": wait_s,
            "part": part,
            "offset": offset,
            "skill_md": skill_md,
            "files": files,
            "zip_b64": zip_b64,
            "path": path,
            "state": state,
            "note": note,
            "lesson": lesson,
            "force": force,
            "off": off,
            "archived": archived,
            "status": status,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("skill", t.SkillResult, given, patience_s)

    def lesson(
        self,
        *,
        action: Literal["start", "note", "pause", "resume", "finish", "discard", "get", "draft", "save", "on", "list", "frame"],
        lesson: str | None = None,
        title: str | None = None,
        goal: str | None = None,
        mode: Literal["ai", "human"] | None = None,
        video: bool | None = None,
        voice: bool | None = None,
        text: str | None = None,
        screenshot: bool | None = None,
        name: str | None = None,
        description: str | None = None,
        inputs: Mapping[str, Any] | None = None,
        fixed: list[str] | None = None,
        rename: Mapping[str, str] | None = None,
        no_inputs: bool | None = None,
        last: int | None = None,
        frame: int | None = None,
        status: Literal["recording", "paused", "processing", "ready", "failed", "discarded"] | None = None,
        offset: int | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.LessonResult]:
        """
        Record a job as you or a person do it, read its digest, and draft a skill from it. With last, saving needs
        no lesson: it makes a skill of the computer's last actions.

        :param lesson: Its id. Default: the computer's latest
        :param mode: Who teaches. Both are recorded either way
        :param video: Also film the screen
        :param voice: Not supported
        :param text: Of a note
        :param screenshot: Keep a keyframe with the note
        :param name: The skill to make or improve
        :param description: The skill's: what it does, and when to use it
        :param inputs: {NAME: a value that was used}, to become inputs. Default: each field, list and check box that
        was set
        :param fixed: Of the inputs that the digest offers, those to keep as they were typed
        :param rename: {OLD: NEW} names for the inputs that the digest offers
        :param no_inputs: Keep every value as it was typed
        :param last: For save: how many actions
        :param frame: The number of a keyframe
        :param status: For list
        :param offset: For get and list: go on with one that was cut
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "lesson": lesson,
            "title": title,
            "goal": goal,
            "mode": mode,
            "video": video,
            "voice": voice,
            "text": text,
            "screenshot": screenshot,
            "name": name,
            "description": description,
            "inputs": inputs,
            "fixed": fixed,
            "rename": rename,
            "no_inputs": no_inputs,
            "last": last,
            "frame": frame,
            "status": status,
            "offset": offset,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("lesson", t.LessonResult, given, patience_s)

    def find(
        self,
        *,
        ref: str | None = None,
        role: str | None = None,
        name: str | None = None,
        text: str | None = None,
        exact: bool | None = None,
        state: str | None = None,
        window: str | None = None,
        hidden: bool | None = None,
        raw: bool | None = None,
        max_depth: int | None = None,
        limit: int | None = None,
        until: Literal["present", "absent", "enabled"] | None = None,
        timeout_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.FindResult]:
        """
        List the elements that match, with their places: whole names first, then controls. Matching none is no
        error. With no criteria it gives the tree, in order.

        :param name: A part of the name, in any letter case
        :param text: A part of the name or the value
        :param exact: name and text must match whole
        :param state: Such as focused, checked, enabled or editable
        :param window: Only windows with this ref, title or app
        :param hidden: If nothing on the screen matches, try what is scrolled away or in closed menus
        :param raw: Keep the nodes that only lay others out. They have no refs
        :param max_depth: Windows are at depth 0
        :param until: Wait for this
        :param timeout_s: How long to wait. Default 0
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "ref": ref,
            "role": role,
            "name": name,
            "text": text,
            "exact": exact,
            "state": state,
            "window": window,
            "hidden": hidden,
            "raw": raw,
            "max_depth": max_depth,
            "limit": limit,
            "until": until,
            "timeout_s": timeout_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("find", t.FindResult, given, patience_s)

    def catch_up(
        self,
        *,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Wait until the desktop has taken the input that was sent with no_wait, and has settled.

        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "computer": computer or self._link.computer,
        }
        return self._link.verb("catch_up", t.Done, given, patience_s)

    def inspect(
        self,
        *,
        at: t.PointInput | None = None,
        for_: Literal["click", "scroll", "key", "type"] | None = None,
        settle: bool | None = None,
        patch: str | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.InspectResult]:
        """
        Give the locator of what lies at a point, or else of what has the keyboard, and the signs of the latest
        action so far. Lessons use it.

        :param for_: The action that follows, whose effect is counted from now
        :param settle: First wait for the desktop to settle
        :param patch: Only read the words of a locator's patch
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "at": at,
            "for": for_,
            "settle": settle,
            "patch": patch,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("inspect", t.InspectResult, given, patience_s)

    def say(
        self,
        *,
        text: str,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Show a line of narration to those who watch, and put it into the journal.

        :param text: Up to 500 characters
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "text": text,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("say", t.Done, given, patience_s)

    def safety(
        self,
        *,
        action: Literal["status", "request", "revoke", "reset_counters"],
        minutes: float | None = None,
        reason: str | None = None,
        wait_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.SafetyStatus]:
        """
        status: how the gates stand on a computer. request: ask a person to approve your input and changes there for
        some minutes, and wait for the answer. revoke: give that up. reset_counters: ask a person to empty the rate
        limit's minute.

        :param minutes: For request. Default 5; more than approval_minutes is cut to that
        :param reason: Shown to the person. Up to 200 characters
        :param wait_s: How long to wait for the answer. With 0 the question is opened, and the status comes back at
        once
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "minutes": minutes,
            "reason": reason,
            "wait_s": wait_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("safety", t.SafetyStatus, given, patience_s)

    def list_files(
        self,
        *,
        path: str | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Folder]:
        """
        List a folder: its folders first, then the rest, each by name.

        :param path: Default: /workspace
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "path": path,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("list_files", t.Folder, given, patience_s)

    def thumbnail(
        self,
        *,
        width: int | None = None,
        unless: str | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Get a small JPEG of a running computer's screen. It starts nothing, and does not count as use. The reply's
        frame changes when the screen does.

        :param width: Default 480
        :param unless: A frame. If the screen still shows it, no image comes
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "width": width,
            "unless": unless,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("thumbnail", t.Done, given, patience_s)

    def timeline(
        self,
        *,
        limit: int | None = None,
        before: int | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.TimelineResult]:
        """
        List the latest actions on a computer, oldest first, each with its target, result, network decisions and
        frame. Only the operator sees the operator's verbs.

        :param limit: Up to 1,000. Default 200
        :param before: Only actions with a lower id
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "limit": limit,
            "before": before,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("timeline", t.TimelineResult, given, patience_s)

    def stored_frame(
        self,
        *,
        id: str,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Get the picture that the journal keeps of a frame. The computer need not run.

        :param id: A frame, as timeline names it
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "id": id,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("stored_frame", t.Done, given, patience_s)

    def episode(
        self,
        *,
        action: Literal["start", "end"],
        name: str | None = None,
        data: Mapping[str, Any] | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Mark the start or the end of an episode in a computer's journal. In a trajectory, the calls between the two
        carry its name.

        :param name: For start. It ends the episode before it
        :param data: Your own, such as the task or a score: up to 1,800 bytes of JSON
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "name": name,
            "data": data,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("episode", t.Done, given, patience_s)

    def hud(
        self,
        *,
        duration_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Show a small display of the pointer's place and your own input on the screen, for a person who watches. It
        returns at once, never shows a person's keys, and is left out of screenshots.

        :param duration_s: Default 10, at most 600
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "duration_s": duration_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("hud", t.Done, given, patience_s)

    def monitor(
        self,
        *,
        action: Literal["start", "stop", "status", "read", "clear"],
        minutes: float | None = None,
        max_buffer: int | None = None,
        include_release: bool | None = None,
        limit: int | None = None,
        flush: bool | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.MonitorResult]:
        """
        The input monitor, for debugging shortcuts and focus: the keys, buttons and focus changes of a desktop, kept
        in memory. The operator must enable it, a person must approve each start, and a banner on that desktop says
        so while it runs.

        :param minutes: For start: how long to ask for. Default 5
        :param max_buffer: For start: events to keep. Default 5000, at most 100000
        :param include_release: For start: also keep keys and buttons going up
        :param limit: For read: how many of the latest events. Default 100
        :param flush: For read: give the oldest events instead, and remove them
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "minutes": minutes,
            "max_buffer": max_buffer,
            "include_release": include_release,
            "limit": limit,
            "flush": flush,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("monitor", t.MonitorResult, given, patience_s)

    def cdp(
        self,
        *,
        ttl_s: float | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Link]:
        """
        Get an expiring WebSocket address at which Playwright (connectOverCDP) or Puppeteer (connect) attaches to
        the computer's browser.

        :param ttl_s: How long the address lasts. Default 4 hours, at most 24
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "ttl_s": ttl_s,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("cdp", t.Link, given, patience_s)

    def signin(
        self,
        *,
        action: Literal["import", "export"],
        state: Any | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.SignInResult]:
        """
        Import or export the browser's cookies and localStorage, in Playwright's storage-state format. An import
        adds to what is there. Needs a token with the scope operator.

        :param state: For import: what a storage-state file holds
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "state": state,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("signin", t.SignInResult, given, patience_s)

    def network(
        self,
        *,
        action: Literal["status", "set", "allow", "deny"],
        rules: str | None = None,
        all: bool | None = None,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.NetworkResult]:
        """
        Show a computer's network policy and the hosts that it has asked for; or set the policy, or allow or deny
        hosts. Open connections that a change forbids are closed. Needs a token with the scope operator.

        :param rules: Hosts joined by commas; for set, also off or on
        :param all: Change every computer
        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "rules": rules,
            "all": all,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("network", t.NetworkResult, given, patience_s)

    def kept(
        self,
        *,
        action: Literal["list", "undo", "purge"],
        computer: str | None = None,
        id: str | None = None,
        all: bool | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.KeptResult]:
        """
        List the computers that resets and destroys have kept; or undo the latest one of a computer; or purge them
        at once. Needs a token with the scope operator.

        :param computer: Default: the handle's computer, or else "default"
        :param id: One that list shows. Default: for undo the latest, and for purge all of that computer
        :param all: For purge: those of every computer
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "computer": computer or self._link.computer,
            "id": id,
            "all": all,
        }
        return self._link.verb("kept", t.KeptResult, given, patience_s)

    def save_template(
        self,
        *,
        name: str,
        computer: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.SnapshotResult]:
        """
        Make a snapshot a template of the same name, which only the operator can delete. If there is no such
        snapshot, save the computer as one first. Needs a token with the scope operator.

        :param computer: Default: the handle's computer, or else "default"
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "name": name,
            "computer": computer or self._link.computer,
        }
        return self._link.verb("save_template", t.SnapshotResult, given, patience_s)


class Verbs(ComputerVerbs):
    """Every verb that does not stream."""

    def presence(
        self,
        *,
        action: Literal["status", "check", "enrol", "delete"],
        name: str | None = None,
        camera_index: int | None = None,
        tolerance: float | None = None,
        wait_s: float | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.PresenceResult]:
        """
        check: ask the operator to look into their camera in the console, and learn whether they are present or
        absent. enrol and delete ask them to add or remove their face there. status lists the faces by name. The
        operator must enable it. It is not authentication.

        :param name: For enrol and delete
        :param camera_index: Which of the browser's cameras to offer first. Default 0
        :param tolerance: For check: lower is stricter. Default 0.6, which is also the most
        :param wait_s: How long to wait for the operator. Default 45
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "name": name,
            "camera_index": camera_index,
            "tolerance": tolerance,
            "wait_s": wait_s,
        }
        return self._link.verb("presence", t.PresenceResult, given, patience_s)

    def face(
        self,
        *,
        action: Literal["status", "enrol", "check", "delete", "decline"],
        name: str | None = None,
        descriptor: Sequence[float] | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.FaceStatus]:
        """
        Enrol, check or delete the operator's face, decline what an agent has asked for, or say how the presence
        check stands. Needs a token with the scope operator.

        :param name: For enrol and delete
        :param descriptor: For enrol and check, over HTTP only: what the face library made of a face. A check
        without one saw no face
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "name": name,
            "descriptor": descriptor,
        }
        return self._link.verb("face", t.FaceStatus, given, patience_s)

    def remove_secret(
        self,
        *,
        name: str,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Delete a secret. Its value is no longer scrubbed. Needs a token with the scope operator.

        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "name": name,
        }
        return self._link.verb("remove_secret", t.Done, given, patience_s)

    def stop_all(
        self,
        *,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Throw the stop switch: cancel the calls under way, pause every job, and refuse input, changes and launches
        until resume_all. Needs a token with the scope operator.

        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
        }
        return self._link.verb("stop_all", t.Done, given, patience_s)

    def resume_all(
        self,
        *,
        patience_s: float | None = None,
    ) -> t.Reply[t.Done]:
        """
        Clear the stop switch, and let paused jobs go on. Needs a token with the scope operator.

        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
        }
        return self._link.verb("resume_all", t.Done, given, patience_s)

    def approve(
        self,
        *,
        action: Literal["status", "grant", "deny", "revoke", "reset_counters"],
        computer: str | None = None,
        id: str | None = None,
        minutes: float | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Approvals]:
        """
        Answer a question with grant or deny; approve a computer unasked; revoke approvals; empty the rate limit's
        minute; or list how the gates stand. Needs a token with the scope operator.

        :param computer: Default: all; for grant, the one that is asked about or needs approval
        :param id: For grant and deny: the question
        :param minutes: For grant. Default: as asked, or 5
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "computer": computer,
            "id": id,
            "minutes": minutes,
        }
        return self._link.verb("approve", t.Approvals, given, patience_s)

    def build_image(
        self,
        *,
        template: str | None = None,
        rebuild: bool | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.BuiltImage]:
        """
        Build a template's image if there is none. Computers that exist keep the image that they were made from.
        Needs a token with the scope operator.

        :param template: Default: the template setting
        :param rebuild: Build it anew, with today's packages
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "template": template,
            "rebuild": rebuild,
        }
        return self._link.verb("build_image", t.BuiltImage, given, patience_s)

    def storage(
        self,
        *,
        action: Literal["usage", "prune", "delete_volume"],
        volume: str | None = None,
        cache: bool | None = None,
        before_restore_s: float | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.StorageResult]:
        """
        Show disk use; or prune the images and downloads that nothing needs; or delete a volume that no computer
        has. Needs a token with the scope operator.

        :param cache: Prune the cache too, which other homes may share
        :param before_restore_s: Also delete the snapshots that restores made at least this long ago
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "volume": volume,
            "cache": cache,
            "before_restore_s": before_restore_s,
        }
        return self._link.verb("storage", t.StorageResult, given, patience_s)

    def pool(
        self,
        *,
        action: Literal["list", "set"],
        name: str | None = None,
        count: int | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.PoolResult]:
        """
        List the pools; or keep some computers of a snapshot or a template started, for forks and launches to take.
        Needs a token with the scope operator.

        :param name: A snapshot or a template
        :param count: 0 ends the pool
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "name": name,
            "count": count,
        }
        return self._link.verb("pool", t.PoolResult, given, patience_s)

    def journal(
        self,
        *,
        computer: str | None = None,
        limit: int | None = None,
        before: int | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.JournalResult]:
        """
        List the latest entries of the journal, oldest first. Needs a token with the scope operator.

        :param computer: Default: all
        :param limit: Up to 1,000. Default 50
        :param before: Only entries with a lower id
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "computer": computer,
            "limit": limit,
            "before": before,
        }
        return self._link.verb("journal", t.JournalResult, given, patience_s)

    def serve(
        self,
        *,
        action: Literal["status", "start", "reset"],
        listen: str | None = None,
        public_url: str | None = None,
        port_url: str | None = None,
        tls_cert: str | None = None,
        tls_key: str | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Serving]:
        """
        start: answer HTTP, now and whenever the daemon runs. A setting that is left out stays as it was, and an
        empty one is cleared. reset: forget the settings, and listen only on loopback, for links and tokens. Needs a
        token with the scope operator.

        :param listen: HOST:PORT. Default: a free port on 127.0.0.1
        :param public_url: What links start with, such as https://cubicle.example.com
        :param port_url: Where shared ports are reached, such as https://*.ports.example.com. Default: each on a
        port of its own
        :param tls_cert: A PEM file on the daemon's host
        :param tls_key: A PEM file on the daemon's host
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "listen": listen,
            "public_url": public_url,
            "port_url": port_url,
            "tls_cert": tls_cert,
            "tls_key": tls_key,
        }
        return self._link.verb("serve", t.Serving, given, patience_s)

    def token(
        self,
        *,
        action: Literal["create", "list", "revoke"],
        name: str | None = None,
        scope: Literal["read", "use", "operator"] | None = None,
        computers: list[str] | None = None,
        ttl_s: float | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Credentials]:
        """
        Create, list or revoke tokens for HTTP. A token's key is shown once. Revoking a token ends its open calls,
        and the links and tokens that it made. Needs a token with the scope operator.

        :param scope: Default: use
        :param computers: The only ones that it reaches. Default: all
        :param ttl_s: Default: until it is revoked
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "name": name,
            "scope": scope,
            "computers": computers,
            "ttl_s": ttl_s,
        }
        return self._link.verb("token", t.Credentials, given, patience_s)

    def links(
        self,
        *,
        action: Literal["owner", "list", "revoke"],
        computer: str | None = None,
        id: str | None = None,
        all: bool | None = None,
        patience_s: float | None = None,
    ) -> t.Reply[t.Credentials]:
        """
        owner: make a link that signs one browser in as the owner, once. list: show the live links and signed-in
        browsers. revoke: end one of them, or all. Needs a token with the scope operator.

        :param computer: The computer to open, or whose links are meant
        :param id: For revoke
        :param all: For revoke, in place of id
        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
            "computer": computer,
            "id": id,
            "all": all,
        }
        return self._link.verb("links", t.Credentials, given, patience_s)

    def daemon(
        self,
        *,
        action: Literal["status", "exit", "down"],
        patience_s: float | None = None,
    ) -> t.Reply[t.DaemonStatus]:
        """
        Describe the daemon; or let it finish its calls and exit, leaving the computers running; or take both it and
        them down. Needs a token with the scope operator.

        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
            "action": action,
        }
        return self._link.verb("daemon", t.DaemonStatus, given, patience_s)
