"""An evaluation loop on four forks at once. Set CUBICLE_URL and CUBICLE_TOKEN, and run: python3 evaluate.py EPISODES FOLDER"""

import asyncio
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path

from cubicle_sdk import AsyncComputer, AsyncCubicle

FORKS = 4
SERVER = ["python3", "-m", "http.server", "8000", "--directory", "shop"]
READ_ORDERS = ["python3", "-c", "import urllib.request as r; print(r.urlopen('http://localhost:8000/orders').read().decode())"]


async def agent(pc: AsyncComputer, item: str) -> None:
    """Put your model's loop here."""
    await pc.write_file(path="shop/orders", content=f"{item}\n", append=True)


async def orders(pc: AsyncComputer) -> list[str]:
    await pc.wait(until="port", value="8000", timeout_s=60)
    reply = await pc.exec(argv=READ_ORDERS)
    assert reply.result.exit_code == 0, reply.text
    return reply.result.stdout.split()


async def episode(pc: AsyncComputer, snapshot: str, item: str, folder: Path) -> bool:
    # The state is clean if no file differs from the snapshot, and the server has come back with no orders.
    changes = await pc.snapshot(action="diff", name=snapshot, path="/workspace")
    assert changes.result.diff and not changes.result.diff.files, changes.text
    assert await orders(pc) == []

    await pc.episode(action="start", name=item, data={"task": f"Order {item}."})
    await agent(pc, item)
    passed = await orders(pc) == [item]
    await pc.episode(action="end", data={"passed": passed})
    await pc.save_trajectory(folder / f"{item}.jsonl", item)

    await pc.snapshot(action="restore", name=snapshot, discard=True)
    return passed


async def worker(base: AsyncComputer, snapshot: str, items: Iterator[str], folder: Path) -> int:
    async with base.fork(snapshot) as pc:
        return sum([await episode(pc, snapshot, item, folder) for item in items])


async def main(episodes: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # ttl_s cleans up if this program is killed. The forks get it too.
    async with AsyncCubicle().launch(template="headless", network="off", ttl_s=3600) as base:
        await base.upload("shop/orders", "")
        await base.spawn(argv=SERVER, autostart=True)
        snapshot = (await base.snapshot(action="save")).result.snapshots[0].name
        try:
            # The journal goes by a computer's name, and the next run's forks have the same names.
            run = secrets.token_hex(3)
            items = (f"item-{run}-{n}" for n in range(episodes))
            async with asyncio.TaskGroup() as group:
                workers = [group.create_task(worker(base, snapshot, items, folder)) for _ in range(FORKS)]
        finally:
            await base.snapshot(action="delete", name=snapshot)
    print(f"{sum(w.result() for w in workers)} of {episodes} episodes passed")


asyncio.run(main(int(sys.argv[1]), Path(sys.argv[2])))
