"""The models on a map at one moment, and the special rules that they give one another."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules_kit.core.board.grid import Grid
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.game import Position
from rules_kit.core.pictures import Figure, Token
from rules_kit.core.readings import Readings

from .geometry import Base, adjacent, distance, fits
from .pieces import Model, Piece, model_of
from .specials import Special, specials

Held = tuple[Special, Model]
"""A special rule, and the model whose card it comes from."""


@dataclass(frozen=True)
class Battlefield:
    """A board and every model, those in reserves too. Changing it gives a new one."""

    grid: Grid
    models: tuple[Model, ...]
    readings: Readings
    errata: bool = True
    """False puts special rules back to their first wording."""

    def __getitem__(self, name: str) -> Model:
        return self.by_name[name]

    @cached_property
    def by_name(self) -> Mapping[str, Model]:
        return {model.name: model for model in self.models}

    @cached_property
    def in_play(self) -> tuple[Model, ...]:
        """Everything on the map, debris tiles included."""
        return tuple(model for model in self.models if model.at)

    @cached_property
    def _by_space(self) -> Mapping[str, list[Model]]:
        found: dict[str, list[Model]] = {}
        for model in self.in_play:
            for space in model.spaces:
                found.setdefault(space, []).append(model)
        return found

    def under(self, base: Base) -> list[Model]:
        """Everything in these spaces, each once."""
        return list({one.name: one for space in base for one in self._by_space.get(space, ())}.values())

    def beside(self, model: Model) -> list[Model]:
        """Everything adjacent to a model."""
        return [other for other in self.in_play if model.at and adjacent(model.spaces, other.spaces)]

    def put(self, model: Model) -> "Battlefield":
        """The battlefield with this model in place of the one of its name, or else added."""
        return replace(self, models=tuple({**self.by_name, model.name: model}.values()))

    def without(self, name: str) -> "Battlefield":
        return replace(self, models=tuple(model for model in self.models if model.name != name))

    def cover(self, unit: Model) -> Model | None:
        """The building or allied monster that gives a unit Cover (rulebook, p. 16)."""
        near = self.beside(unit) if unit.kind == "unit" else []
        shields = (
            one for one in near if one.kind == "building" or (one.kind == "monster" and one.is_ally(unit))
        )
        return next(shields, None)

    def secured_by(self, building: Model) -> str | None:
        """The side with three units adjacent to a building and no enemy adjacent (rulebook, p. 22)."""
        near = [one for one in self.beside(building) if one.is_fighter]
        held = sum(one.kind == "unit" for one in near) >= 3 and len({one.side for one in near}) == 1
        return near[0].side if held and building.kind == "building" else None

    def _known(self, model: Model, attack: str = "") -> Iterator[Held]:
        for name in model.printed(attack):
            if special := specials().get(name):
                yield special if self.errata else special.as_first_printed(), model

    @cached_property
    def _auras(self) -> tuple[Held, ...]:
        return tuple(held for model in self.in_play for held in self._known(model) if held[0].affects)

    def _reaches(self, special: Special, carrier: Model, model: Model) -> bool:
        return (
            all(TESTS[test](self, carrier, model) for test in special.affects)
            and (not special.having or special.having in model.printed())
            and (special.within is None or within(special.within, carrier, model))
        )

    def rules_on(self, model: Model, attack: str = "", kind: str = "") -> list[Held]:
        """The known rules that affect a model: its own, those of others and those granted, each name once.

        Give `attack` (brawl, blast or power), and a power attack's `kind`, for those of that attack too.
        """
        own = (held for held in self._known(model, attack) if not held[0].affects)
        found: dict[str, Held] = {}
        for special, carrier in (*own, *self._auras):
            if special.attacks and attack not in special.attacks and kind not in special.attacks:
                continue
            if special.name in found or (special.affects and not self._reaches(special, carrier, model)):
                continue
            if special.effect != "grant" or special.gives not in found:
                found.setdefault(special.name, (special, carrier))
            if special.effect == "grant":
                found.setdefault(special.gives, (specials()[special.gives], carrier))
        return list(found.values())

    def sources(self, model: Model, rule: str) -> list[Model]:
        """Every model whose rule of this name reaches out to this one."""
        return [held[1] for held in self._auras if held[0].name == rule and self._reaches(*held, model)]

    def has(self, model: Model, rule: str) -> bool:
        """Whether a known rule affects a model."""
        return any(special.name == rule for special, _ in self.rules_on(model))


def within(spaces: int, one: Model, other: Model) -> bool:
    """Whether both are on the map, no farther apart than this."""
    return bool(one.at and other.at) and distance(one.spaces, other.spaces) <= spaces


TESTS: Mapping[str, Callable[[Battlefield, Model, Model], bool]] = {
    "ally": lambda _, carrier, model: carrier.is_ally(model),
    "enemy": lambda _, carrier, model: carrier.is_enemy(model),
    "other": lambda _, carrier, model: carrier.name != model.name,
    "unit": lambda _, carrier, model: model.kind == "unit",
    "monster": lambda _, carrier, model: model.kind == "monster",
    "grunt": lambda _, carrier, model: model.kind == "unit" and not model.piece.elite,
    "faction": lambda _, carrier, model: carrier.shares_faction(model),
    "same-type": lambda _, carrier, model: carrier.unit_type == model.unit_type,
    "opposing": lambda field, carrier, model: (
        model.is_fighter and field.secured_by(carrier) not in (None, model.side)
    ),
    "securing": lambda field, carrier, model: model.is_fighter and field.secured_by(carrier) == model.side,
}
"""What a special rule's `affects` can ask of its carrier and another model."""


def battlefield(position: Position[Piece]) -> Battlefield:
    """The battlefield of a scenario."""
    return Battlefield(position.grid, tuple(map(model_of, position.pieces)), position.readings)


def _may_share(one: Model, other: Model) -> bool:
    """Only an objective or a debris tile can lie under something, and no tile under a building."""
    if one.is_objective or other.is_objective:
        return one.is_objective != other.is_objective
    return any(
        tile.is_tile and (top.is_fighter or top.kind == "asset") for tile, top in ((one, other), (other, one))
    )


def _check_model(model: Model) -> None:
    piece, where = model.piece, f"piece {quoted(model.name)}"
    for key in ("health", "full_health", "hyper_at", "hyper", "power"):
        # One point destroys anything but a monster, so a health of 1 is true of them all.
        if model.kind != "monster" and getattr(piece, key) not in (None, 1 if key == "health" else None):
            raise ScenarioError(f"{where}: only a monster has {key}, and its kind is {model.kind}.")
    if piece.health and piece.full_health and piece.health > piece.full_health:
        raise ScenarioError(f"{where}: health {piece.health} is above its full_health, {piece.full_health}.")


def check_position(position: Position[Piece]) -> None:
    """Refuse a base that hangs off the board, or that shares a space with another."""
    models = tuple(map(model_of, position.pieces))
    for model in models:
        _check_model(model)
    if position.board is None:
        return
    field = battlefield(position)
    for model in field.in_play:
        if not fits(field.grid, model.spaces[0], model.size):
            raise ScenarioError(
                f"piece {quoted(model.name)} hangs off the board at {model.at}. "
                "It covers 2×2 spaces, and at names the top left one."
            )
        for other in field.under(model.spaces):
            if other is not model and not _may_share(model, other):
                space = next(space for space in model.spaces if space in other.spaces)
                raise ScenarioError(
                    f"pieces {quoted(model.name)} and {quoted(other.name)} are both on {space}. Move one."
                )


_FIGURES: Mapping[str, Figure] = {
    "unit": "tank", "monster": "monster", "building": "building",
    "hazard": "hazard", "rubble": "rubble", "asset": "asset",
}  # fmt: skip


def token_of(model: Model, state: str = "") -> Token:
    """A model as it is drawn."""
    flies = model.kind == "unit" and "Flight" in model.printed()
    figure = "jet" if flies else _FIGURES.get(model.kind, "target")
    badge = "" if model.health is None else str(max(model.health, 0))
    state = state or ("hyper" if model.is_hyper else "elite" if model.piece.elite else "")
    return Token(model.name, figure, model.spaces, model.side, badge, state)
