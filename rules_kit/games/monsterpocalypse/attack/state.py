"""Everything that changes while an attack is resolved."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from dataclasses import field as default
from itertools import count
from typing import Any

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import fold, match
from rules_kit.core.pictures import Mark, Meter, Overlay, Token, Trail
from rules_kit.core.ruling import Step

from ..battlefield import token_of
from ..pieces import Model, Piece, model_of
from ..pools import Purse
from ..specials import Special
from .ask import DECLINE, Attack, choice_key
from .collisions import Harm
from .declared import DeclaredAttack
from .odds import DicePool


class IllegalChoiceError(Exception):
    """A choice that the rules forbid. It ends the run, whose last steps say why."""


@dataclass(frozen=True)
class Trigger:
    """A special rule that is about to resolve."""

    special: Special
    holder: Model
    subject: Model
    carrier: Model
    """The model whose card it comes from, which is not the holder if it was granted."""


@dataclass(frozen=True)
class Choice:
    """Something that a player was asked to choose."""

    key: str
    label: str
    options: Mapping[str, str]
    usual: str = DECLINE
    on_board: bool = False
    """Whether the options are spaces."""


@dataclass(frozen=True)
class Extra:
    """A further attack, waiting for the present one to end."""

    granted_by: str
    rule: str
    target: str
    origin: Model | None = None
    """The swatted unit, as it stood."""


@dataclass
class RolledAttack:
    """One attack on its way through the twelve steps."""

    scene: DeclaredAttack
    handful: DicePool
    strikes: int
    hit: list[str] = default(default_factory=list)
    missed: list[str] = default(default_factory=list)
    changes: list[Model] = default(default_factory=list)
    """Models that the attack moves or flips at step 4."""
    harms: list[Harm] = default(default_factory=list)
    damaged: list[str] = default(default_factory=list)
    doomed: dict[str, Harm] = default(default_factory=dict)
    """Destroyed models that are still on the map, and what destroyed each."""
    fired: set[tuple[str, ...]] = default(default_factory=set)
    delayed: list[Trigger] = default(default_factory=list)


class Run:
    """The story of one declared attack, and of any further attacks that it leads to."""

    def __init__(self, scene: DeclaredAttack, strikes: Iterable[int], *, preview: bool = False) -> None:
        self.ask: Attack = scene.ask
        self.start = self.field = scene.field
        self.preview = preview
        self.rolls = list(strikes)
        self.purse = Purse(scene.ask, scene.leader.kind)
        self.steps: list[Step] = []
        self.stage, self.number = "", 0
        self.rounds: list[RolledAttack] = []
        self.queue: list[Extra] = []
        self.waiting: DicePool | None = None
        """The dice of the first roll that is needed but was not given."""
        self.choices: list[Choice] = []
        self.orders: list[tuple[int, list[str]]] = []
        """Each step at which several triggers met, with the order that they took."""
        self.added: list[Piece] = []
        self.points: list[Harm] = []
        self.lists: dict[str, list[str]] = {"destroyed": [], "returned": [], "hyper": []}
        self.resolved: list[dict[str, Any]] = []
        self.trails: list[Trail] = []
        self.marks: dict[str, Mark] = {}
        self.news: list[str] = []
        """What the verdict should mention besides damage and dice."""
        self.doubt = ""
        """Why a roll that the reader gave cannot be right."""
        self.broken = False
        self._tokens = {model.name: token_of(model) for model in self.start.models}
        self._uses: Counter[str] = Counter()

    @property
    def round(self) -> RolledAttack:
        return self.rounds[-1]

    def say(self, rule: str, text: str) -> None:
        self.steps.append(Step(rule, text, self.stage))

    def tell(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.say(step.rule, step.text)

    def has_said(self, step: Step) -> bool:
        return replace(step, stage=self.stage) in self.steps

    def refuse(self, rule: str, text: str) -> IllegalChoiceError:
        """Say why a choice is forbidden. Raise what this returns."""
        self.say(rule, text)
        return IllegalChoiceError()

    def begin(self, stage: str) -> None:
        """Draw the frame that has just ended, and start another."""
        if self.preview:
            self.stage = "If it hits"
            return
        if self.steps and self.steps[-1].stage == self.stage:
            self.steps[-1] = replace(self.steps[-1], overlay=self.picture())
        self.stage, self.trails, self.marks = stage, [], {}

    def picture(self) -> Overlay:
        """The board as it is at this moment."""
        doomed = self.round.doomed if self.rounds else {}
        models = sorted(self.field.models, key=lambda model: model.name not in doomed and not model.is_tile)
        tokens = tuple(
            token_of(one, "destroyed") if one.name in doomed else self._token(one) for one in models
        )
        meters = [
            Meter(f"{one.name}’s health", now, max(now, one.piece.full_health or one.health))
            for one in self.start.in_play
            if one.health and (now := self.field[one.name].health) is not None
        ]
        legend = {mark.tone: mark.note for mark in self.marks.values()}
        return Overlay(self.marks, tuple(self.trails), legend, (*meters, *self.purse.meters()), tokens)

    def _token(self, model: Model) -> Token:
        """Most models never change, so their tokens are drawn once for all the frames."""
        return self._tokens[model.name] if model is self.start.by_name.get(model.name) else token_of(model)

    def next_roll(self, handful: DicePool) -> int | None:
        """The strikes of the next roll, or None if the reader has not given them."""
        if not self.rolls:
            self.waiting = self.waiting or handful
            return None
        strikes, most = self.rolls.pop(0), 2 * sum(handful)
        if strikes > most and not self.preview:
            text = f"Check the roll: {handful} can show {most} strikes at most. We go on with your {strikes}."
            self.say("monpoc.assume.not-applied", text)
            self.doubt = self.doubt or text
        return strikes

    def choose(self, choice: Choice, read: Callable[[str], str]) -> str | None:
        """What the reader chose, spelt the standard way by `read`. None if it is turned down."""
        self._uses[choice.key] += 1
        use = self._uses[choice.key]
        key = choice_key(choice.key, use)
        self.choices.append(replace(choice, key=key, label=choice.label + (f" ({use})" if use > 1 else "")))
        typed = self.ask.choices.get(key, choice.usual)
        try:
            return None if fold(typed) == DECLINE and DECLINE in choice.options else read(typed)
        except ScenarioError as error:
            raise ScenarioError(f"ask, choices, {key}: {error}") from None

    def choose_model(
        self, key: str, label: str, models: Iterable[Model], usual: str = DECLINE
    ) -> Model | None:
        """The model that the reader chose, whether or not it is among those offered."""
        options = ({DECLINE: "nothing"} if usual == DECLINE else {}) | {one.name: one.name for one in models}
        name = self.choose(
            Choice(key, label, options, usual), lambda to: match("piece", to, self.field.by_name)
        )
        return self.field[name] if name else None

    def choose_space(self, key: str, label: str, spaces: Iterable[str], usual: str = DECLINE) -> str | None:
        """The space that the reader chose. Until then, those offered are marked on the board."""
        offered = list(spaces)
        options = ({DECLINE: "stay"} if usual == DECLINE else {}) | {space: space for space in offered}
        space = self.choose(Choice(key, label, options, usual, on_board=True), self.field.grid.find)
        if self.choices[-1].key not in self.ask.choices:
            self.marks |= dict.fromkeys(offered, Mark("", "good", "tap to move its top left here"))
        return space

    def agrees(self, name: str) -> bool:
        """Whether the player uses an optional rule, which is taken for granted."""
        choice = Choice(name, f"Use {name}", {"yes": "yes", DECLINE: "no"}, "yes")
        return self.choose(choice, lambda typed: match("answer", typed, choice.options)) is not None

    def add(self, name: str, keys: Mapping[str, Any]) -> Model:
        """Put a new piece into play, under a name that no other has."""
        stem, taken = name[-limits.NAME_LETTERS + 4 :], set(map(fold, self.field.by_name))
        free = next(one for use in count(1) if fold(one := choice_key(stem, use)) not in taken)
        self.added.append(Piece.model_validate({**keys, "name": free}))
        model = model_of(self.added[-1])
        self.field = self.field.put(model)
        return model

    def remove(self, name: str, listing: str) -> None:
        """Take a model off the map, as `destroyed` or `returned`."""
        self.field = self.field.put(self.field[name].moved(None))
        if name not in self.lists[listing]:
            self.lists[listing].append(name)

    def arrow(self, model: Model, to: str) -> None:
        """Draw a move that starts where this model stands."""
        self.trails.append(Trail((model.spaces[0], to), base=model.size))

    @property
    def damage(self) -> dict[str, int]:
        """Each damaged monster's points in all."""
        totals: Counter[str] = Counter()
        for harm in self.points:
            totals[harm.victim] += harm.points
        return dict(totals)
