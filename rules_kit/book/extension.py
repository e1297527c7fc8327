"""The Jupyter server extension, which gives the book its own pages under `rules-kit` and any other Jupyter.

It takes only the requests that are about the book. Other notebooks keep Voilà's own pages and settings.
"""

from asyncio import create_task
from collections.abc import Callable
from pathlib import Path
from typing import Any
from uuid import uuid4

from jupyter_server.serverapp import ServerApp
from tornado.httputil import HTTPServerRequest
from tornado.ioloop import PeriodicCallback
from tornado.routing import PathMatches, Rule
from traitlets import Integer, Unicode
from traitlets.config import Configurable
from voila.configuration import VoilaConfiguration
from voila.paths import collect_template_paths
from voila.tornado.execution_request_handler import ExecutionRequestHandler
from voila.tornado.handler import TornadoVoilaHandler

from . import head_start
from .kernels import PageClosed, PageKernels
from .outputs import CellRunner
from .pairs import drop_widget_views
from .readers_view import ReadersView


class Rulebook(Configurable):
    """The extension's settings."""

    folder = Unicode(help="The book's folder, on a server that is for the book alone.").tag(config=True)
    patience_minutes = Integer(
        12 * 60, min=1, help="How long the kernel of a page that has lost its connection is kept."
    ).tag(config=True)


class _ChapterPage(TornadoVoilaHandler):  # type: ignore[misc]
    """Voilà's page for a notebook, with the book's frame and with a kernel that the book looks after."""

    def initialize(self, view: ReadersView, kernels: PageKernels, **voila: Any) -> None:
        super().initialize(**voila)
        self.view, self.kernels = view, kernels
        self.notebook: Any = None
        self.page_id = uuid4().hex

    def write_page(self, notebook: Any, **_: object) -> None:
        """Voilà's hook, which it calls before the kernel starts."""
        self.notebook = notebook
        self.kernels.loading.add(self.page_id)
        self.view.write_page(self, notebook, self.page_id)

    def _take_kernel(self) -> str:
        """Voilà leaves the notebook under its kernel's id, for the handler that `CellRunner` replaces."""
        waiting = ExecutionRequestHandler._execution_data
        kernel_id: str = next(key for key, left in waiting.items() if left["nb"] is self.notebook)
        self.kernels.add(kernel_id, waiting.pop(kernel_id)["nb"])
        return kernel_id

    async def get_generator(self, path: str) -> Any:
        kernel_id = ""
        async for html in super().get_generator(path):
            kernel_id = kernel_id or self._take_kernel()
            yield html
        # Not sooner, for Voilà fails if a kernel ends while it is starting.
        await self.kernels.page_is_sent(self.page_id, kernel_id)
        if (kernel := self.kernels.open.get(kernel_id)) and kernel_id in self.kernel_manager:
            started = self.kernel_manager.get_kernel(kernel_id)
            kernel.head_start = create_task(head_start.give(started, kernel.notebook))

    def on_connection_close(self) -> None:
        self.kernels.loading.discard(self.page_id)

    def on_finish(self) -> None:
        """A page that failed was never sent in full."""
        self.kernels.loading.discard(self.page_id)


def _voila_settings(app: ServerApp) -> Any:
    return VoilaConfiguration(
        parent=app,
        template="rulebook",
        allow_template_override="NO",
        progressive_rendering=True,
        extension_allowlist=[
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager8",
            "anywidget",
        ],
        page_config_hook=lambda page, **_: page | {"fullMathjaxUrl": None, "mathjaxConfig": None},
        prelaunch_hook=_ChapterPage.write_page,
    )


class _OnlyIf(PathMatches):
    """An address with one group, which is left to the later routes unless `is_ours` accepts that group."""

    def __init__(self, pattern: str, is_ours: Callable[[str], bool]) -> None:
        super().__init__(pattern)
        self.is_ours = is_ours

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        found = super().match(request)
        return found if found and self.is_ours(found["path_args"][0].decode(errors="replace")) else None


def _take_over_from_voila(app: ServerApp, view: ReadersView, kernels: PageKernels) -> None:
    ours = {"kernels": kernels}
    settings = _voila_settings(app)
    page = {
        **ours,
        "view": view,
        "config": app.config,
        "voila_configuration": settings,
        "template_paths": collect_template_paths(["voila", "nbconvert"], settings.template),
    }
    voila = view.pattern("voila/")
    # The first route that fits is taken, so these go ahead of Voilà's own.
    app.web_app.default_router.rules[:0] = [
        Rule(_OnlyIf(rf"{voila}render/(.*\.ipynb)", view.frames), _ChapterPage, page),
        Rule(_OnlyIf(f"{voila}execution/(.*)", kernels.answers_for), CellRunner, ours),
        Rule(_OnlyIf(f"{voila}api/shutdown/(.*)", kernels.answers_for), PageClosed, ours),
    ]


def _load_jupyter_server_extension(app: ServerApp) -> None:
    settings = Rulebook(parent=app)
    view = ReadersView(Path(app.root_dir), Path(settings.folder) if settings.folder else None, app.base_url)
    kernels = PageKernels(app.kernel_manager, settings.patience_minutes)

    def before_saving(model: dict[str, Any], path: str, **_: object) -> None:
        is_in_book = model["type"] == "notebook" and view.book_of(view.file(path))
        if is_in_book and any("rules_kit" in str(cell["source"]) for cell in model["content"]["cells"]):
            drop_widget_views(model["content"])

    # Extensions load in the order of their names, so Jupytext has already put in its own contents manager.
    app.contents_manager.register_pre_save_hook(before_saving)  # type: ignore[no-untyped-call]
    app.web_app.add_handlers(".*$", view.routes())  # type: ignore[no-untyped-call]
    _take_over_from_voila(app, view, kernels)
    PeriodicCallback(kernels.count_a_minute, 60_000).start()


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
