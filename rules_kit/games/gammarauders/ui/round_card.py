"""A round on a learner's card: what each player began with, and what they have tried since."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from rules_kit.core.words import counted, listed

from ..players import Player
from ..round.ask import RoundAsk
from ..state import Choice
from ..units import ARMY_CARDS, listed_units
from .forms import POPCORN_LABELS

_DEEDS: Mapping[str, str] = {
    "burn": "burn a Pod", "mine": "burn a Pod for a Mine", "discard": "discard a card",
    "collect": "fetch a Pod", "claim": "claim a Pod", "rebuild": "rebuild the Fortress",
    "refit": "refit weapons", "battle": "attack", "hand-over": "hand over to", "win-card": "win a card from",
}  # fmt: skip
_DETAILS: Mapping[str, str] = {
    "roll": "rolling {}", "margin": "margin {:+}", "committed": "with {} Popcorn", "pods": "Pods {}",
    "target_pods": "their Pods {}", "rolled": "rolling {}", "target_rolled": "against {}",
    "fortress": "in their Fortress", "at_home": "from its own Fortress", "dropped": "Pods dropped {}",
}  # fmt: skip


def _holdings(player: Player) -> Iterator[str]:
    counts = {"other card" if player.reinforcements else "card": player.cards, "Pod": player.pods}
    if player.order:
        yield f"Turn order {player.order}"
    yield from (f"“{card}”" for card in player.reinforcements)
    if player.weapons:
        yield counted(len(player.weapons), "weapon card")
    yield from (counted(number, what) for what, number in (counts | {"Mine": player.mines}).items() if number)
    if player.popcorn.units:
        yield listed_units(player.popcorn.units)
    yield from (f"{ARMY_CARDS[card]} face up" for card in player.army_cards)
    if player.coups:
        yield f"Coups from {listed(player.coups)}"
    if player.trashed:
        yield "Fortress trashed"


def players_lines(ask: RoundAsk) -> Iterator[tuple[str, str]]:
    return (
        (f"{player.name} starts with", " · ".join(_holdings(player)) or "nothing") for player in ask.players
    )


def _choice_words(choice: Choice) -> Iterator[str]:
    yield _DEEDS.get(choice.do, choice.do)
    if choice.cards:
        yield f"reinforcement card {listed(map(str, choice.cards))}"
    if choice.give:
        yield f"{listed(POPCORN_LABELS[kind] for kind in choice.give)} for"
    if choice.kind:
        kind = POPCORN_LABELS.get(choice.kind, "card")
        yield f"as {kind}s" if choice.do == "play" else f"a {kind}"
    if choice.split:
        yield f"as {listed_units(choice.split.units)}"
    if choice.target:
        yield choice.target
    given = choice.as_data()
    details = [words.format(given[key]) for key, words in _DETAILS.items() if key in given]
    for names, words in ((choice.allies, "helped by"), (choice.target_allies, "opposed by")):
        if names:
            details.append(f"{words} {listed(names)}")
    if details:
        yield f"({', '.join(details)})"


def choices_lines(ask: RoundAsk) -> Iterator[tuple[str, str]]:
    """What was tried is told in the same words whether or not it was allowed."""
    turns = (
        f"{name}: {', '.join(' '.join(_choice_words(choice)) for choice in choices)}."
        for name, choices in groupby(ask.choices, lambda choice: choice.player)
    )
    yield "So far", " ".join(turns)
