"""Which special rules a ruling has to leave out, and which it knows only in part."""

from collections.abc import Iterable, Iterator, Sequence

from rules_kit.core.ruling import Step
from rules_kit.core.words import listed

from .battlefield import Battlefield, covers
from .pieces import Model
from .specials import Part, Special, specials

Parts = Sequence[tuple[Part, Model]]
"""What each model does in a deed."""
CARD_GAP = "monpoc.assume.card-gaps"
ATTACKING = ("brawl", "blast", "power")


def _could_bear(field: Battlefield, special: Special, carrier: Model, parts: Parts) -> bool:
    attacks = [part for part, _ in parts if part in ATTACKING]
    in_the_way = any(part == "met" and model.name == carrier.name for part, model in parts)
    for part, model in parts:
        if part == "advance" and not in_the_way and model.name != carrier.name:
            continue
        is_carrier = model.name == carrier.name
        if is_carrier and "itself" in special.bears_on:
            return True
        reached = field.reaches(special, carrier, model) if special.affects else is_carrier
        if part in special.bears_on and reached and any(covers(special, one) for one in (*attacks, "")):
            return True
    return False


def _on_attacks(parts: Parts) -> Iterator[str]:
    """The rules on the attacks that are made which are unknown, or which cannot work from there."""
    for part, model in parts:
        if part not in ATTACKING:
            continue
        for name in model.printed(part):
            special = specials().get(name)
            if name not in model.printed() and (not special or special.affects or special.is_action):
                yield name


def not_applied(field: Battlefield, parts: Parts, *named: str | None) -> list[str]:
    """The rules that could bear on a deed but are not applied. An unknown one on a card always could.

    Only models on the map count, and those in reserves that are `named`.
    """
    found = []
    for model in (one for one in field.models if one.at or one.name in named):
        for name in model.printed():
            special = specials().get(name)
            if special is None or (special.bears_on and _could_bear(field, special, model, parts)):
                found.append(name)
    return list(dict.fromkeys([*found, *_on_attacks(parts)]))


def not_applied_steps(names: Sequence[str], rule: str) -> Iterator[Step]:
    """Name the unknown rules together under this id, and each known one under its own."""
    known = [name for name in names if name in specials() and specials()[name].bears_on]
    if unknown := [name for name in names if name not in specials()]:
        them = "them" if unknown[1:] else "it"
        yield Step(rule, f"Not applied, because this book does not know {them}: {listed(unknown)}.")
    if misplaced := [name for name in names if name not in known and name not in unknown]:
        yield Step(rule, f"Not applied from an attack, but only from the card itself: {listed(misplaced)}.")
    if known:
        yield Step(rule, f"Not applied, so check the card yourself: {listed(known)}.")


def rule_doubts(steps: Iterable[Step]) -> Iterator[Step]:
    """Say which of the special rules that these steps cite rest on one source, or on a guess."""
    cited = {step.rule for step in steps}
    leaned_on = [special for special in specials().values() if special.rule in cited]
    for special in leaned_on:
        if special.guess:
            yield Step(CARD_GAP, f"{special.name} is partly a guess. {special.guess}")
    if lone := [special.name for special in leaned_on if special.one_source]:
        are = "are each" if lone[1:] else "is"
        yield Step("monpoc.fan.one-source-rule", f"{listed(lone)} {are} known from one source only.")
