"""One Jupyter server for both views of the book: Voilà to read, JupyterLab to tinker."""

import asyncio
import os
import secrets
import warnings
from pathlib import Path
from urllib.parse import quote

import click
from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

_SECONDS_TO_END = 2


def _quiet_settings() -> Config:
    """Jupyter's warnings, news and offers are not for a player."""
    config = Config()
    config.KernelManager.transport_encryption = "auto"
    config.MultiKernelManager.transport_encryption = "auto"
    config.LabApp.log_level = "ERROR"
    config.LabApp.news_url = None
    config.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
    config.LabApp.extension_manager = "readonly"
    return config


def _end_tasks(loop: asyncio.AbstractEventLoop) -> None:
    """Jupyter stops with requests unfinished, and a thread that one of them started would never exit."""
    loop.set_exception_handler(lambda *_: None)  # Tornado reports each cancelled request as a fault.
    tasks = asyncio.all_tasks(loop)
    for task in tasks:
        task.cancel()
    loop.run_until_complete(asyncio.wait(tasks, timeout=_SECONDS_TO_END) if tasks else asyncio.sleep(0))


def serve(root: Path, contents: Path, *, lab: bool, port: int, browser: bool) -> None:
    """Serve `root` on loopback, opening at the notebook `contents`, until the reader stops it."""
    paths = [str(Path(__file__).with_name("share")), os.environ.get("JUPYTER_CONFIG_PATH", "")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))  # For its `labconfig`.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # Chapters must run on this Python, not on another kernel.
    view = "lab/tree" if lab else "voila/render"
    page = f"/{view}/{quote(contents.relative_to(root).as_posix())}"
    token = secrets.token_hex(24)
    app = ServerApp.instance(config=_quiet_settings(), jpserver_extensions={"rules_kit.book.extension": True})
    # Given as arguments, these win over any Jupyter settings that the reader already has.
    settings = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.port_retries": 50,
        "ServerApp.base_url": "/",
        "ServerApp.root_dir": root,
        "ServerApp.default_url": page,
        "ServerApp.open_browser": browser,
        "ServerApp.allow_root": True,
        "ServerApp.answer_yes": True,
        "ServerApp.log_level": "ERROR",
        "IdentityProvider.token": token,
        "Rulebook.folder": contents.parent,
    }
    with warnings.catch_warnings(record=True):  # Jupyter's notes to itself would only alarm a player.
        app.initialize([f"--{name}={value}" for name, value in settings.items()])
    welcome = (
        "The book is open. If no browser shows it, go to this address:\n\n"
        f"    http://127.0.0.1:{app.port}{page}?token={token}\n\n"
        f"Your files are in {root}\nKeep this window open while you read. Ctrl+C closes the book."
    )
    app.io_loop.add_callback(click.echo, welcome)  # Not before the server listens.
    app.start()
    _end_tasks(app.io_loop.asyncio_loop)  # type: ignore[attr-defined]
