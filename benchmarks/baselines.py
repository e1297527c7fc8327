"""The usual way to do the same in a notebook: ipywidgets, an Output, and a fresh pyplot figure."""

import asyncio
from collections.abc import Callable

import ipywidgets
import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.colors import ListedColormap

from rules_kit import solve
from rules_kit.core.board.spaces import cell, column_name
from rules_kit.core.dice import sum_of

from .boards import brickfield

FACES = ((0, 0, 0, 1, 1, 2), (0, 0, 1, 1, 1, 2), (0, 1, 1, 1, 1, 2))


def interact(draw: Callable[..., None], **sliders: object) -> None:
    """`interact`'s own widget, made after the cell ends: Voilà may stall on a cell that fills an Output."""

    def show() -> None:
        box.children = [ipywidgets.interactive(draw, **sliders)]

    box = ipywidgets.VBox()
    display(box)
    asyncio.get_running_loop().call_later(1, show)


def board() -> None:
    """Terrain, grid, the cost on each pip in reach, and the figure. The same engine solves it."""
    field = brickfield(30)
    rows = [[".FWTB".index(pip[0]) for pip in line.split()] for line in field.get("board.map").splitlines()]

    def draw(row: int) -> None:
        legs = [f"O{row}", f"P{row}"]
        reach = solve(field.change({"Comet.legs": legs})).answer["reach"]
        dearest_first = sorted(reach, key=reach.get, reverse=True)
        costs = {pip: reach[stance] for stance in dearest_first for pip in stance.split("+")}
        _, axes = plt.subplots(figsize=(8, 8))
        axes.imshow(rows, cmap=ListedColormap(["#ddd", "#9c8", "#9ce", "#fff", "#d98"]))
        axes.set_xticks(range(30), map(column_name, range(30)), size=7)
        axes.set_yticks(range(30), map(str, range(1, 31)), size=7)
        axes.hlines([line + 0.5 for line in range(29)], -0.5, 29.5, "#aaa", linewidth=0.5)
        axes.vlines([line + 0.5 for line in range(29)], -0.5, 29.5, "#aaa", linewidth=0.5)
        for space, cost in costs.items():
            axes.text(*cell(space), str(cost), ha="center", va="center", size=8)
        axes.plot(*zip(*map(cell, legs), strict=True), "ro-")
        plt.show()

    interact(draw, row=ipywidgets.IntSlider(15, 14, 16))


def odds() -> None:
    def draw(action: int) -> None:
        rolled = sum_of(zip((action, 6, 10), FACES, strict=True))
        _, axes = plt.subplots(figsize=(4.8, 2.9))
        colours = ["green" if total >= 20 else "grey" for total in rolled.totals]
        axes.bar(rolled.totals, [float(rolled.exactly(total)) for total in rolled.totals], color=colours)
        axes.set(title=f"{float(rolled.at_least(20)):.1%} to hit", xlabel="Strikes rolled", ylabel="Chance")
        plt.show()

    interact(draw, action=ipywidgets.IntSlider(1, 1, 60))
