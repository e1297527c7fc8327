"""How two models stand to one another (rulebook, pp. 16–17)."""

from collections.abc import Iterator

from rules_kit.core.pictures import Mark, Overlay, Trail
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from .battlefield import Battlefield
from .geometry import adjacent, aligned, base_to_base, distance
from .outcome import Outcome
from .pieces import Model
from .turn.holdings import securing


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


def relate(field: Battlefield, one: Model, other: Model) -> Outcome:
    """Whether two models on the map touch and how, with the first one's Cover and any securing."""
    large = {one.kind, other.kind} in ({"monster"}, {"monster", "building"})
    holds = {
        "adjacent": adjacent(one.spaces, other.spaces),
        "base_to_base": base_to_base(one.spaces, other.spaces),
        "aligned": large and aligned(one.spaces, other.spaces),
    }
    steps, shield = list(_touch(one, other, holds)), field.cover(one)
    if shield:
        steps.append(
            Step("monpoc.base.cover", f"{shield.name} gives {one.name} Cover: +1 DEF against blasts.")
        )
    elif one.kind == "unit":
        steps.append(
            Step("monpoc.base.cover", f"{one.name} has no Cover: no building or allied monster is adjacent.")
        )
    if one.kind == "unit" and other.kind == "building" and holds["adjacent"]:
        steps.append(securing(field, other, one.side)[1])
    ring = {near for space in other.spaces for near in field.grid.neighbours(space)} - {
        *other.spaces,
        *one.spaces,
    }
    edge, corner = Mark("", "good", "base-to-base"), Mark("", "info", "adjacent only")
    marks = {space: edge if base_to_base([space], other.spaces) else corner for space in sorted(ring)}
    legend = {edge.tone: f"base-to-base with {other.name}", corner.tone: "adjacent, but only at a corner"}
    words = listed(word.replace("_", "-") for word in holds if holds[word]) or "not adjacent"
    verdict = (
        f"{one.name} is not adjacent to itself."
        if one is other
        else f"{one.name} and {other.name} are {words}."
    )
    answer = {**holds, "spaces": distance(one.spaces, other.spaces), "cover": shield is not None}
    return Outcome(verdict, answer, steps, Overlay(marks, (Trail(one.spaces, outline=True),), legend))
