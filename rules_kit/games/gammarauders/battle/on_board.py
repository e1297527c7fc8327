"""The `attack` question: a battle between pieces on the board, carried through to the retreat."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from rules_kit.core.game import Question
from rules_kit.core.pictures import Chart, Mark, Overlay, Sheet, Tone, Trail
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input
from rules_kit.core.words import listed

from ..edits import Edit
from ..pieces import GammaPiece, GammaPosition, asked, enemies, fill, of_kind, options
from ..ui.charts import FIGURES
from ..units import CITY, DOUBLES_LABELS, MONSTERS, POPCORN, UNITS, roll_call
from .aftermath import Aftermath, aftermath_of
from .ask import OPTION_LABELS
from .legality import faults_of
from .odds import Fight
from .participants import Attack, Clash, Force
from .ranges import targets, within
from .solve import refusal, roll_actions, rule_battle, staged


def _forces(clash: Clash, result: Aftermath) -> tuple[Force, Force]:
    return (clash.attack, clash.defence) if result.won else (clash.defence, clash.attack)


def _overlay(clash: Clash, retreats: list[str]) -> Overlay:
    start, end = clash.attack.leader.space, clash.defence.space
    marks = {space: Mark("?", "good", "The loser may go here") for space in retreats}
    legend: dict[Tone, str] = {"warn": "The battle"}
    trails = [Trail(tuple(clash.path) or (start, end), "warn")] if start != end else []
    trails.append(Trail((end,), "warn", outline=True))
    if retreats:
        legend["good"] = "The loser may go here"
    if clash.ask.retreat in retreats:
        marks[clash.ask.retreat] = Mark("✓", "good", "The loser goes here")
    return Overlay(marks, tuple(trails), legend)


def _board_steps(clash: Clash, result: Aftermath, retreats: list[str]) -> list[Step]:
    loser, steps = _forces(clash, result)[1], []
    if 0 < result.lost < len(loser.members):
        units = roll_call(Counter(member.kind for member in loser.members[: result.lost]))
        steps.append(Step("gamma.assume.aftermath", f"The loser picks its losses. Here it gives up {units}."))
    rule = "gamma.option.throw" if result.thrown else "gamma.battle.loser-retreat"
    if retreats:
        steps.append(Step(rule, f"The loser can go to {listed(retreats, 'or')}."))
    elif result.retreats:
        steps.append(
            Step("gamma.assume.retreat", "There is no open space to retreat to, so the loser stays.")
        )
    if clash.ask.retreat and clash.ask.retreat not in retreats:
        steps.append(Step("gamma.assume.retreat", f"The loser cannot go to {clash.ask.retreat}."))
    return staged("On the board", steps)


def solve(position: GammaPosition, ask: Attack) -> Ruling:
    """Check the range, gather both sides, and fight."""
    clash = Clash(position, ask)
    if not clash.paired:
        return refusal(clash.faults)
    battle = clash.battle()
    if faults := clash.faults + faults_of(battle, position.readings):
        return replace(refusal(dict.fromkeys(faults)), overlay=_overlay(clash, []))
    clash.require_figures(battle)
    ruling = rule_battle(battle, position.readings)
    steps, answer, retreats = [*staged("The attack", clash.steps), *ruling.steps], dict(ruling.answer), []
    if result := aftermath_of(Fight(battle, position.readings)):
        if result.retreats:
            retreats = clash.retreats(_forces(clash, result)[1], result.lost, thrown=result.thrown)
        steps += _board_steps(clash, result, retreats)
        answer["retreat_to"] = retreats
    return Ruling(ruling.verdict, answer, tuple(steps), _overlay(clash, retreats))


def _carried_out(position: GammaPosition, ask: Attack, end: str | None) -> Changes:
    clash, edit = Clash(position, ask), Edit(position)
    result = aftermath_of(Fight(clash.battle(), position.readings))
    assert result is not None
    winner, loser = _forces(clash, result)
    attacker, target = clash.attack.leader, clash.defence.leader
    edit.burn(attacker, ask.attacker_pods + bool(ask.option))
    edit.burn(target, ask.defender_pods)
    if clash.path:
        edit.set(attacker, at=clash.path[-1], prone=False, ram_stunned=True)
    if target.kind == "fortress" and position.grid.terrain(target.space) == CITY:
        edit.trash_city(target.space)
    escort = list(map(str, loser.leader.escort))
    for member in loser.members[: result.lost]:
        if member.piece:
            edit.remove(member.piece)
        else:
            escort.remove(member.kind)
    edit.set(loser.leader, escort=escort)
    if result.pods and winner.leader.kind in POPCORN:
        edit.drop_pods(loser.space, result.pods)
    elif result.pods:
        edit.add_pods(winner.leader, result.pods)
    if result.discards:
        edit.set(loser.leader, weapon=None, weapon_range=None)
    marks = {"trashed": loser.leader.kind == "fortress", "prone": result.falls, "stunned": result.stuns}
    edit.set(loser.leader, **{key: True for key, holds in marks.items() if holds})
    if end:
        fleeing = (
            [] if result.thrown else [one.piece for one in clash.fleeing(loser, result.lost) if one.piece]
        )
        for piece in fleeing + [loser.leader] * (loser.leader.kind in MONSTERS):
            edit.set(piece, at=end)
    return edit.then_move(winner.leader)


def _actions(position: GammaPosition, ask: Attack, ruling: Ruling) -> list[Button]:
    answer = ruling.answer
    actions = roll_actions(ruling, {role: f"ask.{role}_rolled" for role in ("attacker", "defender")})
    if "winner" not in answer:
        back = {"question": "move", "ask": {"piece": ask.attacker}}
        return [*actions, Button("call-off", "Call off the attack", lambda _: back)]
    if answer["knocked_down"] is None:
        return actions
    end = ask.retreat if ask.retreat in answer["retreat_to"] else next(iter(answer["retreat_to"]), None)
    label = f"Carry it out: the loser goes to {end}" if end else "Carry it out"
    return [Button("carry-out", label, lambda _: _carried_out(position, ask, end)), *actions]


def _form(position: GammaPosition) -> list[Input]:
    attacker, given = asked(position, "attacker"), position.scenario.get("ask", {})
    inputs = [
        Input("ask.attacker", options=options(of_kind(position, *UNITS))),
        Input("ask.target", options=options(of_kind(position, *UNITS, "fortress"))),
        Input("ask.attacker_pods", span=(0, 6)),
        Input("ask.defender_pods", span=(0, 6)),
    ]
    monster = attacker is not None and attacker.kind in MONSTERS
    inputs += [Input(f"ask.{key}") for key in ("ram", "unarmed") if monster or given.get(key)]
    if given.get("unarmed") or given.get("option") or (attacker and monster and attacker.weapon is None):
        inputs.append(Input("ask.option", options=OPTION_LABELS))
    if target := asked(position, "target"):
        near = within(position, target.at, 2) if target.at else {}
        popcorn = [
            one for one in of_kind(position, *POPCORN) if one.at in near and one not in (attacker, target)
        ]
        inputs += [Input("ask.hold_back", "Stays out", options(popcorn))] if popcorn else []
    inputs += [Input("ask.push_over"), Input("ask.attacker_rolled"), Input("ask.defender_rolled")]
    if given.get("attacker_rolled") and any(given.get(key) for key in ("push_over", "ram", "option")):
        inputs.append(Input("ask.knock_down_roll", options=DOUBLES_LABELS))
    return inputs


def _suggest(position: GammaPosition) -> Changes:
    attacker = asked(position, "attacker") or next(iter(of_kind(position, *UNITS)), None)
    if attacker is None or attacker.at is None:
        return {}
    foes = targets(position, attacker) or enemies(position, attacker)
    return fill(position, "attacker", [attacker]) | fill(position, "target", foes)


def _click(position: GammaPosition, space: str) -> Changes | None:
    rolled = position.scenario.get("ask.attacker_rolled") and position.scenario.get("ask.defender_rolled")
    return {"ask.retreat": space} if rolled else None


def _figure(name: str) -> Callable[[GammaPosition, Attack, Ruling], Chart | Sheet | None]:
    def draw(position: GammaPosition, ask: Attack, ruling: Ruling) -> Chart | Sheet | None:
        legal = ruling.answer["legal"]
        return FIGURES[name](Clash(position, ask).battle(), position.readings) if legal else None

    return draw


ATTACK: Question[GammaPiece, Attack] = Question(
    "What if it attacks?",
    Attack,
    solve,
    form=_form,
    suggest=_suggest,
    click=_click,
    hint="After the roll, click a marked space to choose where the loser goes.",
    actions=_actions,
    figures={name: _figure(name) for name in ("totals", "margin")},
)
