"""Adds the brickfield's fresh numbering to the controls for a random direction."""

from dataclasses import replace
from random import Random

from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button
from rules_kit.games.toy_battle.common.directions import COMPASS
from rules_kit.games.toy_battle.common.ui.random_direction import direction_buttons, direction_ui

from ..pieces import BrickPosition
from ..random_direction import AnyOrderAsk


def _renumber(random: Random) -> Changes:
    return {"ask.order": random.sample(list(COMPASS), len(COMPASS)), "ask.first": None, "ask.roll": None}


def _buttons(position: BrickPosition, ask: AnyOrderAsk, ruling: Ruling) -> list[Button]:
    return [*direction_buttons(position, ask, ruling), Button("renumber", "Number them afresh", _renumber)]


DIRECTION_UI = replace(direction_ui("pip"), buttons=_buttons)
