"""Which kernels the book ends. The server's own manager starts real ones in the tests of pages."""

import asyncio
from types import SimpleNamespace

import pytest

from rules_kit.book import kernels as module
from rules_kit.book.kernels import PageKernels


class Manager(dict):
    """Each running kernel's number of connections."""

    def kernel_model(self, kernel_id):
        return {"connections": self[kernel_id]}

    def get_kernel(self, kernel_id):
        return SimpleNamespace(shutting_down=False)

    async def shutdown_kernel(self, kernel_id, now):
        del self[kernel_id]


@pytest.fixture
def kernels(monkeypatch):
    monkeypatch.setattr(module, "_SECONDS_TO_FINISH", 0)
    kernels = PageKernels(Manager(lab=0, reading=1, asleep=0), patience_minutes=30)
    for page in ("reading", "asleep"):
        kernels.add(page, notebook=None)
    return kernels


def running_after(minutes, kernels):
    for _ in range(minutes):
        asyncio.run(kernels.count_a_minute())
    return set(kernels.manager)


def ids_held(kernels):
    collections = [value for value in vars(kernels).values() if type(value) in (set, dict)]
    return set().union(*collections)


def test_only_a_page_that_stays_away_loses_its_kernel(kernels):
    assert running_after(30, kernels) == {"lab", "reading", "asleep"}
    assert running_after(1, kernels) == {"lab", "reading"}
    assert running_after(60, kernels) == {"lab", "reading"}


def test_a_page_that_wakes_is_waited_for_afresh(kernels):
    for connections in (0, 1, 0):
        kernels.manager["asleep"] = connections
        assert "asleep" in running_after(30, kernels)


def test_a_page_may_close_twice_or_after_its_kernel_has_gone_and_cannot_end_another(kernels):
    del kernels.manager["asleep"]
    for kernel_id in ("reading", "reading", "asleep", "lab"):
        asyncio.run(kernels.end(kernel_id))
    assert set(kernels.manager) == {"lab"}


@pytest.mark.parametrize("order", [1, -1], ids=["once it is sent", "before it is sent"])
def test_a_page_that_closes_at_any_moment_ends_its_kernel(kernels, order):
    kernels.loading.add("a page")
    for step in [kernels.page_is_sent("a page", "reading"), kernels.page_has_closed("a page")][::order]:
        assert "reading" in kernels.manager
        asyncio.run(step)
    assert set(kernels.manager) == {"lab", "asleep"}
    assert ids_held(kernels) == {"asleep"}


def test_a_kernel_is_forgotten_however_it_ends(kernels):
    del kernels.manager["reading"]
    asyncio.run(kernels.page_has_closed("a page of an earlier server"))
    running_after(1, kernels)
    assert ids_held(kernels) == {"asleep"}
    running_after(30, kernels)
    assert ids_held(kernels) == set()


def test_a_second_farewell_never_goes_to_voila_but_another_notebooks_does(kernels):
    async def while_it_ends():
        ending = asyncio.create_task(kernels.end("reading"))
        await asyncio.sleep(0)
        assert "reading" in kernels.manager
        assert kernels.answers_for("reading")
        await ending

    asyncio.run(while_it_ends())
    assert [kernels.answers_for(one) for one in ("reading", "asleep", "lab")] == [True, True, False]
