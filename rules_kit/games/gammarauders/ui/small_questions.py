"""The forms and figures of the questions that need only a few lines each."""

from collections.abc import Callable

from rules_kit.core.dice import percent
from rules_kit.core.pictures import Chart, Series, Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi, ShownRoll, carry_out, changed

from ..claim import ClaimAsk
from ..escort import EscortAsk, able_to_join
from ..gammasaurus import GammasaurusAsk
from ..pieces import GammaPiece, GammaPosition, of_kind
from ..players import ORDER_CARDS, deal
from ..refit import RefitAsk
from ..round.harvest import TWO_DICE, HarvestAsk
from ..setup import SetUpAsk
from ..swap import SwapAsk
from ..units import MONSTERS, POPCORN
from .dice import DOUBLES_LABELS, doubles_roll
from .forms import (
    POPCORN_LABELS,
    asked,
    choice_of,
    defaults,
    fill,
    options,
    rearranged,
    reason_after_verdict,
    verdict_or_reason,
)

_TASKS = {
    "transfer": "Pass Pods, weapons or Popcorn to or from its Fortress",
    "rearrange": "Rearrange its weapons",
    "mount": "Mount a weapon from your hand",
    "arm-fortress": "Add a weapon to its Fortress",
    "take-weapon": "Take its Fortress's weapon",
    "give-weapon": "Give its Fortress a weapon",
}
_ACTIONS = {"move": "Move", "battle": "Battle", "mount": "Mount a weapon", "card": "Play a card"}
_SWAP_ROLLS = ("ask.roll", "ask.partner_roll")


def _picking(key: str, *kinds: str) -> Callable[[GammaPosition, str], Changes | None]:
    """A tap on a piece of these kinds puts it in an ask key."""
    return lambda position, name: {f"ask.{key}": name} if position.piece(name).kind in kinds else None


REFIT: QuestionUi[GammaPiece, RefitAsk] = QuestionUi(
    form=lambda position: [
        Input("ask.piece", options=options(of_kind(position, "bioborg", "gammasaurus"))),
        Input("ask.task", options=_TASKS),
        Input("ask.card_allows"),
    ],
    suggest=lambda position: {
        **fill(position, "piece", of_kind(position, "bioborg")),
        **defaults(position, task="transfer"),
    },
    pick=_picking("piece", *MONSTERS),
    headline=reason_after_verdict,
)


def _escort_form(position: GammaPosition) -> list[Input]:
    bioborg = asked(position, "piece")
    inputs = [Input("ask.piece", options=options(of_kind(position, "bioborg")))]
    if bioborg and bioborg.at:
        inputs += choice_of(position, "join", able_to_join(position, bioborg))
    if bioborg and bioborg.escort:
        kinds: dict[str, str] = {kind: POPCORN_LABELS[kind] for kind in bioborg.escort}
        inputs.append(Input("ask.leave", options=kinds, span=(0, len(bioborg.escort))))
    return inputs


ESCORT: QuestionUi[GammaPiece, EscortAsk] = QuestionUi(
    form=_escort_form,
    suggest=lambda position: fill(position, "piece", of_kind(position, "bioborg")),
    pick=_picking("piece", "bioborg"),
    headline=reason_after_verdict,
)

SET_UP: QuestionUi[GammaPiece, SetUpAsk] = QuestionUi(
    form=lambda _: [Input("ask.weapons"), Input("ask.mounts", span=(0, 8)), Input("ask.play_immediately")],
    suggest=lambda position: defaults(position, weapons=3, mounts=4),
)


def _suggest_claim(position: GammaPosition) -> Changes:
    changes: dict[str, object] = {**fill(position, "pod", of_kind(position, "pod"))}
    players = list(dict.fromkeys(unit.player for unit in of_kind(position, "bioborg", *POPCORN)))
    dealt = any(holdings.order for holdings in position.state.players.values())
    if not dealt and 0 < len(players) <= ORDER_CARDS:
        changes |= defaults(position, turn_order=players)
    return changes


CLAIM: QuestionUi[GammaPiece, ClaimAsk] = QuestionUi(
    form=lambda position: [
        Input("ask.pod", options=options(of_kind(position, "pod"))),
        Input("ask.turn_order"),
    ],
    suggest=_suggest_claim,
    pick=_picking("pod", "pod"),
    buttons=lambda _, __, ruling: carry_out(ruling, "claim", "Take the Pod"),
)


def _swap_form(position: GammaPosition) -> list[Input]:
    bioborgs = options(of_kind(position, "bioborg"))
    return [
        *(Input(f"ask.{key}", options=bioborgs) for key in ("piece", "partner")),
        *(Input(f"ask.{key}") for key in ("one_way", "cards", "partner_cards")),
        *(Input(f"ask.{key}", options=DOUBLES_LABELS) for key in ("roll", "partner_roll")),
    ]


def _suggest_swap(position: GammaPosition) -> Changes:
    bioborgs = of_kind(position, "bioborg")
    first = asked(position, "piece") or next(iter(bioborgs), None)
    others = [bioborg for bioborg in bioborgs if bioborg != first]
    return fill(position, "piece", bioborgs) | fill(position, "partner", others)


def _mend_swap(before: GammaPosition, after: GammaPosition) -> Changes:
    """Naming a Bioborg for both parts makes the two change places. Any new pair rolls afresh."""
    changes: dict[str, object] = {}
    if changed(before, after, "ask.piece", "ask.partner") or rearranged(before, after):
        changes |= dict.fromkeys(_SWAP_ROLLS)
        if after.asked("piece") == after.asked("partner"):
            changes |= {"ask.piece": before.asked("partner"), "ask.partner": before.asked("piece")}
    return changes


def _swap_buttons(position: GammaPosition, ask: SwapAsk, ruling: Ruling) -> list[Button]:
    if not ruling.answer["legal"]:
        return []
    if ruling.needs:
        return [Button("roll", "Both roll 2d6", rolls=1)]
    return [Button("roll", "Roll again", dict.fromkeys(_SWAP_ROLLS), rolls=1, takes_back=True)]


def _swap_rolls(position: GammaPosition, ask: SwapAsk, ruling: Ruling) -> list[ShownRoll]:
    if not ruling.answer["legal"]:
        return []
    rollers = zip((ask.piece, ask.partner), _SWAP_ROLLS, (ask.roll, ask.partner_roll), strict=True)
    outcomes = ("Drops it", "Holds on")
    return [doubles_roll(f"{name} rolls", path, rolled, outcomes) for name, path, rolled in rollers]


def _swap_headline(position: GammaPosition, ask: SwapAsk, ruling: Ruling) -> str:
    if ruling.needs:
        return f"They may swap, at a {percent(ruling.answer['any_breaks'])} risk."
    return verdict_or_reason(ruling)


SWAP: QuestionUi[GammaPiece, SwapAsk] = QuestionUi(
    form=_swap_form,
    suggest=_suggest_swap,
    mend=_mend_swap,
    pick=lambda *_: None,  # The two share a space, so a tap could not tell them apart.
    buttons=_swap_buttons,
    rolls=_swap_rolls,
    headline=_swap_headline,
)


def _harvest_chart(position: GammaPosition, ask: HarvestAsk, ruling: Ruling) -> Chart:
    chances = {tile: float(TWO_DICE.exactly(tile)) for tile in TWO_DICE.totals}
    series = (
        Series("Your tile", tuple(p if tile == ask.tile else None for tile, p in chances.items())),
        Series("Other tiles", tuple(p if tile != ask.tile else None for tile, p in chances.items())),
    )
    labels = tuple(map(str, chances))
    return Chart("Where one harvest roll lands", "Tile", "Chance", labels, series, percent=True)


HARVEST: QuestionUi[GammaPiece, HarvestAsk] = QuestionUi(
    suggest=lambda position: defaults(position, tile=7, players=4), figures={"harvest": _harvest_chart}
)


def _player_names(position: GammaPosition) -> list[str]:
    seats = position.scenario.get("ask.players", [])
    seats = seats if isinstance(seats, list) else [seats]
    return [str(seat["name"]) for seat in seats if isinstance(seat, dict) and "name" in seat]


def _gammasaurus_form(position: GammaPosition) -> list[Input]:
    players = {name: name for name in _player_names(position)}
    actions = str(position.scenario.get("ask.actions", "")).casefold()
    inputs = [Input("ask.player", options=players, chips=True), Input("ask.actions", options=_ACTIONS)]
    if "battle" in actions:
        inputs.append(Input("ask.target", options=players, chips=True))
    if "mount" in actions:
        inputs += [Input("ask.open_mounts", span=(0, 6)), Input("ask.weapon_in_hand")]
    return inputs


def _suggest_gammasaurus(position: GammaPosition) -> Changes:
    names = _player_names(position) or ["Ana", "Ben"]
    seats = [{"name": name, "order": order} for order, name in enumerate(names, 1)]
    return defaults(
        position, players=seats, player=names[0], target=names[-1], open_mounts=1, weapon_in_hand=True
    )


def _turn_order_sheet(position: GammaPosition, ask: GammasaurusAsk, ruling: Ruling) -> Sheet:
    runs = ruling.answer["controllers"]
    rows = tuple((seat.name, str(seat.order), "yes" if seat.name in runs else "no") for seat in ask.players)
    return Sheet("This turn's cards", ("Player", "Turn order", "Runs it"), rows)


GAMMASAURUS: QuestionUi[GammaPiece, GammasaurusAsk] = QuestionUi(
    form=_gammasaurus_form,
    suggest=_suggest_gammasaurus,
    buttons=lambda _, ask, __: [Button("deal", "Deal the next turn's cards", deal(ask.players).roll)],
    figures={"cards": _turn_order_sheet},
)
