"""The kernels behind the pages of the reader's view. Each ends when its reader has left."""

from asyncio import Task, sleep
from dataclasses import dataclass
from typing import Any

from jupyter_server.base.handlers import APIHandler
from tornado.web import authenticated

_SECONDS_TO_FINISH = 3
"""A kernel has this long to answer and keep the last tap of a reader who has left."""


@dataclass
class PageKernel:
    notebook: Any
    page_id: str | None = None
    """Its page, once all of that has been sent."""
    head_start: Task[None] | None = None
    run: Task[None] | None = None
    """The running of the notebook's cells, once the page has asked for it."""
    minutes_away: int = 0


class PageKernels:
    """A page says when it closes. One that only falls silent may be asleep, so it is waited for."""

    def __init__(self, manager: Any, patience_minutes: int) -> None:
        self.manager = manager
        self.patience_minutes = patience_minutes
        self.loading: set[str] = set()
        """The pages that are still being sent to a reader who has not left."""
        self.open: dict[str, PageKernel] = {}
        self._ending: set[str] = set()

    def answers_for(self, page_or_kernel: str) -> bool:
        """For all but other notebooks' running kernels, since a page may still name one that is forgotten."""
        is_ours = page_or_kernel in self.open or page_or_kernel in self._ending
        return is_ours or page_or_kernel not in self.manager

    def add(self, kernel_id: str, notebook: Any) -> None:
        self.open[kernel_id] = PageKernel(notebook)

    async def page_is_sent(self, page_id: str, kernel_id: str) -> None:
        if page_id not in self.loading:
            await self.end(kernel_id)
        elif kernel := self.open.get(kernel_id):
            kernel.page_id = page_id
        self.loading.discard(page_id)

    async def page_has_closed(self, page_or_kernel: str) -> None:
        self.loading.discard(page_or_kernel)
        of_page = {kernel.page_id: kernel_id for kernel_id, kernel in self.open.items()}
        await self.end(of_page.get(page_or_kernel, page_or_kernel))

    async def end(self, kernel_id: str) -> None:
        """A page may say twice that it has closed, and its kernel may have gone already."""
        kernel = self.open.pop(kernel_id, None)
        if kernel is None:
            return
        for task in filter(None, (kernel.head_start, kernel.run)):
            task.cancel()
        self._ending.add(kernel_id)
        try:
            await sleep(_SECONDS_TO_FINISH)
            if kernel_id in self.manager and not self.manager.get_kernel(kernel_id).shutting_down:
                # A busy kernel that is only asked to stop prints a traceback.
                await self.manager.shutdown_kernel(kernel_id, now=True)
        finally:
            self._ending.discard(kernel_id)

    async def count_a_minute(self) -> None:
        """Minutes are counted, not read from the clock, to leave out any time that the server slept."""
        for kernel_id, kernel in list(self.open.items()):
            is_running = kernel_id in self.manager
            is_watched = is_running and self.manager.kernel_model(kernel_id)["connections"]
            kernel.minutes_away = 0 if is_watched else kernel.minutes_away + 1
            if not is_running or kernel.minutes_away > self.patience_minutes:
                await self.end(kernel_id)


class PageClosed(APIHandler):
    """Stands in for Voilà's own handler, which fails on a kernel that has already ended."""

    def initialize(self, kernels: PageKernels) -> None:
        self.kernels = kernels

    @authenticated
    async def post(self, page_or_kernel: str) -> None:
        self.set_status(204)
        self.finish()
        await self.kernels.page_has_closed(page_or_kernel)
