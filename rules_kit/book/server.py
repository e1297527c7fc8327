"""One Jupyter server for both views of the book: Voilà to read, JupyterLab to tinker."""

import os
import secrets
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click
from jupyter_server.serverapp import ServerApp
from tornado.web import url
from traitlets.config import Config

from . import outputs
from .pairs import drop_widget_views
from .readers_view import ReadersView


def _before_saving(model: dict[str, Any], **_: object) -> None:
    if model["type"] == "notebook":
        drop_widget_views(model["content"])


def _without_mathjax_host(page: dict[str, Any], **_: object) -> dict[str, Any]:
    return page | {"fullMathjaxUrl": None, "mathjaxConfig": None}


def page_settings(view: ReadersView) -> Config:
    """How Voilà shows a chapter."""
    config = Config()
    config.VoilaConfiguration.template = "rulebook"
    config.VoilaConfiguration.progressive_rendering = True
    config.VoilaConfiguration.extension_allowlist = [
        "@jupyter-widgets/jupyterlab-manager",
        "@voila-dashboards/widgets-manager8",
        "anywidget",
    ]
    config.VoilaConfiguration.page_config_hook = _without_mathjax_host
    config.VoilaConfiguration.prelaunch_hook = view.write_page
    config.KernelManager.transport_encryption = "auto"
    config.MultiKernelManager.transport_encryption = "auto"
    config.LabApp.log_level = "ERROR"
    # Voilà cannot end a kernel on a server with a token, so those whose page has closed are culled.
    config.MappingKernelManager.cull_idle_timeout = 60
    config.MappingKernelManager.cull_interval = 20
    config.ContentsManager.pre_save_hook = _before_saving
    config.LabApp.news_url = None
    config.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
    config.LabApp.extension_manager = "readonly"
    return config


def serve(root: Path, contents: Path, *, lab: bool, port: int, browser: bool) -> None:
    """Serve `root` on loopback, opening at the notebook `contents`, until the reader stops it."""
    for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        paths = [str(Path(__file__).with_name("share")), os.environ.get(variable, "")]
        os.environ[variable] = os.pathsep.join(filter(None, paths))
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # Chapters must run on this Python, not on another kernel.
    view = "lab/tree" if lab else "voila/render"
    page = f"/{view}/{quote(contents.relative_to(root).as_posix())}"
    token = secrets.token_hex(24)
    readers_view = ReadersView(root, contents.parent)
    app = ServerApp.instance(config=page_settings(readers_view))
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
    }
    with warnings.catch_warnings(record=True):  # Jupyter's notes to itself would only alarm a player.
        app.initialize([f"--{name}={value}" for name, value in settings.items()])
    app.web_app.add_handlers(".*$", readers_view.routes())  # type: ignore[no-untyped-call]
    # The first route that fits is taken, and Voilà has already added its own.
    app.web_app.default_router.rules.insert(0, url(outputs.ADDRESS, outputs.OneOutputAtATime))
    welcome = (
        "The book is open. If no browser shows it, go to this address:\n\n"
        f"    http://127.0.0.1:{app.port}{page}?token={token}\n\n"
        f"Your files are in {root}\nKeep this window open while you read. Ctrl+C closes the book."
    )
    app.io_loop.add_callback(click.echo, welcome)  # Not before the server listens.
    app.start()
