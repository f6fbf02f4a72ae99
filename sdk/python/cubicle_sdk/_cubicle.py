# Code generated from _async_cubicle.py by `go test ./internal/api/sdkgen -update`. DO NOT EDIT.
"""The client."""

from collections.abc import Generator
from dataclasses import replace
from typing import Self

from ._computer import Computer
from ._link import Link
from ._verbs import Verbs
from ._errors import expect
from ._http import address_of
from .types import ComputerInfo, Event


class Cubicle(Verbs):
    """A daemon. Each verb that does not stream is a method, and manage is the verb computer.

    Any number of calls may be under way at once.
    """

    def __init__(self, url: str | None = None, token: str | None = None) -> None:
        """Checks the address and the key, by default CUBICLE_URL and CUBICLE_TOKEN. It sends nothing."""
        self._link = Link(address_of(url, token))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """There is nothing to close, since each call has a connection of its own."""

    def computer(self, name: str = "default") -> Computer:
        """Returns a handle on a computer, without a call. "default" is made on first use."""
        return Computer(replace(self._link, computer=name))

    def launch(
        self,
        name: str | None = None,
        *,
        template: str | None = None,
        size: str | None = None,
        screen: str | None = None,
        network: str | None = None,
        bundle: str | None = None,
        env: list[str] | None = None,
        volumes: list[str] | None = None,
        skill: str | None = None,
        ttl_s: float | None = None,
    ) -> Computer:
        """Makes a computer, and returns once it is ready. manage describes these arguments, and has the rarer ones."""
        reply = self.manage(
            action="launch",
            computer=name,
            template=template,
            size=size,
            screen=screen,
            network=network,
            bundle=bundle,
            env=env,
            volumes=volumes,
            skill=skill,
            ttl_s=ttl_s,
        )
        made = expect(reply.result.computers, "computer", reply)[0]
        return Computer(replace(self._link, computer=made.name), made)

    def computers(self) -> list[ComputerInfo]:
        """Lists those that the token reaches."""
        reply = self.manage(action="list")
        return reply.result.computers

    def events(self) -> Generator[Event, None, None]:
        """Yields what happens on the computers that the token reaches, from the first read on."""
        return self._link.events()
