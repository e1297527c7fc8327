"""The question `attack`: its legality, dice and odds, and what the roll does."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules_kit.core.dice import percent
from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.game import Position, Question, StateKey
from rules_kit.core.input.schema import match
from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted

from ..battlefield import battlefield
from ..caveats import NOT_APPLIED
from ..pieces import MissingFigureError, Piece, asked_model
from ..specials import specials
from ..state import action_pool_key, power_pool_key
from ..unapplied import not_applied, rule_doubts
from .ask import SUPER_STRIKE, AttackAsk, is_trigger
from .collisions import landings
from .declared import DeclaredAttack
from .explain import if_it_misses, leader_only, left_out, summary, sweep_chances, swept_up
from .legality import checks, legal_spends
from .modifiers import build_defense, build_dice, chance_steps
from .odds import DicePool, Roll, advice, reroll_keys, spends
from .rerolls import FACE_NAMES, die_reroll, planned
from .resolve import resolve
from .state import AttackRun

BEFORE = "Before the roll"


@dataclass(frozen=True)
class AttackWorkings:
    """The attack as declared, and its run or preview if it got that far."""

    declared: DeclaredAttack
    run: AttackRun | None = None


def declare(position: Position[Piece], ask: AttackAsk) -> DeclaredAttack:
    """An attack as declared on a scenario's battlefield."""
    first = ask.strikes[0] if ask.strikes else SUPER_STRIKE
    return DeclaredAttack(battlefield(position, errata=ask.errata), ask, ask.shows_super_strike(0, first))


def minds_super_strikes(attack: DeclaredAttack) -> bool:
    """Whether any rule of the attacker's asks if an Action Die shows a super strike."""
    rules = attack.field.rules_on(attack.leader, attack.ask.type, attacking=True)
    conditions = [special.when for special, _ in rules]
    conditions += [effect.when for special, _ in rules for effect in special.do]
    return any("super-strike" in when for when in conditions)


def _next_roll(attack: DeclaredAttack, dice: DicePool, reroll: tuple[str, Roll] | None) -> Chance:
    """The dice to roll. If one of them may be rolled again, the roll picks that die whenever it helps."""
    ask = attack.ask

    def enter(faces: Sequence[int]) -> Changes:
        supers = [ask.shows_super_strike(index, strikes) for index, strikes in enumerate(ask.strikes)]
        supers.append(minds_super_strikes(attack) and SUPER_STRIKE in faces[: dice.action])
        recorded = supers if ask.strikes else True
        changes: dict[Any, Any] = {
            "ask.strikes": [*ask.strikes, sum(faces)],
            "ask.super_strike": recorded if any(supers) else None,
        }
        if reroll:
            (key, roll), lowest = reroll, min(faces[: dice.action])
            if roll.worth_rerolling(sum(faces), lowest):
                changes["ask", "choices", key] = FACE_NAMES[lowest]
            elif key in ask.choices:
                changes["ask", "choices", key] = None
        return changes

    return Chance(f"Roll {dice}.", dice.dice, enter)


def _landing_wanted(attack: DeclaredAttack) -> Decision | None:
    ask, target = attack.ask, attack.target
    if not ask.has_landing or ask.to or target is None:
        return None
    places = tuple(landings(attack, target, ask.power))
    return Decision(
        attack.leader.side or attack.leader.name, f"Where does {target.name} land?", "ask.to", places
    )


def _staged(stage: str, steps: Iterable[Step]) -> list[Step]:
    return [replace(step, stage=stage) for step in steps]


def _winner(run: AttackRun) -> str:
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


def _points(run: AttackRun) -> list[dict[str, Any]]:
    """Each harm to a monster. All the hazards of one advance make one entry."""
    points: list[dict[str, Any]] = []
    for one in run.landed:
        harm, in_advance = one.harm, one.harm.motion == "advance"
        entry = {"piece": harm.victim, "points": one.points, "cause": "hazards" if in_advance else harm.cause}
        last = points[-1] if points else {}
        if in_advance and harm.earlier and (last.get("piece"), last.get("cause")) == (harm.victim, "hazards"):
            last["points"] += one.points
        else:
            points.append(entry)
    return points


def _outcome(run: AttackRun) -> dict[str, Any]:
    return {
        "damage": run.damage,
        "points": _points(run),
        "destroyed": run.destroyed,
        "returned": run.returned,
        "hyper": run.gone_hyper,
        "power_dice": run.own_pools.earned,
        "power_drained": run.enemy_drained,
    }


def _spend(attack: DeclaredAttack, roll: Roll, wanted: int) -> tuple[dict[str, Any], Step]:
    action, power = legal_spends(attack, kept_back=1 if roll.rerolls.after_a_miss else 0)
    return advice(spends(roll, wanted, action, power), wanted)


def _preview(attack: DeclaredAttack, roll: Roll, defense: int) -> AttackRun | None:
    """What the lowest hitting roll would do, if the scenario says enough to tell."""
    run = AttackRun(attack, [max(defense, SUPER_STRIKE) if attack.super_strike else defense], preview=True)
    try:
        resolve(run, attack, roll)
    except MissingInputError:
        return None
    run.close_frame()
    return run


def _before_the_roll(
    position: Position[Piece],
    attack: DeclaredAttack,
    roll: Roll,
    answer: dict[str, Any],
    steps: list[Step],
) -> Ruling:
    ask, run, landing = attack.ask, None, _landing_wanted(attack)
    verdict = f"The {ask.noun} is legal. Roll {roll.dice}"
    steps += _staged(BEFORE, if_it_misses(attack))
    if attack.target:
        verdict += f" against DEF {answer['def']}: {percent(answer['hit_chance'])} to hit"
        run = None if landing else _preview(attack, roll, answer["def"])
    verdict += "."
    if run:
        steps += [
            replace(step, events=()) for step in run.steps if not step.rule.startswith("monpoc.timing.")
        ]
    if run and not run.broken:
        answer["on_hit"] = _outcome(run)
        verdict += f" On a hit: {summary(run)}" if answer["hit_chance"] else ""
    if landing:
        verdict += " Choose a landing place."
    parts = run.parts if run else [*attack.parts, *swept_up(attack)]
    answer["not_applied"] = not_applied(attack.field, parts)
    steps += _staged(steps[-1].stage, left_out(position, attack, parts, steps))
    one_die = die_reroll(attack)
    needs = landing or _next_roll(attack, roll.dice, (one_die.special.name, roll) if one_die else None)
    return Ruling(verdict, answer, tuple(steps), needs=needs, workings=AttackWorkings(attack, run))


def _unfinished(
    position: Position[Piece], attack: DeclaredAttack, run: AttackRun, answer: dict[str, Any]
) -> Ruling:
    """The ruling when a choice is forbidden, or when the first roll still waits for a reroll."""
    last, workings = run.steps[-1].text, AttackWorkings(attack, run)
    if run.broken:
        run.tell(list(rule_doubts(run.steps)))
    else:
        run.tell(list(left_out(position, attack, run.parts, run.steps)))
    run.close_frame()
    if run.broken or run.waiting is None:
        verdict = f"That choice is not allowed. {last}"
        return Ruling(verdict, answer | {"legal": False}, tuple(run.steps), workings=workings)
    steps = tuple(replace(step, events=()) for step in run.steps)
    needs = _next_roll(attack, run.waiting, run.waiting_to_reroll)
    verdict = f"{last} Another roll is needed."
    return Ruling(verdict, answer | {"rolls_needed": True}, steps, needs=needs, workings=workings)


def _after_the_roll(position: Position[Piece], run: AttackRun, answer: dict[str, Any]) -> Ruling:
    first, pools = run.attacks[0], run.own_pools
    attack = first.declared
    workings = AttackWorkings(attack, run)
    winner = _winner(run)
    run.tell(run.idle_choices())
    if run.rolls:
        run.say(NOT_APPLIED, f"{counted(len(run.rolls), 'further roll')} given, but not needed.")
    run.tell(list(left_out(position, attack, run.parts, run.steps)))
    run.close_frame()
    opening = ""
    if attack.target:
        answer["hit"] = bool(first.hit or first.unaffected)
        opening = "A hit!" if answer["hit"] else "A miss."
    counts = {"monster": pools.monster, "unit": pools.unit, "power": pools.power}
    answer |= _outcome(run) | {
        "not_applied": not_applied(attack.field, run.parts),
        "winner": winner,
        "resolved": run.resolved,
        "enemy_power_dice": run.enemy_earned,
        "dice_back": pools.regained,
        "dice_sapped": sum(theirs.sapped for theirs in run.enemy_pools),
        "pools": {name: count for name, count in counts.items() if count is not None},
        "rolls_needed": run.waiting is not None,
    }
    ending = {"none": "", "draw": "The game is a draw."}.get(winner, f"The winner is {winner}.")
    parts = (opening, summary(run), "Another roll is needed." if run.waiting else ending)
    verdict = " ".join(filter(None, parts)) or f"The {attack.ask.noun} destroys nothing."
    needs = _next_roll(attack, run.waiting, run.waiting_to_reroll) if run.waiting else None
    return Ruling(f"{run.doubt} {verdict}".lstrip(), answer, tuple(run.steps), needs=needs, workings=workings)


def _check_order(position: Position[Piece], ask: AttackAsk) -> None:
    for typed in ask.order:
        if not is_trigger(typed):
            names = [*filter(is_trigger, specials()), *(one.name for one in position.pieces)]
            try:
                match("trigger or piece", typed, dict.fromkeys(names))
            except ScenarioError as error:
                raise ScenarioError(f"ask, order: {error}") from None


def _odds(attack: DeclaredAttack, answer: dict[str, Any], steps: list[Step]) -> Roll:
    """Add the dice, the DEF and the chances of a legal attack to its answer and steps."""
    ask, target = attack.ask, attack.target
    dice, terms = build_dice(attack)
    rerolls, unplanned, offers = planned(attack)
    steps += [*leader_only(attack), *terms, *offers]
    answer |= {"dice": dice._asdict(), **reroll_keys(rerolls)}
    if target is None:
        roll = Roll(dice, None, rerolls)
        if not ask.strikes:
            steps += sweep_chances(attack, roll, could_pay=unplanned is not None)
        return roll
    defense, terms = build_defense(attack, target)
    roll = Roll(dice, defense, rerolls)
    answer |= {"def": defense, "hit_chance": roll.chance}
    steps += [*terms, *chance_steps(target, roll)]
    if unplanned:
        better = roll.with_rerolls(one_die=rerolls.one_die, after_a_miss=True).chance
        answer["hit_chance_with_reroll"] = better
        steps.append(
            Step(unplanned.special.rule, f"If you will pay for that reroll, it is {percent(better)}.")
        )
    if ask.wanted:
        keys, step = _spend(attack, roll, ask.wanted)
        answer |= keys
        steps.append(step)
    return roll


def _solve(position: Position[Piece], ask: AttackAsk) -> Ruling:
    """Rule on an attack, as far as the rolls given take it."""
    _check_order(position, ask)
    attack = declare(position, ask)
    found = checks(attack)
    steps = [Step(check.rule, check.text) for check in found]
    legal = all(check.passed for check in found)
    answer: dict[str, Any] = {"legal": legal, "not_applied": not_applied(attack.field, attack.parts)}
    if not legal:
        reasons = [step for step, check in zip(steps, found, strict=True) if not check.passed]
        verdict = f"This {ask.noun} is not allowed. {reasons[0].text}"
        told = (*reasons, *left_out(position, attack, attack.parts, steps))
        return Ruling(verdict, answer, told, workings=AttackWorkings(attack))
    try:
        return _legal_attack(position, attack, dict(answer), list(steps))
    except MissingFigureError as lack:
        if not _allowed_by_a_card(steps):
            raise
        text = f"The {ask.noun} is legal, but {lack.figure} is not given, so we can go no further."
        return Ruling(text, answer, (*steps, Step(NOT_APPLIED, text)), workings=AttackWorkings(attack))


def _allowed_by_a_card(steps: Iterable[Step]) -> bool:
    """Whether a special rule helps to make it legal.

    A stored scenario may ask just that, and lack the figures for the roll. It must still get its ruling.
    """
    cited = {step.rule for step in steps}
    effects = (effect for special in specials().values() if special.rule in cited for effect in special.do)
    return any(effect.effect in ("range", "extra-attack", "may-roll-power-dice") for effect in effects)


def _legal_attack(
    position: Position[Piece], attack: DeclaredAttack, answer: dict[str, Any], steps: list[Step]
) -> Ruling:
    ask = attack.ask
    roll = _odds(attack, answer, steps)
    if not ask.strikes:
        return _before_the_roll(position, attack, roll, answer, _staged(BEFORE, steps))
    run = AttackRun(attack, ask.strikes)
    run.begin(BEFORE)
    run.tell(steps)
    resolve(run, attack, roll)
    if run.broken or not run.attacks:
        return _unfinished(position, attack, run, answer)
    if (landing := _landing_wanted(attack)) and run.attacks[0].hit:
        steps.append(
            Step("monpoc.base.hit", f"The roll shows {counted(run.attacks[0].strikes, 'strike')}: a hit.")
        )
        told = tuple(_staged(BEFORE, [*steps, *left_out(position, attack, attack.parts, steps)]))
        verdict = "A hit! Choose a landing place."
        workings = AttackWorkings(attack, run)
        return Ruling(verdict, answer | {"hit": True}, told, needs=landing, workings=workings)
    return _after_the_roll(position, run, answer)


def _next_ask(position: Position[Piece], ask: AttackAsk, ruling: Ruling) -> Changes:
    return {
        f"ask.{key}": None for key in ("to", "strikes", "super_strike", "combo_strike", "choices", "order")
    }


def _state_keys(position: Position[Piece]) -> Mapping[str, StateKey]:
    leader = asked_model(position, "attacker")
    if leader is None or not leader.is_fighter:
        return {}
    return {
        "action_pool": action_pool_key(leader.side, leader.kind),
        "power_pool": power_pool_key(leader.side),
    }


ATTACK = Question("What does this attack do?", AttackAsk, _solve, next_ask=_next_ask, state_keys=_state_keys)
