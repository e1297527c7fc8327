"""The rulings on a model's options, and on the danger that it is in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, cast

from rules_kit.core.dice import percent
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.game import Position
from rules_kit.core.moves import Move
from rules_kit.core.options import Danger, Option, Ranking
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from ..attack.legality import attacks_left
from ..battlefield import Battlefield, battlefield, stat_of
from ..caveats import NOT_APPLIED, refusal, with_caveats
from ..movement.ask import AdvanceAsk
from ..movement.solve import ADVANCE
from ..pieces import Model, Piece
from ..pools import dice_text
from ..specials import Part
from ..unapplied import Parts
from .arrival import Advances
from .ask import DangerAsk, OptionsAsk
from .candidates import Budget, budget_of
from .danger import HARM, Survey, scale_for
from .ranking import COLUMNS, hits_nothing, options_of

RANKING = "monpoc.assume.ranking"
ONE_ENEMY = "monpoc.assume.danger"
LEAVES_OUT = (
    "It counts one advance and one attack by one enemy, with the dice it has now. It leaves out combined "
    "and further attacks, steps, Actions, spawning, powering up and triggers that need a choice."
)
_RULES = {
    "brawl": "base.brawl",
    "blast": "base.blast",
    "body-slam": "errata.body-slam",
    "ram": "base.ram",
    "rampage": "base.rampage",
    "stomp": "base.stomp",
    "swat": "base.swat",
    "throw": "errata.throw-distance",
}
_NO_THREAT = dict.fromkeys([*(column.key for column in COLUMNS), HARM], Fraction(0))


def _fighter(field: Battlefield, name: str) -> Model:
    model = field[name]
    if not model.is_fighter:
        raise ScenarioError(f"ask, piece: {quoted(name)} is not a monster or a unit. Choose one that is.")
    if not model.at:
        raise ScenarioError(f"ask, piece: {quoted(name)} is not on the map. Choose a model that is.")
    return model


def _average(figure: Any) -> str:
    return "under 0.01" if 0 < figure < Fraction(1, 100) else f"{float(figure):.2f}"


def _attack_text(option: Option) -> str:
    """Such as "throw Foe onto Tower"."""
    return f"{option.move.label.lower()} {option.detail}"


def _rule_of(option: Option) -> str:
    ask = option.move.ask
    return "monpoc.base.combined" if ask["attacker"][1:] else f"monpoc.{_RULES[ask['type']]}"


def _option_step(option: Option) -> Step:
    if hits_nothing(option):
        return Step(_rule_of(option), f"A {option.move.label.lower()} is legal, but would hit nothing.")
    ask, figures = option.move.ask, option.figures
    spent = [dice_text(ask[kind.lower()], kind) for kind in ("Action", "Power") if ask[kind.lower()]]
    return Step(
        _rule_of(option),
        f"{option.move.label} {option.detail}, for {listed(spent)}: "
        f"{percent(cast(Fraction, figures['hit_chance']))} to hit. On average, damage to monsters is "
        f"{_average(figures['expected_damage'])} and Power Dice earned are "
        f"{_average(figures['expected_power_dice'])}.",
    )


def _why_none(field: Battlefield, model: Model, budget: Budget) -> Step:
    if not attacks_left(field, model):
        return Step("monpoc.base.one-attack", f"{model.name} may make no more attacks this turn.")
    if not budget.action:
        return Step("monpoc.base.attack-dice", "An attack takes an Action Die, and the active pool is empty.")
    return Step("monpoc.base.targets", f"{model.name} has no attack that it can aim at anything from here.")


def _lacking_steps(figures: Sequence[str]) -> Iterator[Step]:
    if figures:
        text = f"Some attacks are left out, for want of {listed(dict.fromkeys(figures))}."
        yield Step(NOT_APPLIED, text)


def _parts(field: Battlefield, options: Sequence[Option]) -> Parts:
    """What each model does in any of these attacks."""
    parts: dict[tuple[Part, str], None] = {}
    for option in options:
        ask = option.move.ask
        parts |= dict.fromkeys((cast(Part, stat_of(ask["type"])), name) for name in ask["attacker"])
        if option.target:
            parts["target", option.target] = None
    return [(part, field[name]) for part, name in parts if name in field.by_name]


def _ranked(position: Position[Piece], ask: OptionsAsk, field: Battlefield, first: Move | None) -> Ruling:
    model, lacking = field[ask.piece], list[str]()
    budget = budget_of(field, model, ask.action_pool, ask.power_pool)
    every = options_of(field, model.name, budget, lacking=lacking, even_at_nothing=True)
    options = tuple(option for option in every if not hits_nothing(option))
    pools = f"{dice_text(budget.action, 'Action')} and {dice_text(budget.power, 'Power')}"
    steps = [Step("monpoc.base.pools", f"The pools hold {pools}."), *map(_option_step, every)]
    if options:
        best = f"{options[0].move.label.lower()} {options[0].target}".strip()
        verdict = f"Best of {len(options)}: {best}."
        text = (
            "We rank by average damage to enemy monsters, then Power Dice earned, then the chance to hit. "
            "Further attacks, paid rerolls and triggers that need a choice are not counted."
        )
        steps.append(Step(RANKING, text))
    else:
        verdict = f"{model.name} has no attack to make from {model.at}."
        steps += [] if lacking else [_why_none(field, model, budget)]
    steps += _lacking_steps(lacking)
    answer = {"legal": True, "options": [option.as_answer() for option in every]}
    ranking = Ranking(model.name, model.spaces[0], COLUMNS, options, first)
    ruling = Ruling(verdict, answer, tuple(steps), workings=ranking)
    return with_caveats(position, ruling, parts=_parts(field, options))


def rank_options(position: Position[Piece], ask: OptionsAsk) -> Ruling:
    """Rank a model's attacks, from where it stands or after an advance."""
    field = battlefield(position)
    model = _fighter(field, ask.piece)
    if ask.to is None or ask.to == model.at:
        return _ranked(position, ask, field, None)
    advance = ADVANCE.solve(position, AdvanceAsk.model_construct(piece=model.name, to=ask.to))
    if not advance.answer["legal"] or advance.answer["destroyed"]:
        return refusal(advance.verdict, advance.steps, options=[])
    first = Move("advance", {"piece": model.name, "to": ask.to}, f"{model.name} to {ask.to}")
    ruling = _ranked(position, ask, Advances(field, model.name).after(ask.to), first)
    return replace(ruling, steps=(Step("monpoc.base.advance", advance.verdict), *ruling.steps))


def _threat_steps(model: Model, danger: Danger) -> Iterator[Step]:
    """The threat where it stands, and at the best and the worst place."""
    threats = {place: threat for place, threat in danger.threats.items() if threat}
    by_harm = sorted(threats, key=lambda place: threats[place].option.figures[HARM])
    notable = {place: f"At worst, on {place}" for place in by_harm[-1:]}
    if safe := [place for place in danger.threats if place not in threats]:
        where = listed(safe) if len(safe) <= 8 else counted(len(safe), "space")
        yield Step(ONE_ENEMY, f"No such attack can harm {model.name} on {where}.")
    else:
        notable[by_harm[0]] = f"At best, on {by_harm[0]}"
    if model.at in threats:
        notable[model.spaces[0]] = f"If it stays on {model.at}"
    for place, opening in reversed(notable.items()):
        threat = threats[place]
        harm = cast(Fraction, threat.option.figures[HARM])
        result = f"{model.name} takes {_average(harm)} damage on average"
        if model.kind == "unit":
            result = f"The chance of losing {model.name} is {percent(harm)}"
        text = f"{opening}, {threat.enemy} could {_attack_text(threat.option)} from {threat.place}. {result}."
        yield Step(_rule_of(threat.option), text)


def find_danger(position: Position[Piece], ask: DangerAsk) -> Ruling:
    """Find the worst threat at each place that a model can advance to."""
    field = battlefield(position)
    model = _fighter(field, ask.piece)
    survey, scale = Survey(field, ask), scale_for(model)
    threats, fatal = survey.threats, survey.fatal
    danger = Danger(
        model.name,
        scale.columns,
        threats,
        scale.grades,
        LEAVES_OUT,
        lambda place: survey.staged(position, place),
    )
    steps = [
        Step("monpoc.base.advance", f"{model.name} can end its move on {counted(len(threats), 'space')}."),
        *_threat_steps(model, danger),
    ]
    if fatal:
        steps.append(Step("monpoc.errata.hazard-damage", f"A hazard would destroy it on {listed(fatal)}."))
    steps += [Step(ONE_ENEMY, LEAVES_OUT), *_lacking_steps(survey.lacking)]
    safe = sum(threat is None for threat in threats.values())
    verdict = f"{model.name} is safe on {safe or 'none'} of {counted(len(threats), 'space')}."
    if survey.lacking:
        verdict += " Some figures are missing."
    lost = replace(danger, threats=dict.fromkeys(fatal)).as_answer({**_NO_THREAT, "destroyed": True})
    answer = {"danger": danger.as_answer(_NO_THREAT) | lost, "leaves_out": LEAVES_OUT}
    parts = _parts(field, [threat.option for threat in threats.values() if threat])
    return with_caveats(position, Ruling(verdict, answer, tuple(steps), workings=danger), parts=parts)
