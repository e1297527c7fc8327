"""Everything that changes while an attack, and any further attack that it leads to, is resolved."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules_kit.core.ruling import Step

from ..battlefield import Battlefield
from ..caveats import NOT_APPLIED
from ..choices import Choice
from ..conditions import AttackFacts, Harm
from ..damage import Damage, Tally
from ..pieces import Model
from ..pools import Pools
from ..resolution import Resolution
from ..triggers import Trigger
from .ask import SUPER_STRIKE, AttackAsk
from .collisions import Kindling
from .declared import DeclaredAttack
from .odds import DicePool, Roll


@dataclass(frozen=True)
class FurtherAttack:
    """An attack that waits for the present one to end."""

    granted_by: str
    rule: str
    ask: AttackAsk
    boost_in_play: int | None = None
    follow_ups: int = 0
    origin: Model | None = None
    """The swatted unit, as it stood."""


@dataclass
class RolledAttack:
    """One attack on its way through the twelve steps."""

    declared: DeclaredAttack
    dice: DicePool
    strikes: int
    hit: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)
    unaffected: list[str] = field(default_factory=list)
    """Those whose DEF it reached, but which are immune to it."""
    moves: dict[str, str] = field(default_factory=dict)
    """Where the attack puts models at step 4."""
    doused: list[str] = field(default_factory=list)
    """The hazards that it puts out at step 4."""
    due: list[Damage | Kindling | Step] = field(default_factory=list)
    """The damage that has yet to land, among the steps that explain it."""
    tally: Tally = field(default_factory=Tally)
    damaged: list[str] = field(default_factory=list)
    delayed: list[Trigger] = field(default_factory=list)
    reached: set[int] = field(default_factory=set)
    """Each DEF that the roll has reached. Any lower roll that reached them all would end the same way."""

    def reaches(self, defense: int) -> bool:
        """Hold the roll against a DEF."""
        if self.strikes >= defense:
            self.reached.add(defense)
        return self.strikes >= defense

    def assess(self, harm: Harm, on: Battlefield | None = None) -> Damage:
        return self.tally.assess(on or self.declared.field, harm, self.declared.facts)

    def add_due(self, told: Iterable[Harm | Kindling | Step], on: Battlefield | None = None) -> None:
        """Assess harms on the battlefield as it was declared, or on another, to land later."""
        self.due += [self.assess(one, on) if isinstance(one, Harm) else one for one in told]


@dataclass(frozen=True)
class DiceThrow:
    """One handful of dice that the attack calls for. Each takes the next of the ask's strikes."""

    label: str
    dice: DicePool
    defense: int | None
    kept: int | None = None
    """When one die is rolled again, the strikes on the others."""
    stage: str = ""
    strikes: int | None = None
    """None while they have yet to be rolled."""


@dataclass(frozen=True)
class TriggerTurn:
    """A trigger whose turn has come, and how things stood then."""

    trigger: Trigger
    step: int
    field: Battlefield
    choices: list[Choice]
    """What its player was asked."""


@dataclass(frozen=True)
class Frame:
    """How things stand at the end of one stage of the trace."""

    field: Battlefield
    doomed: tuple[str, ...]
    pools: Pools
    enemy_earned: int
    aims: tuple[tuple[str | None, Model], ...]
    """What is aimed at in this stage, each with the space of the unit that is hurled at it, if one is."""
    choices: tuple[Choice, ...]
    """Those that come up in this stage."""
    turns: tuple[TriggerTurn, ...]
    """The triggers whose turn comes in it, even those that have been lost by then."""
    news: tuple[str, ...]
    """What it adds to the verdict besides damage and dice."""


class AttackRun(Resolution):
    """The story of one declared attack. A `preview` shows what a hit would do, and nothing in it happens."""

    def __init__(self, declared: DeclaredAttack, strikes: Iterable[int], *, preview: bool = False) -> None:
        self.ask = ask = declared.ask
        super().__init__(declared.field, declared.leader.side, ask.choices)
        self.preview = preview
        self.activation = declared.leader.kind
        self.own_pools = self.pools_of(self.side)
        self.own_pools.hold(self.activation, ask.action_pool)
        self.own_pools.unit_is_assumed = "action_pool" not in ask.model_fields_set
        self.own_pools.power = ask.power_pool
        self.rolls = list(strikes)
        self.rolls_used = 0
        self.waiting: DicePool | None = None
        """The dice of the first roll that is needed but was not given."""
        self.waiting_to_reroll: tuple[str, Roll] | None = None
        """If one Action Die of that roll may be rolled again, the key of that choice and the roll's odds."""
        self.doubt = ""
        """Why a roll that the reader gave cannot be right."""
        self.broken = False
        self.attacks: list[RolledAttack] = []
        self.queue: list[FurtherAttack] = []
        self.number = 0
        """Which of the twelve steps is under way."""
        self.orders: dict[str, list[str]] = {}
        """The triggers of each stage in which several met, in the order that they took."""
        self.throws: list[DiceThrow] = []
        self.turns: list[TriggerTurn] = []
        self.resolved: list[dict[str, int | str]] = []
        self.frames: dict[str, Frame] = {}
        self.aims: list[tuple[str | None, Model]] = []
        self._choices_before = self._turns_before = self._news_before = 0

    @property
    def current(self) -> RolledAttack:
        return self.attacks[-1]

    @property
    def attack(self) -> AttackFacts:
        return self.current.declared.facts

    def earn(self, side: str, dice: int, cause: str, step: Step) -> None:
        attack = self.current.declared
        barring = attack.working(attack.leader, "earns-nothing") if side == attack.leader.side else []
        if barring:
            text = (
                f"{barring[0].special.name}: this attack earns no Power Dice, so there is none for {cause}."
            )
            self.say(barring[0].rule, text)
        else:
            super().earn(side, dice, cause, step)

    @property
    def enemy_pools(self) -> list[Pools]:
        return [pools for pools in self.pools.values() if pools is not self.own_pools]

    @property
    def enemy_earned(self) -> int:
        return sum(pools.earned for pools in self.enemy_pools)

    @property
    def enemy_drained(self) -> int:
        return sum(pools.drained for pools in self.enemy_pools)

    @property
    def damage(self) -> dict[str, int]:
        """Each damaged monster's points in all."""
        totals: Counter[str] = Counter()
        for one in self.landed:
            totals[one.harm.victim] += one.points
        return dict(totals)

    def health_of(self, monster: Model) -> int:
        return monster.need("health", monster.health)

    def hurt(self, damage: Damage) -> None:
        super().hurt(damage)
        name, damaged = damage.harm.victim, self.current.damaged
        if damage.points and damage.harm.by_attack and name in self.wounded and name not in damaged:
            damaged.append(name)

    def close_frame(self) -> None:
        """Note how things stand at the end of this stage."""
        self.frames[self.stage] = Frame(
            self.field,
            tuple(self.doomed),
            replace(self.own_pools),
            self.enemy_earned,
            tuple(self.aims),
            tuple(self.choices[self._choices_before :]),
            tuple(self.turns[self._turns_before :]),
            tuple(self.news[self._news_before :]),
        )

    def begin(self, stage: str) -> None:
        """Start another stage of the trace. A preview is all one stage."""
        stage = "If it hits" if self.preview else stage
        if stage == self.stage:
            return
        if self.steps and self.steps[-1].stage == self.stage:
            self.close_frame()
        self.stage, self.aims = stage, []
        self._choices_before, self._turns_before = len(self.choices), len(self.turns)
        self._news_before = len(self.news)

    def next_roll(self, throw: DiceThrow) -> int | None:
        """The strikes of the next roll, or None if the reader has not given them."""
        dice = throw.dice
        if not self.waiting:
            self.throws.append(replace(throw, stage=self.stage, strikes=next(iter(self.rolls), None)))
        if not self.rolls:
            self.waiting = self.waiting or dice
            return None
        strikes, most = self.rolls.pop(0), SUPER_STRIKE * sum(dice)
        self.rolls_used += 1
        if strikes > most and not self.preview:
            text = f"Check the roll: {dice} can show {most} strikes at most. We go on with your {strikes}."
            self.say(NOT_APPLIED, text)
            self.doubt = self.doubt or text
        return strikes
