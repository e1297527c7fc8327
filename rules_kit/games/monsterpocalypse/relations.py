"""How two models stand to one another (rulebook, pp. 16–17)."""

from collections.abc import Iterator

from pydantic import Field

from rules_kit.core.errors import MissingInputError, quoted
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from .battlefield import Battlefield, battlefield
from .caveats import NOT_APPLIED
from .conditions import cover_of
from .geometry import adjacent, aligned, base_to_base, distance
from .pieces import Model, Piece
from .unapplied import Parts, not_applied, not_applied_steps, rule_doubts


class RelationAsk(Schema):
    piece: PieceName = Field(title="This model")
    other: PieceName = Field(title="And this one")


def securing(field: Battlefield, building: Model, side: str) -> tuple[bool, Step]:
    """Whether a side secures a building, and why."""
    near = [one for one in field.beside(building) if one.is_fighter]
    units = counted(sum(one.kind == "unit" and one.side == side for one in near), f"{side} unit".strip())
    enemies = [one.name for one in near if one.side != side]
    secured = field.secured_by(building) == side
    text = f"{building.name} has {units} adjacent"
    if secured:
        text += " and no enemy, so it is secured."
    elif enemies:
        text += f", but also {listed(enemies)}. An enemy adjacent stops you securing it."
    else:
        text += ". Securing takes three, and monsters do not count."
    return secured, Step("monpoc.base.securing", text)


def _touch(one: Model, other: Model, holds: dict[str, bool]) -> Iterator[Step]:
    if one is other:
        yield Step("monpoc.faq.self-adjacent", "A model is never adjacent to itself.")
    elif not holds["adjacent"]:
        spaces = distance(one.spaces, other.spaces)
        yield Step(
            "monpoc.base.adjacent", "Their bases do not touch." if spaces else "One stands on the other."
        )
        yield Step("monpoc.assume.distance", f"With one diagonal, they are {counted(spaces, 'space')} apart.")
    elif not holds["base_to_base"]:
        yield Step("monpoc.base.adjacent", "Their bases touch at a corner, which makes them adjacent.")
        yield Step("monpoc.base.base-to-base", "They share no edge, so they are not base-to-base.")
    else:
        yield Step("monpoc.base.adjacent", "Their bases touch, so they are adjacent.")
        yield Step("monpoc.base.base-to-base", "They share some edge, so they are base-to-base.")
        if holds["aligned"]:
            yield Step("monpoc.base.aligned", "One whole edge meets the other, so they are aligned.")
        else:
            yield Step(
                "monpoc.base.aligned", "Aligned needs a monster's whole edge against a monster or building."
            )


def _solve(position: Position[Piece], ask: RelationAsk) -> Ruling:
    """Whether two models on the map touch and how, with the first one's Cover and any securing."""
    field = battlefield(position)
    one, other = field[ask.piece], field[ask.other]
    for model in (one, other):
        if not model.at:
            raise MissingInputError(
                f"piece {quoted(model.name)}, at: it must be on the map for this question."
            )
    large = {one.kind, other.kind} in ({"monster"}, {"monster", "building"})
    holds = {
        "adjacent": adjacent(one.spaces, other.spaces),
        "base_to_base": base_to_base(one.spaces, other.spaces),
        "aligned": large and aligned(one.spaces, other.spaces),
    }
    steps, shield = list(_touch(one, other, holds)), cover_of(field, one)
    if shield:
        steps.append(Step(shield.rule, f"{shield.name} gives {one.name} Cover: +1 DEF against blasts."))
    elif one.kind == "unit":
        steps.append(
            Step("monpoc.base.cover", f"{one.name} has no Cover: no building or allied monster is adjacent.")
        )
    if one.kind == "unit" and other.kind == "building" and holds["adjacent"]:
        steps.append(securing(field, other, one.side)[1])
    words = listed(word.replace("_", "-") for word in holds if holds[word]) or "not adjacent"
    verdict = (
        f"{one.name} is not adjacent to itself."
        if one is other
        else f"{one.name} and {other.name} are {words}."
    )
    answer = {**holds, "spaces": distance(one.spaces, other.spaces), "cover": shield is not None}
    assets: Parts = [("met", model) for model in (one, other) if model.kind == "asset"]
    steps += [*rule_doubts(steps), *not_applied_steps(not_applied(field, assets), NOT_APPLIED)]
    return Ruling(verdict, answer, tuple(steps))


RELATION = Question("Are they adjacent, base-to-base or aligned?", RelationAsk, _solve)
