"""The ruling on an attack: its legality, dice and odds, and what the roll does."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules_kit.core import limits
from rules_kit.core.dice import percent
from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.input.schema import match
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from ..battlefield import battlefield
from ..outcome import caveats, scenario_after
from ..pieces import Piece
from ..specials import MADE_UP, specials, standard_name
from ..ui.overlay import aftermath, painting, trial
from .ask import Attack
from .collisions import flight
from .declared import DeclaredAttack
from .legality import checks, most_action, power_range
from .modifiers import build_defense, build_dice
from .odds import DicePool, advice, dice, spends
from .resolve import resolve
from .state import Run

NOT_APPLIED = "monpoc.assume.not-applied"


@dataclass(frozen=True)
class Worked:
    """A ruling, and the run behind it if the attack got that far."""

    ruling: Ruling
    run: Run | None = None


def scene_of(position: Position[Piece], ask: Attack) -> DeclaredAttack:
    """An attack as declared on a scenario's battlefield."""
    return DeclaredAttack(replace(battlefield(position), errata=ask.errata), ask)


def _staged(stage: str, steps: list[Step]) -> list[Step]:
    return [replace(step, stage=stage) for step in steps]


def _left_out(scene: DeclaredAttack) -> Iterator[Step]:
    """Name everything in the scenario that plays no part in this ruling."""
    ask = scene.ask
    spare = [
        ("target", ask.target and not ask.has_target),
        ("landing place", ask.to and not ask.has_landing),
        ("direction", ask.direction and ask.type != "rampage"),
    ]
    if unused := [word for word, given in spare if given]:
        yield Step(NOT_APPLIED, f"A {ask.noun} has no {listed(unused, 'or')}, so we leave that out.")
    if not ask.errata:
        yield Step("monpoc.assume.before-errata", "This uses the old wording of each rule, where we know it.")
    rules = (rule for model in scene.field.in_play for rule in model.printed(ask.stat))
    for rule in dict.fromkeys(rule for rule in rules if rule.endswith(MADE_UP) and rule in specials()):
        yield Step(specials()[rule].rule, f"{rule} is our own, for practice. It is on no real card.")
    yield from caveats(scene.field.in_play)


def _unused(run: Run) -> Iterator[Step]:
    asked = {choice.key for choice in run.choices}
    if idle := [key for key in run.ask.choices if key not in asked]:
        yield Step(NOT_APPLIED, f"The choice for {listed(idle)} never comes up.")
    if run.rolls:
        yield Step(NOT_APPLIED, f"{counted(len(run.rolls), 'further roll')} given, but not needed.")


def _winner(run: Run) -> str:
    """The side that has just won, `draw` or `none`."""
    had, have = (
        {one.side for one in field.in_play if one.kind == "monster"} for field in (run.start, run.field)
    )
    if not had - have:
        return "none"
    names = {one.side: one.piece.side or "none" for one in run.start.models if one.is_fighter}
    left = have or names.keys() - had
    if not have and len(had) > 1:
        run.say("monpoc.faq.draw", "The attack is over and no monster is left, so the game is a draw.")
        return "draw"
    if len(left) != 1:
        return "none"
    winner = names[next(iter(left))]
    run.say("monpoc.base.victory", f"The last enemy monster has fallen, so {winner} wins.")
    return winner


def _outcome(run: Run) -> dict[str, Any]:
    points = [{"piece": harm.victim, "points": harm.points, "cause": harm.cause} for harm in run.points]
    return {"damage": run.damage, "points": points, **run.lists, "power_dice": run.purse.earned}


def _summary(run: Run) -> str:
    """Each point of damage, and what else the attack does."""
    parts = []
    for name, total in run.damage.items():
        causes = [f"{harm.points} for {harm.cause}" for harm in run.points if harm.victim == name]
        detail = f" ({', '.join(causes)})" if causes != ["1 for the hit"] else ""
        parts.append(f"{name} takes {total} damage{detail}.")
    for listing, what in (("destroyed", "destroyed"), ("returned", "sent back to reserves")):
        if names := run.lists[listing]:
            parts.append(f"{listed(names)} {'are' if names[1:] else 'is'} {what}.")
    parts += dict.fromkeys(run.news)
    if back := run.purse.cycled:
        parts.append(f"The Monster Pool gets {dice(back, 'Action')} back.")
    if sapped := run.purse.sapped:
        parts.append(f"The defender’s Monster Pool loses {dice(sapped, 'Action')}.")
    for player, earned in (("attacker", run.purse.earned), ("defender", run.purse.enemy_earned)):
        if earned:
            parts.append(f"The {player} earns {dice(earned, 'Power')}.")
    return " ".join(parts)


def _spend(
    scene: DeclaredAttack, handful: DicePool, defense: int, wanted: int
) -> tuple[dict[str, Any], Step]:
    ask, power = scene.ask, power_range(scene)
    if ask.type == "throw" and scene.target:
        power = range(max(power.start, flight(scene.target, ask.to) if ask.to else 1), power.stop)
    action = range(len(ask.attacker), min(most_action(scene), ask.action_pool) + 1)
    return advice(spends(handful.boost, defense, wanted, action, power), defense, wanted)


def _chances(scene: DeclaredAttack, handful: DicePool) -> Iterator[Step]:
    """The chance against each model that a stomp or rampage could hit."""
    rule = f"monpoc.base.{scene.ask.type}"
    yield Step(
        rule, f"A {scene.ask.noun} has no target. Its one roll is held against each DEF that it meets."
    )
    try:
        names = trial(scene).hit
    except MissingInputError:
        yield Step(NOT_APPLIED, "A DEF or SPD is not given, so we leave out the chances.")
        return
    for model in (scene.field[name] for name in names):
        chance = percent(handful.chance(model.defense))
        yield Step(rule, f"{model.name} has DEF {model.defense}: {chance} to roll that many.")


def _preview(scene: DeclaredAttack, handful: DicePool, defense: int) -> Run | None:
    """What the lowest hitting roll would do, if the scenario says enough to tell."""
    run = Run(scene, [defense], preview=True)
    try:
        resolve(run, scene, handful)
    except MissingInputError:
        return None
    return run


def _before_the_roll(
    scene: DeclaredAttack, handful: DicePool, answer: dict[str, Any], steps: list[Step]
) -> Worked:
    ask, run = scene.ask, None
    verdict = f"The {ask.noun} is legal. Roll {handful}."
    if scene.target:
        verdict = f"{verdict[:-1]} against DEF {answer['def']}: {percent(answer['hit_chance'])} to hit."
        run = _preview(scene, handful, answer["def"])
    if run:
        steps += [step for step in run.steps if not step.rule.startswith("monpoc.timing.")]
    if run and not run.broken:
        answer["on_hit"] = _outcome(run)
        verdict += f" On a hit: {_summary(run)}" if answer["hit_chance"] else ""
    elif ask.has_landing and not ask.to:
        verdict += " Choose a landing place."
    steps += _staged(steps[-1].stage, list(_left_out(scene)))
    overlay = painting(scene)
    steps[0] = replace(steps[0], overlay=overlay)
    if run:
        steps[-1] = replace(steps[-1], overlay=run.picture())
    return Worked(Ruling(verdict, answer, tuple(steps), overlay), run)


def _after_the_roll(position: Position[Piece], run: Run, answer: dict[str, Any]) -> Ruling:
    scene = run.rounds[0].scene
    if run.broken:
        verdict = f"That choice is not allowed. {run.steps[-1].text}"
        return Ruling(verdict, answer | {"legal": False}, tuple(run.steps), painting(scene))
    purse, winner = run.purse, _winner(run)
    run.tell([*_unused(run), *_left_out(scene)])
    run.begin("")
    if len(position.pieces) + len(run.added) <= limits.PIECES:
        after = scenario_after(replace(position, pieces=(*position.pieces, *run.added)), run.field)
        run.steps[-1] = replace(run.steps[-1], position=after)
    opening = ""
    if scene.target:
        answer["hit"] = bool(run.rounds[0].hit)
        opening = "A hit!" if answer["hit"] else "A miss."
    answer |= _outcome(run) | {
        "winner": winner,
        "resolved": run.resolved,
        "enemy_power_dice": purse.enemy_earned,
        "dice_back": purse.cycled,
        "dice_sapped": purse.sapped,
        "pools": purse.pools,
        "rolls_needed": run.waiting is not None,
    }
    ending = {"none": "", "draw": "The game is a draw."}.get(winner, f"The winner is {winner}.")
    parts = (opening, _summary(run), "Another roll is needed." if run.waiting else ending)
    verdict = " ".join(filter(None, parts)) or f"The {scene.ask.noun} destroys nothing."
    overlay = painting(scene) if scene.ask.has_landing else aftermath(run)
    return Ruling(f"{run.doubt} {verdict}".lstrip(), answer, tuple(run.steps), overlay)


def _check_order(position: Position[Piece], ask: Attack) -> None:
    triggers = [name for name, special in specials().items() if special.on]
    for typed in ask.order:
        try:
            if standard_name(typed) not in triggers:
                match(
                    "trigger or piece",
                    typed,
                    dict.fromkeys([*triggers, *(one.name for one in position.pieces)]),
                )
        except ScenarioError as error:
            raise ScenarioError(f"ask, order: {error}") from None


def work_out(position: Position[Piece], ask: Attack) -> Worked:
    """Rule on an attack, as far as the rolls given take it."""
    _check_order(position, ask)
    scene = scene_of(position, ask)
    found = checks(scene)
    steps = [Step(check.rule, check.text) for check in found]
    unknown = {rule: None for one in scene.field.in_play for rule in one.printed() if rule not in specials()}
    answer: dict[str, Any] = {"legal": all(check.passed for check in found), "not_applied": list(unknown)}
    if not answer["legal"]:
        reasons = [step for step, check in zip(steps, found, strict=True) if not check.passed]
        verdict = f"This {ask.noun} is not allowed. {reasons[0].text}"
        return Worked(Ruling(verdict, answer, (*reasons, *_left_out(scene)), painting(scene)))
    handful, terms = build_dice(scene)
    steps += terms
    answer["dice"] = handful._asdict()
    if scene.target:
        defense, terms = build_defense(scene, scene.target, handful)
        answer |= {"def": defense, "hit_chance": handful.chance(defense)}
        steps += terms
        if ask.wanted:
            keys, step = _spend(scene, handful, defense, ask.wanted)
            answer |= keys
            steps.append(step)
    elif not ask.strikes:
        steps += _chances(scene, handful)
    if not ask.strikes:
        return _before_the_roll(scene, handful, answer, _staged("Before the roll", steps))
    run = Run(scene, ask.strikes)
    run.begin("Before the roll")
    run.tell(steps)
    run.trails = list(painting(scene).trails)
    resolve(run, scene, handful)
    return Worked(_after_the_roll(position, run, answer), run)
