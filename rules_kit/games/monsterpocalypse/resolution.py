"""A deed while it is carried out. Each change to the battlefield is made here, and recorded as an event."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.events import Changed, Damaged, Entered, Event, Moved, Removed
from rules_kit.core.input.schema import fold, match
from rules_kit.core.ruling import Step
from rules_kit.core.words import listed, sentence

from .battlefield import Battlefield
from .caveats import NOT_APPLIED
from .choices import DECLINE, Choice, choice_key, numbered
from .conditions import AttackFacts, Harm
from .damage import Damage
from .pieces import Kind, MissingFigureError, Model, Piece, model_of
from .pools import Pools
from .specials import Part
from .state import PlayerState

COMBO = "monpoc.special.combo-strike"


class IllegalChoiceError(Exception):
    """A choice that the rules forbid. It ends the resolution, whose last steps say why."""


class Resolution:
    """The battlefield, the pools and the steps so far. An event goes on the step that was said last."""

    def __init__(self, field: Battlefield, side: str, choices: Mapping[str, str]) -> None:
        self.start = self.field = field
        self.side = side
        """Whose deed it is."""
        self.steps: list[Step] = []
        self.stage = ""
        self.news: list[str] = []
        """What the verdict should mention besides damage and dice."""
        self.pools: dict[str, Pools] = {}
        self.used = list(field.state.used)
        self.given_choices = choices
        self.choices: list[Choice] = []
        """Those that have come up."""
        self.promised: set[str] = set()
        """Units in reserves that the deed itself will bring in, so that no trigger may."""
        self.way_ahead: set[str] = set()
        """Spaces that the deed has yet to enter. A trigger leaves them free by default."""
        self.landed: list[Damage] = []
        """Each harm that has cost a monster health."""
        self.suffered: Counter[str] = Counter()
        """The points that have landed on each model, monster or not."""
        self.wounded: dict[str, Model] = {}
        """Models with damage whose consequences are still to come, as they were before it."""
        self.doomed: dict[str, Harm] = {}
        """Destroyed models that are still on the map, and what destroyed each."""
        self.destroyed: list[str] = []
        self.returned: list[str] = []
        self.gone_hyper: list[str] = []
        self.parts: list[tuple[Part, Model]] = []
        """What each model has done in the deed, so that the rules which could bear on it can be named."""
        self.fired: set[tuple[str, ...]] = set()
        self.triggers_resolved = 0
        self._uses: Counter[str] = Counter()

    @property
    def attack(self) -> AttackFacts | None:
        """The attack that is under way, if there is one."""
        return None

    @property
    def acting_side(self) -> str:
        """Whose attack or deed is under way. It is not `side` while the defender attacks back."""
        return self.attack.leader.side if self.attack else self.side

    def opponent_of(self, side: str) -> str:
        """The other player, who may have no piece in the scenario."""
        sides = (*(model.side for model in self.start.models if model.side), *self.start.state.players)
        return next((other for other in sides if other != side), "opponent")

    def player(self, side: str) -> str:
        """What to call a side in a sentence."""
        if self.attack and self.acting_side == self.side:
            return "the attacker" if side == self.side else "the defender"
        return sentence(side) or "its player"

    def earn(self, side: str, dice: int, cause: str, step: Step) -> None:
        """Say the step, and gain the Power Dice that it tells of."""
        self.say(step.rule, step.text, *self.pools_of(side).earn(dice, cause))

    def pools_of(self, side: str) -> Pools:
        if side not in self.pools:
            kept = self.start.state.players.get(side, PlayerState())
            self.pools[side] = Pools(side, kept.unit_pool, kept.power_pool)
        return self.pools[side]

    # Telling

    def say(self, rule: str, text: str, *events: Event) -> None:
        self.steps.append(Step(rule, text, self.stage, events=events))

    def tell(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.say(step.rule, step.text, *step.events)

    def has_said(self, step: Step) -> bool:
        return replace(step, stage=self.stage) in self.steps

    def record(self, *events: Event) -> None:
        self.steps[-1] = self.steps[-1].causing(*events)

    def refuse(self, rule: str, text: str) -> IllegalChoiceError:
        """Say why a choice is forbidden. Raise what this returns."""
        self.say(rule, text)
        return IllegalChoiceError()

    def leave_out(self, what: str, lack: MissingFigureError) -> None:
        """Say, in the verdict too, that a special rule is not applied for want of a figure."""
        text = f"{what} is not applied, because {lack.figure} is not given."
        self.say(NOT_APPLIED, text)
        self.news.append(text)

    def idle_choices(self) -> list[Step]:
        """Name the choices that were given but never came up."""
        asked = {choice.key for choice in self.choices}
        idle = [key for key in self.given_choices if key not in asked]
        text = f"The choice for {listed(idle)} never comes up."
        return [Step(NOT_APPLIED, text)] if idle else []

    # Changing the battlefield

    def move(self, name: str, way: Iterable[str], cause: str) -> None:
        """Move a model by way of these spaces, to the last of them."""
        path = (self.field[name].spaces[0], *way)
        self.field = self.field.put(self.field[name].moved(path[-1]))
        self.record(Moved(name, path, cause))

    def remove(self, name: str, cause: str, listing: list[str] | None = None) -> None:
        """Take a model off the map, and add it to `destroyed` or `returned` if one is given."""
        if at := self.field[name].at:
            self.field = self.field.put(self.field[name].moved(None))
            self.record(Removed(name, at, cause, kept=True))
        if listing is not None and name not in listing:
            listing.append(name)

    def enter(self, name: str, at: str, cause: str) -> None:
        """Put a model from reserves on the map."""
        self.field = self.field.put(self.field[name].moved(at))
        self.record(Entered(name, at, cause))

    def free_name(self, name: str) -> str:
        """This name, or this name with a number, so that no other piece has it."""
        stem, taken = name[-limits.NAME_LETTERS + 4 :], set(map(fold, self.field.by_name))
        return next(one for use in count(1) if fold(one := numbered(stem, use)) not in taken)

    def add(self, name: str, keys: Mapping[str, Any], at: str, cause: str) -> Model:
        """Put a new piece on the map."""
        own = {key: value for key, value in keys.items() if key not in ("name", "at")}
        model = model_of(Piece.model_validate({**own, "name": name, "at": at}))
        self.field = self.field.put(model)
        self.record(Entered(name, at, cause, own))
        return model

    def mark(self, name: str, cause: str, **done: bool | tuple[str, ...]) -> None:
        """Change the record of what a model has done this turn."""
        model = self.field[name]
        changed = {key: value for key, value in done.items() if model.record[key] != value}
        if changed:
            self.field = self.field.put(replace(model, piece=model.piece.model_copy(update=changed)))
            for key, value in changed.items():
                self.record(Changed(name, key, list(value) if isinstance(value, tuple) else value, cause))

    def bar(self, name: str, deeds: Iterable[str], step: Step, cause: str) -> None:
        """Say the step, and note what a model cannot do for the rest of the turn."""
        self.tell([step])
        self.mark(name, cause, cannot=tuple(dict.fromkeys((*self.field[name].piece.cannot, *deeds))))

    def lapse_combos(self) -> None:
        """A power attack that a hit has earned is lost once anything else is done."""
        for model in self.field.models:
            if model.piece.combo_earned:
                self.say(COMBO, f"{model.name} passes up the power attack that its hit had just earned.")
                self.mark(model.name, "doing something else", combo_earned=False)

    def flip(self, name: str, face: Kind, cause: str) -> None:
        """Turn a debris tile to its `hazard` or `rubble` face."""
        if self.field[name].kind != face:
            self.field = self.field.put(replace(self.field[name], kind=face))
            self.record(Changed(name, "kind", face, cause))

    def use_up(self, name: str) -> None:
        """Note an Action or a once-a-turn rule as used."""
        self.used.append(name)
        self.record(Changed("", "used", list(self.used), name, of="game"))

    def health_of(self, monster: Model) -> int | None:
        """Outside an attack a monster's health may be left out, and then it survives."""
        return monster.health

    def heal(self, name: str, health: int, cause: str) -> None:
        self.field = self.field.put(replace(self.field[name], health=health))
        self.record(Changed(name, "health", health, cause))

    def hurt(self, damage: Damage) -> None:
        """Deal damage. `triggers.settle` then follows it up."""
        harm, victim = damage.harm, self.field[damage.harm.victim]
        if not victim.at or (victim.name in self.doomed and victim.kind != "monster"):
            return
        self.parts.append(("met", victim))
        self.tell(damage.steps)
        if not damage.points:
            return
        self.wounded.setdefault(victim.name, victim)
        health = self.health_of(victim) if victim.kind == "monster" else None
        left = None if health is None else max(0, health - damage.points)
        self.say(harm.rule, harm.text, Damaged(victim.name, damage.points, left, harm.cause))
        self.suffered[victim.name] += damage.points
        if victim.kind == "monster":
            self.landed.append(damage)
            self.field = self.field.put(replace(victim, health=left))
        if victim.kind != "monster" or left == 0:
            self.doomed.setdefault(victim.name, harm)

    # Choosing

    def next_key(self, name: str) -> str:
        """The key that this choice has when it next comes up."""
        return numbered(name, self._uses[name] + 1)

    def choose(self, choice: Choice, read: Callable[[str], str]) -> str | None:
        """What the reader chose, spelt the standard way by `read`. None if it is turned down."""
        self._uses[choice.key] += 1
        use = self._uses[choice.key]
        key = numbered(choice.key, use)
        self.choices.append(replace(choice, key=key, label=choice.label + (f" ({use})" if use > 1 else "")))
        typed = self.given_choices.get(key, choice.usual)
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
        """The space that the reader chose, whether or not it is among those offered."""
        options = ({DECLINE: "stay"} if usual == DECLINE else {}) | {space: space for space in spaces}
        return self.choose(Choice(key, label, options, usual, on_board=True), self.field.grid.find)

    def agrees(self, name: str, usual: str = "yes") -> bool:
        """Whether the player uses an optional rule. Most are taken for granted."""
        choice = Choice(choice_key(name), f"Use {name}", {"yes": "yes", DECLINE: "no"}, usual)
        return self.choose(choice, lambda typed: match("answer", typed, choice.options)) is not None
