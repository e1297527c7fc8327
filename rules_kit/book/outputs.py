"""Sends a cell's outputs to the reader's view one at a time.

Voilà's page drops every output of a message that follows a widget which it has not yet loaded.
"""

from typing import Any

from voila.tornado.execution_request_handler import ExecutionRequestHandler

ADDRESS = r"/voila/execution/(?P<kernel_id>[\w-]+)"


class OneOutputAtATime(ExecutionRequestHandler):  # type: ignore[misc]
    """Stands in for Voilà's own handler at `ADDRESS`."""

    def write_message(self, message: Any, binary: bool = False) -> Any:
        outputs = message["payload"].get("output_cell", {}).get("outputs", [])
        for output in outputs[:-1]:
            # The page stops listening at the last cell, so these leave out how many cells there are.
            part = {"cell_index": message["payload"]["cell_index"], "output_cell": {"outputs": [output]}}
            super().write_message({**message, "payload": part})
        if outputs:
            message = {**message, "payload": {**message["payload"], "output_cell": {"outputs": outputs[-1:]}}}
        return super().write_message(message, binary)
