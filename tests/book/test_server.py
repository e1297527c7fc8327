"""The `rules-kit` server's own process."""

import subprocess
import sys

STOPPED_MID_REQUEST = """
import asyncio, pathlib, anyio.to_thread
from jupyter_server.serverapp import ServerApp
from rules_kit.book.server import serve

async def unfinished_request(app):
    await anyio.to_thread.run_sync(int)  # As Jupyter does to read a file.
    app.stop()
    await asyncio.Event().wait()

def start(app, start=ServerApp.start):
    app.io_loop.add_callback(unfinished_request, app)
    start(app)

ServerApp.start = start
serve(pathlib.Path.cwd(), pathlib.Path.cwd() / "index.ipynb", lab=False, port=0, browser=False)
"""


def test_the_book_closes_quietly_in_the_middle_of_a_request(tmp_path):
    command = [sys.executable, "-c", STOPPED_MID_REQUEST]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=60)
    assert (run.returncode, "Traceback" in run.stderr) == (0, False), run.stderr
