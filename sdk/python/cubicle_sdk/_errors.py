"""How calls fail."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from .types import Code, Failure, Reply, StepsResult

T = TypeVar("T")


class CubicleError(Exception):
    """A call that failed. Act on the code, which is stable across releases."""

    code: Code | str
    reason: str
    """The cause alone. str() also has the code and the next step."""
    next: str
    """What to try instead, or ""."""

    def __init__(self, code: str, reason: str, next: str = "") -> None:
        super().__init__(f"{code}: {reason}" + (next and f"\nNext: {next}"))
        self.code, self.reason, self.next = code, reason, next

    def __reduce__(self) -> tuple[Any, ...]:
        # A process pool pickles errors, and would call __init__ with the whole message.
        return Exception.__new__, (type(self), *self.args), {**vars(self), "args": self.args}


class DryRunError(CubicleError):
    """A change that the daemon checked and recorded, and did not carry out."""

    def __init__(self) -> None:
        super().__init__(
            "dry_run",
            "nothing was done, because the daemon is in a dry run",
            "the operator can switch off the setting dry_run",
        )


class StepsError(CubicleError):
    """A run of steps that stopped early. The code is that of the step."""

    run: StepsResult
    """The report, with the steps that did run."""

    def __init__(self, run: StepsResult) -> None:
        cause = (run.steps[-1].error if run.steps else None) or Failure(code="failed", message=run.stop_reason)
        super().__init__(cause.code, f"stopped at step {run.completed + 1} of {run.total}: {cause.message}", cause.next)
        self.run = run


def broken(cause: Exception | str) -> CubicleError:
    reason = f"no whole answer came from the daemon: {cause}"
    return CubicleError("outcome_unknown", reason, "check the computer's state before you repeat the call")


def expect(part: T | None, what: str, reply: Reply[object]) -> T:
    """Returns a part of a reply that the daemon always sends for such a call."""
    if not part:
        raise CubicleError("failed", f"there is no {what}: {reply.text}")
    return part


@contextmanager
def unless_gone() -> Iterator[None]:
    """Lets a clean-up pass over what is not there any more."""
    try:
        yield
    except CubicleError as error:
        if error.code != "not_found":
            raise
