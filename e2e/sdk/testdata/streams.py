"""How the Python SDK streams and cleans up, blocking and under asyncio."""
import asyncio
import filecmp
import io
import os
import tracemalloc
from contextlib import aclosing, suppress
from pathlib import Path

from cubicle_sdk import AsyncCubicle, Cubicle, CubicleError

folder = Path(os.environ["FOLDER"])
large, copy = folder / "large", folder / "copy"
with large.open("wb") as file:
    for _ in range(48):
        file.write(os.urandom(1 << 20))


def refused(call, code):
    try:
        call()
    except CubicleError as error:
        assert error.code == code, error
        return
    raise AssertionError(f"it did not fail with {code}")


def wait_for(name):
    return f"until [ -e {name} ]; do sleep 0.1; done"


def blocking(cubicle):
    with suppress(ZeroDivisionError), cubicle.launch(template="headless") as pc:
        tracemalloc.start()
        pc.upload_file("new/folders/large", large)
        pc.download_file("new/folders/large", copy)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert filecmp.cmp(large, copy, shallow=False) and peak < 8 << 20, peak

        # A copy that fails leaves what was there.
        pc.upload("note", "old")
        refused(lambda: pc.upload("note", io.BytesIO(b"new"), size=9), "invalid_argument")
        refused(lambda: pc.upload("note", io.StringIO("new")), "invalid_argument")
        assert b"".join(pc.download_stream("note")) == b"old"
        refused(lambda: pc.download_file("missing", copy), "not_found")
        refused(lambda: Cubicle(os.environ["CUT_URL"], "key").computer().download_file("note", copy), "outcome_unknown")
        assert sorted(folder.iterdir()) == [copy, large] and copy.stat().st_size == 48 << 20
        pc.exec(command="rm -r new")

        parts = pc.spawn(command=f"echo first; {wait_for('go')}; echo é; exit 3").output()
        assert next(parts).stdout == "first\n"
        pc.upload("go", "")
        rest = list(parts)
        assert ("".join(part.stdout for part in rest), rest[-1].exit_code) == ("é\n", 3), rest
        with pc.spawn(command="sleep 600") as job:
            pass
        assert not job.read().running

        with cubicle.computer(pc.name), pc.fork() as fork:
            assert fork.download("note") == b"old"
        pc.episode(action="start", name="last")
        pc.read_file(path="note")
        raise ZeroDivisionError
    refused(pc.info, "not_found")
    steps = list(pc.trajectory("last"))
    assert [step.observation for step in steps if step.verb == "read_file"] == ["old"], steps


async def concurrent(cubicle):
    async with await asyncio.create_task(cubicle.launch(template="headless")) as pc:
        async with aclosing(pc.events()) as events:
            await anext(events)
            await pc.say(text="hello")
            assert await anext(event.text async for event in events if event.kind == "say") == "hello"

        # More calls wait at once than asyncio's own pool has threads.
        waits = [asyncio.create_task(pc.exec(command=f"touch in-{n}; {wait_for('go')}")) for n in range(40)]
        await pc.exec(command="until [ $(ls in-* | wc -l) = 40 ]; do sleep 0.1; done; touch go")
        await asyncio.gather(*waits)

        # Cancelling a task ends its call in the daemon.
        async with aclosing(pc.events()) as events:
            await anext(events)
            endless = asyncio.create_task(pc.exec(command="touch began; sleep 600"))
            await pc.wait(until="file", value="began", timeout_s=60)
            endless.cancel()
            await anext(e async for e in events if e.entry and e.entry.verb == "exec" and e.entry.outcome == "cancelled")

        await pc.upload_file("large", large)
        assert sum([len(chunk) async for chunk in pc.download_stream("large")]) == 48 << 20

        # A handle does not clean up another computer that has got its name.
        await pc.destroy(purge=True)
        other = await cubicle.launch(pc.name, template="headless")
    async with other:
        await other.info()


with Cubicle() as client:
    blocking(client)
asyncio.run(concurrent(AsyncCubicle()))
