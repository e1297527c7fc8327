"""A piece as the reader typed it, and the model that its figures add up to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from rules_kit.core import game, limits
from rules_kit.core.errors import MissingInputError, ScenarioError, quoted
from rules_kit.core.input.schema import Count, Dice, Name, Schema, fold
from rules_kit.core.words import listed

from .cards import FIGURES, Card, agenda_of, faction_key, figure_at, find_card
from .geometry import footprint
from .specials import Special, specials, standard_name

Kind = Literal[
    "unit", "monster", "building", "hazard", "rubble", "asset",
    "power-zone", "negative-zone", "spawn-point", "activator",
]  # fmt: skip
Rules = Annotated[tuple[Name, ...], Field(max_length=limits.TRIGGERS)]
RECORD: Mapping[str, bool | tuple[str, ...]] = {
    "advanced": False, "extra_advance": False, "placed": False, "acted": False, "attacked": False,
    "attacks_made": (), "blasted": (), "combo_earned": False, "cannot": (),
}  # fmt: skip
"""The keys of a piece that say what it has done this turn, each as a new turn leaves it."""
Positive = Annotated[int, Field(ge=1, le=limits.FIGURE)]


class MissingFigureError(MissingInputError):
    """A question needs a figure that neither the piece nor its card gives."""

    def __init__(self, message: str, figure: str = "") -> None:
        super().__init__(message)
        self.figure = figure
        """Such as "Tank’s DEF"."""


class AttackStats(Schema):
    """The figures of a brawl or power attack."""

    action: Dice | None = Field(None, title="Most Action Dice")
    boost: Dice | None = Field(None, title="Boost Dice")
    rules: Rules = Field((), title="Special rules of this attack")


class BlastStats(AttackStats):
    """The figures of a blast attack."""

    rng: Count | None = Field(None, title="RNG")


class Form(Schema):
    """One side of a card."""

    spd: Count | None = Field(None, title="SPD")
    defense: Positive | None = Field(None, alias="def", title="DEF")
    brawl: AttackStats | None = Field(None, title="Brawl")
    blast: BlastStats | None = Field(None, title="Blast")
    power: AttackStats | None = Field(None, title="Power attack")
    rules: Rules = Field((), title="Special rules")


class Piece(Form, game.Piece):
    """Anything on the map or in reserves. What is typed here overrides the figures of its `model`."""

    model: Name | None = Field(None, title="Known model (figures transcribed by fans)")
    practice: bool = Field(False, title="Made-up practice figures, if no model is chosen")
    kind: Kind | None = Field(None, title="Kind")
    side: Name | None = Field(None, title="Side")
    faction: Name | None = Field(None, title="Faction")
    agenda: Literal["Protectors", "Destroyers"] | None = Field(None, title="Agenda")
    type: Name | None = Field(None, title="Name on its card")
    elite: bool = Field(False, title="Elite")
    cost: Count | None = Field(None, title="Cost")
    health: Positive | None = Field(None, title="Health left")
    full_health: Positive | None = Field(None, title="Full health")
    hyper_at: Count | None = Field(None, title="Hyper at this health")
    hyper: Form | None = Field(None, title="In hyper form")
    extra_rules: Rules = Field((), title="Special rules besides those of its card")
    without_rules: Rules = Field((), title="Special rules of its card to leave out")
    advanced: bool = Field(False, title="Has advanced this turn")
    placed: bool = Field(False, title="Has been placed this turn")
    extra_advance: bool = Field(False, title="Has made an extra advance this turn")
    acted: bool = Field(False, title="Has used an Action this turn")
    attacked: bool = Field(False, title="Has attacked this turn")
    attacks_made: Annotated[
        tuple[Literal["brawl", "blast", "power", "other"], ...], Field(max_length=limits.TRIGGERS)
    ] = Field((), title="Which attacks it has made")
    blasted: Annotated[tuple[Name, ...], Field(max_length=limits.PIECES)] = Field(
        (), title="Models that it has blasted this turn"
    )
    combo_earned: bool = Field(False, title="Has just earned a Combo Strike")
    cannot: Annotated[tuple[Literal["advance", "attack"], ...], Field(max_length=2)] = Field(
        (), title="For the rest of this turn it cannot"
    )

    @field_validator("model")
    @classmethod
    def _known(cls, typed: str | None) -> str | None:
        return typed and find_card(typed).name


@lru_cache(maxsize=1024)
def _standard(rules: tuple[str, ...], without: tuple[str, ...]) -> tuple[str, ...]:
    left_out = set(map(standard_name, without))
    return tuple(name for name in dict.fromkeys(map(standard_name, rules)) if name not in left_out)


@dataclass(frozen=True)
class Model:
    """A piece with every figure filled in. Buildings, assets and debris tiles are models here too."""

    name: str
    kind: Kind
    at: str | None
    side: str
    """In lower case. Empty for what belongs to no player."""
    health: int | None
    piece: Piece
    """The known model's figures with the reader's on top. The fields above supersede it."""
    hyper_form: Form
    parts_used: set[tuple[str, bool]] | None = field(default=None, repr=False, compare=False)
    """For a known model, each part of its card that this ruling has read, and whether it was hyper."""

    @property
    def card(self) -> Card | None:
        """The card of its known model."""
        return find_card(self.piece.model, elite=self.piece.elite) if self.piece.model else None

    @property
    def agenda(self) -> str | None:
        """The Agenda that was typed, or else that of its Faction."""
        if self.piece.agenda or not self.piece.faction:
            return self.piece.agenda
        return agenda_of(self.piece.faction)

    @property
    def size(self) -> int:
        """The width of its base."""
        return 2 if self.kind in ("monster", "building", "hazard", "rubble") else 1

    @cached_property
    def spaces(self) -> tuple[str, ...]:
        """The spaces under its base, top left first. None in reserves."""
        return footprint(self.at, self.size) if self.at else ()

    @property
    def is_tile(self) -> bool:
        """Whether it is a debris tile, which others can stand on."""
        return self.kind in ("hazard", "rubble")

    @property
    def is_objective(self) -> bool:
        """Whether it is a space printed on the map, which anything can stand on."""
        return self.kind in ("power-zone", "negative-zone", "spawn-point", "activator")

    @property
    def is_hyper(self) -> bool:
        return self.health is not None and self.health <= (self.piece.hyper_at or -1)

    @property
    def form(self) -> Form:
        """The figures that apply now."""
        return self.hyper_form if self.is_hyper else self.piece

    @cached_property
    def unit_type(self) -> frozenset[str]:
        """The words of its card name. Elite and grunt are ranks, and no part of it."""
        words = (self.piece.type or self.piece.model or self.name).replace("-", " ").casefold().split()
        return frozenset(word.strip("()") for word in words) - {"elite", "grunt"}

    def stats(self, attack: str) -> AttackStats | None:
        """Its `brawl`, `blast` or `power` figures, if it has that attack."""
        return {"brawl": self.form.brawl, "blast": self.form.blast, "power": self.form.power}[attack]

    def printed(self, attack: str = "") -> tuple[str, ...]:
        """The special rules on its card, with those of one attack, each once."""
        stats = self.stats(attack) if attack else None
        rules = self.form.rules + self.piece.extra_rules + (stats.rules if stats else ())
        return _standard(rules, self.piece.without_rules)

    @cached_property
    def reaches_out(self) -> bool:
        """Whether a rule on its card affects other models."""
        return any(specials()[name].affects for name in self.printed() if name in specials())

    def carries(self, effect: str) -> Special | None:
        """The first rule on its own card that has an effect of this kind."""
        known = (specials()[name] for name in self.printed() if name in specials())
        found = next((special for special in known if special.effects(effect)), None)
        if found:
            self.note_use(found.name)
        return found

    @property
    def record(self) -> dict[str, bool | tuple[str, ...]]:
        """What it has done this turn, under the keys of its piece."""
        return {key: getattr(self.piece, key) for key in RECORD}

    @property
    def has_advanced(self) -> bool:
        """Whether it has made any advance this turn, its normal one or an extra one."""
        return self.piece.advanced or self.piece.extra_advance

    def need(self, key: str, value: int | None) -> int:
        """A figure that the question cannot do without. Every figure is read through this."""
        path = key.replace(", ", ".")
        if value is None:
            generic = f"piece {quoted(self.name)}, {key}: this is needed, but not given."
            figure = f"{self.name}’s {FIGURES.get(path, path)}"
            raise MissingFigureError(self._request(path) or generic, figure)
        self.note_use(path)
        return value

    def note_use(self, part: str) -> None:
        """Note that the ruling reads this part of its card: a figure, an attack, a rule or `faction`."""
        if self.parts_used is not None:
            self.parts_used.add((part, self.is_hyper))

    @property
    def faction(self) -> str:
        """Its Faction, spelt for comparing. Those given none count as one Faction."""
        self.note_use("faction")
        return faction_key(self.piece.faction)

    @property
    def unknown_figures(self) -> list[str]:
        """The paths of the figures that its card lacks in this book, and that the reader has not typed."""
        missing = self.card.missing(hyper=self.is_hyper) if self.card else []
        return [path for path in missing if figure_at(self.form.as_data(), path) is None]

    def _request(self, path: str) -> str:
        """Ask for an unknown figure of its card, with the others of the same attack."""
        if self.card is None or path not in self.unknown_figures:
            return ""
        paths = [one for one in self.unknown_figures if one.partition(".")[0] == path.partition(".")[0]]
        them = "them" if len(paths) > 1 else "it"
        wanted = listed((FIGURES[one] for one in paths), "or")
        return (
            f"This book does not know the {self.card.name}'s {wanted}. "
            f"Read {them} from your card, and type {them} in for {self.name} ({', '.join(paths)})."
        )

    @property
    def spd(self) -> int:
        """Its printed SPD."""
        return self.need("spd", self.form.spd)

    @property
    def defense(self) -> int:
        """Its printed DEF."""
        return self.need("def", self.form.defense)

    def is_ally(self, other: "Model") -> bool:
        """Whether both are units or monsters of one side. Those given no side are one side."""
        return self.is_fighter and other.is_fighter and self.side == other.side

    def is_enemy(self, other: "Model") -> bool:
        return self.is_fighter and other.is_fighter and self.side != other.side

    @property
    def is_fighter(self) -> bool:
        """Whether it belongs to a player's force."""
        return self.kind in ("unit", "monster")

    def is_second_model(self, force: Iterable["Model"]) -> bool:
        """Whether Bifurcate made it. A force holds each monster once, so it made any later copy."""
        first = next(one for one in force if one.unit_type == self.unit_type)
        return first.name != self.name and first.carries("split") is not None

    def shares_faction(self, other: "Model") -> bool:
        return self.faction == other.faction

    def moved(self, space: str | None) -> "Model":
        """The same model with its top left on a space, or in reserves."""
        return replace(self, at=space)


_PRACTICE: Mapping[str, Mapping[str, Any]] = {
    "monster": {
        "spd": 6, "def": 8, "health": 11, "hyper_at": 5, "brawl": {"action": 7, "boost": 4},
        "blast": {"rng": 5, "action": 6, "boost": 3}, "power": {"action": 7, "boost": 4},
    },
    "unit": {
        "type": "Practice unit", "cost": 1, "spd": 4, "def": 2,
        "brawl": {"action": 1, "boost": 1}, "blast": {"rng": 5, "action": 2, "boost": 1},
    },
    "building": {"def": 6},
    "asset": {"def": 3},
}  # fmt: skip
"""Made-up figures, which come from no card."""


def _merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    both = {key: _merged(under[key], over[key]) for key in over if isinstance(under.get(key), Mapping)}
    return {**under, **over, **both}


def _form_keys(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: data[key] for key in ("spd", "def", "brawl", "blast", "power", "rules") if key in data}


@lru_cache(maxsize=1024)
def model_of(piece: Piece) -> Model:
    """Fill in a piece. A figure typed at its top level holds in both forms, unless `hyper` gives another."""
    typed = piece.as_data()
    known = find_card(piece.model, elite=piece.elite) if piece.model else None
    card, hyper_card = (known.figures(), known.figures(hyper=True)) if known else ({}, {})
    if piece.practice and not known:
        card = dict(_PRACTICE.get(piece.kind or "", {}))
        hyper_card = card
    if "health" in card:
        card["full_health"] = max(card["health"], piece.health or 0)
    whole = Piece.model_validate(_merged(card, typed))
    if whole.kind is None:
        raise ScenarioError(
            f"piece {quoted(piece.name)} needs a kind (unit, monster, building, hazard, rubble or asset) "
            "or a model."
        )
    hyper = _merged(_merged(_form_keys(hyper_card), _form_keys(typed)), typed.get("hyper", {}))
    side = (whole.side or "").casefold() if whole.kind in ("unit", "monster", "spawn-point") else ""
    health = (whole.health or whole.full_health) if whole.kind == "monster" else None
    return Model(piece.name, whole.kind, piece.at, side, health, whole, Form(**hyper))


def _known_model(position: game.Position[Piece], piece: Piece) -> Model:
    """A known model in one ruling: readings fill in its guessed figures, and it notes which are used."""
    guessed = find_card(piece.model or "", elite=piece.elite).guessed
    guesses = {key: int(position.readings.peek(reading)) for key, reading in guessed.items()}
    filled = Piece.model_validate(guesses | piece.as_data()) if guesses else piece
    return replace(model_of(filled), parts_used=set())


def models_of(position: game.Position[Piece]) -> list[Model]:
    if models_of not in position.memo:
        position.memo[models_of] = [
            _known_model(position, piece) if piece.model else model_of(piece) for piece in position.pieces
        ]
    return list(position.memo[models_of])


def sides_of(position: game.Position[Piece]) -> list[str]:
    """The players, in the order that their models are listed."""
    return list(dict.fromkeys(model.side for model in models_of(position) if model.side))


def side_named(position: game.Position[Piece], typed: object) -> str:
    """The side that a reader means, which need not have a piece."""
    name = str(typed).strip().casefold()
    return next((side for side in sides_of(position) if fold(side) == fold(name)), name)


def asked_model(position: game.Position[Piece], key: str) -> Model | None:
    """The model that a key of an unfinished ask names, or the first of those that it lists."""
    typed = position.asked(key)
    name = typed[0] if isinstance(typed, list) and typed else typed
    return next((model for model in models_of(position) if fold(model.name) == fold(str(name))), None)
