"""Runs a notebook for the reader's view, and sends the page each cell's outputs.

It stands in for Voilà's own handler, which hides what a mistake was and fails when a reader leaves early.
"""

import asyncio
import logging
import re
from contextlib import suppress
from typing import Any

from jupyter_server.auth.decorator import ws_authenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.base.websocket import WebSocketMixin
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from rules_kit.core.errors import ScenarioError

from .kernels import PageKernels

Output = dict[str, Any]
_SILENT = logging.Logger(__name__, logging.CRITICAL)
"""nbclient logs an error when a kernel ends under it, as one does whenever a reader leaves early."""
_CELL_FILE = re.compile(r"\([^()]*, (line \d+)\)$")
"""A syntax error ends with the name that Python made up for the cell."""


def _notice(text: str) -> Output:
    """The page shows this kind of output as plain text, whatever is in it."""
    return {"output_type": "stream", "name": "stderr", "text": text}


def _plain_message(error: Output) -> str:
    if error["traceback"] == ScenarioError(error["evalue"])._render_traceback_():
        return "".join(error["traceback"])
    cause = _CELL_FILE.sub(r"(\1)", error["evalue"])
    named = f"{error['ename']}: {cause}" if cause else error["ename"]
    return f"There is a mistake in this cell, which you can mend in JupyterLab.\n{named}"


def _for_readers(outputs: list[Output]) -> list[Output]:
    """Warnings are left out, and an error is its message with no traceback."""
    return [
        _notice(_plain_message(output)) if output["output_type"] == "error" else output
        for output in outputs
        if output.get("name") != "stderr"
    ]


class CellRunner(WebSocketMixin, WebSocketHandler, JupyterHandler):
    """The page sends one message, when it is ready for outputs."""

    def initialize(self, kernels: PageKernels) -> None:
        self.kernels = kernels

    @ws_authenticated
    async def get(self, kernel_id: str) -> None:
        self.kernel_id = kernel_id
        await super().get()

    def on_message(self, message: str | bytes) -> None:
        kernel = self.kernels.open.get(self.kernel_id)
        if kernel and not kernel.run and self.kernel_id in self.kernel_manager:
            kernel.run = asyncio.create_task(self._run(kernel.notebook))

    async def _run(self, notebook: Any) -> None:
        manager = self.kernel_manager.get_kernel(self.kernel_id)
        client = NotebookClient(notebook, km=manager, allow_errors=True, log=_SILENT)
        try:
            await client.async_start_new_kernel_client()
            with suppress(WebSocketClosedError):
                await self._run_cells(client)
        finally:
            if client.kc:
                client.kc.stop_channels()
            self.close()

    async def _run_cells(self, client: NotebookClient) -> None:
        for index, cell in enumerate(client.nb.cells):
            if cell.cell_type != "code":
                continue
            cell.outputs = []
            try:
                await client.async_execute_cell(cell, index, store_history=False)
            except DeadKernelError:
                if self.kernel_id in self.kernels.open:
                    await self._send(index, [_notice("Python stopped at this cell. Reload to try again.")])
                return
            await self._send(index, _for_readers(cell.outputs))

    async def _send(self, index: int, outputs: list[Output]) -> None:
        """One at a time, for the page drops the outputs of a message that follow a widget not yet loaded."""
        batches = [[output] for output in outputs]
        for batch in batches or [[]]:
            payload = {"cell_index": index, "output_cell": {"outputs": batch}}
            await self.write_message({"action": "execution_result", "payload": payload})
