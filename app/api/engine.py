"""Whether the engine is ready. At the first start it is compiled while the page is already up."""

import logging
import threading
from collections.abc import Callable

import anyio

from app.api.budget import BusyError, Gate

POLL_SECONDS = 0.1

logger = logging.getLogger("playground")


class Engine:
    def __init__(self) -> None:
        self.is_compiling = False
        # Whether no kernel is left to compile, not even one that requests do not wait for.
        self.is_complete = False
        self._failure: str | None = None

    @property
    def is_ready(self) -> bool:
        return not (self.is_compiling or self._failure)

    def compile_in_background(
        self, needed: Callable[[], None], later: Callable[[], None] = lambda: None
    ) -> None:
        """Requests wait for what is `needed`, and not for what comes `later`."""
        self.is_compiling = True
        threading.Thread(target=self._compile, args=(needed, later), daemon=True).start()

    def check(self) -> None:
        """Refuse unless it is ready now."""
        if self._failure:
            raise BusyError(self._failure, "engine_failed")
        if self.is_compiling:
            raise BusyError("The server is compiling its engine. Try again shortly.", "compiling")

    async def wait(self, gate: Gate) -> None:
        """A waiting request holds no thread, and its time budget has not begun."""
        while self.is_compiling and not gate.closing:
            await anyio.sleep(POLL_SECONDS)
        self.check()

    def _compile(self, needed: Callable[[], None], later: Callable[[], None]) -> None:
        try:
            needed()
        except Exception:
            logger.exception("The engine could not be compiled.")
            self._failure = "The server could not compile its engine. Its log has the cause."
        self.is_compiling = False
        if self.is_ready:
            later()
            self.is_complete = True
