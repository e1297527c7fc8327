"""The forms, taps, buttons and marks of `attack` and `range`, which are asked on a board."""

from collections.abc import Callable, Iterator, Sequence

from rules_kit.core.pictures import Chart, Mark, Overlay, Sheet
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, Place, QuestionUi, ShownRoll, Stop, changed

from ..battle.ask import AttackAsk
from ..battle.explain import RETREAT
from ..battle.odds import BattleOdds
from ..battle.on_board import ROLL_PATHS, Fight
from ..battle.ranges import RangeAsk, may_start_battle, targets
from ..battle.showing import choosers
from ..battle.solve import KNOCK_DOWN_PATH
from ..movement.ask import ask_to_move
from ..pieces import GammaPiece, GammaPosition, enemies, friends, neighbours, of_kind, rivals, within
from ..players import MOST_ALLIES
from ..units import LONGEST_RANGE, MONSTERS, MOST_PODS, POPCORN, UNITS
from .attack_marks import battle_marks
from .battle import OPTION_LABELS
from .battle_headlines import odds_headline, refusal_headline, result_headline, score_headline
from .battle_rail import battle_stops, has_reached
from .charts import FIGURES
from .dice import battle_rolls, dice_in, roll_buttons
from .forms import (
    POPCORN_LABELS,
    asked,
    choice_of,
    fill,
    leave_form,
    options,
    rearranged,
    ruling_on,
    unit_question,
)

_LOSERS_CHOICES = ("ask.losses", "ask.retreat", "ask.other_retreats")
_AFTER_THE_ROLL = (KNOCK_DOWN_PATH, "ask.drawn", "ask.allies_drawn", *_LOSERS_CHOICES)
_TABLE_OPTIONS = ("push_over", "unarmed_attacks")
"""The keys that say which options are in play, and so outlast one attack."""


def attack(position: GammaPosition, attacker: str, target: str) -> Changes | None:
    """Ask about an attack on a rival that can fight."""
    one, other = position.piece(attacker), position.piece(target)
    if one.kind not in UNITS or other not in enemies(position, one) or other.trashed:
        return None
    return {"question": "attack", "ask": {"attacker": attacker, "target": target}}


def open_targets(position: GammaPosition, name: str) -> list[str]:
    """The rivals that a piece is free to attack from where it stands."""
    piece = position.piece(name)
    if piece.at is None or not may_start_battle(position, piece):
        return []
    if position.state.deck and position.asked("attacker_pods") is not None:
        return []  # The defender may have the screen, and would learn the range of a hidden weapon.
    return [target.name for target in targets(position, piece)]


def _places(position: GammaPosition, ask: AttackAsk, ruling: Ruling, stage: str) -> list[Place]:
    """Where else the loser can go. Once it has a place, a tap on a piece means that piece again."""
    fight: Fight | None = ruling.workings
    if fight is None or not fight.may_flee or not has_reached(stage, RETREAT):
        return []
    retreat = fight.retreats[0]
    label = f"{retreat.leader.name} {'lands' if retreat.thrown else 'retreats'}"
    waiting = retreat.destination is None
    return [
        Place(
            space, (space,), label, {"ask.retreat": space}, (retreat.leader.space, space), over_pieces=waiting
        )
        for space in retreat.spaces
        if space != retreat.destination
    ]


def _click(position: GammaPosition, space: str) -> Changes | None:
    """A tap beside the loser asks why it cannot go there."""
    ruling = ruling_on(position, "attack")
    fight: Fight | None = ruling.workings if ruling else None
    if fight is None or not fight.may_flee or space in fight.retreats[0].spaces:
        return None
    is_beside = space in neighbours(position.grid, fight.retreats[0].leader.space)
    return {"ask.retreat": space} if is_beside else None


def _has_rolled(position: GammaPosition) -> bool:
    return any(position.scenario.get(path) for path in ROLL_PATHS.values())


def _hint(position: GammaPosition, places: Sequence[Place]) -> str:
    if places:
        return "Tap an outlined space to send the loser there."
    attacker = asked(position, "attacker")
    others = enemies(position, attacker) if attacker else ()
    return "Tap a rival to aim at it." if any(_pick(position, one.name) for one in others) else ""


def _pick(position: GammaPosition, name: str) -> Changes | None:
    """Until the dice fall, a tap aims at a rival in another space, or lets a friend lead the attack."""
    piece, attacker, target = position.piece(name), asked(position, "attacker"), asked(position, "target")
    if _has_rolled(position):
        return None
    if attacker is None or not rivals(attacker, piece):
        return {"ask.attacker": name} if piece.kind in UNITS else None
    if target and piece.at == target.at and not rivals(piece, target):
        return None  # It defends already.
    return {"ask.target": name} if attack(position, attacker.name, name) else None


def _fresh_pairing(before: GammaPosition, after: GammaPosition) -> Changes:
    """The two pieces alone. If they are now friends, the one that was not just chosen makes way."""
    keys = {key: after.asked(key) for key in ("attacker", "target", *_TABLE_OPTIONS)}
    attacker, target = asked(after, "attacker"), asked(after, "target")
    if attacker and target and not rivals(attacker, target):
        del keys["target" if changed(before, after, "ask.attacker") else "attacker"]
    return {"ask": keys}


def _mend(before: GammaPosition, after: GammaPosition) -> Changes:
    attacker = asked(after, "attacker")
    if changed(before, after, "ask.attacker", "ask.target"):
        return _fresh_pairing(before, after)
    outdated: list[str] = []
    if after.state.step and changed(before, after, "ask.attacker_pods", "ask.defender_pods", "ask.ally_pods"):
        outdated.append("ask.weapons")  # Pods are declared before weapons are picked.
    if changed(before, after, "ask.unarmed") and attacker and attacker.weapon is not None:
        outdated.append("ask.option")
    old, new = ruling_on(before, "attack"), ruling_on(after, "attack")
    if changed(before, after, *ROLL_PATHS.values()):
        same_winner = old and new and old.answer.get("winner") == new.answer.get("winner")
        outdated += [KNOCK_DOWN_PATH] if same_winner else _AFTER_THE_ROLL
    elif dice_in(old) != dice_in(new) or rearranged(before, after) or changed(before, after, "board.grid"):
        outdated += [*ROLL_PATHS.values(), *_AFTER_THE_ROLL]
    elif old and new and old.answer.get("winner") != new.answer.get("winner"):
        outdated += _AFTER_THE_ROLL
    retreats = new.answer.get("retreat_to", ()) if new else ()
    if after.asked("retreat") not in retreats and not changed(before, after, "ask.retreat"):
        outdated.append("ask.retreat")
    return dict.fromkeys(outdated)


def _flight(fight: Fight) -> str:
    """Where the loser goes, in a few words. Empty if nobody is left to flee."""
    if not fight.retreats:
        return ""
    retreat = fight.retreats[0]
    if not retreat.spaces:
        return "cannot flee"
    if retreat.thrown:
        return f"is thrown to {retreat.destination}" if retreat.destination else "is thrown"
    return f"retreats to {retreat.destination}" if retreat.destination else "must retreat"


def _headline(position: GammaPosition, ask: AttackAsk, ruling: Ruling) -> str:
    fight: Fight | None = ruling.workings
    needs = ruling.needs
    if fight and fight.odds is None and isinstance(needs, Decision):
        are_shown = needs.path.startswith("ask.weapons.")
        pods = f"Pods burned: {ask.attacker_pods} to {ask.defender_pods}. " if are_shown else ""
        return f"{ruling.verdict} {pods}{needs.prompt}"
    if fight and fight.result and isinstance(needs, Decision) and needs.path == "ask.losses":
        return f"{score_headline(fight.result)} {needs.prompt}"
    if fight is None or fight.odds is None:
        return refusal_headline(ruling)
    if fight.result is None:
        return odds_headline(fight.odds)
    if fight.may_flee and ask.retreat and ask.retreat not in fight.retreats[0].spaces:
        retreat = fight.retreats[0]
        reason = retreat.closed[ask.retreat].text if ask.retreat in retreat.closed else "It is not next door."
        return f"{retreat.leader.name} cannot go to {ask.retreat}. {reason}"
    return result_headline(fight.result, ruling, _flight(fight))


def _odds(ruling: Ruling) -> BattleOdds | None:
    """There are none for a refusal, nor while a side has still to declare."""
    return ruling.workings.odds if ruling.answer["legal"] else None


def _stops(position: GammaPosition, ask: AttackAsk, ruling: Ruling) -> list[Stop]:
    return battle_stops(odds, ruling) if (odds := _odds(ruling)) else []


def _rolls(position: GammaPosition, ask: AttackAsk, ruling: Ruling) -> list[ShownRoll]:
    return battle_rolls(odds, ROLL_PATHS) if (odds := _odds(ruling)) else []


def _carry_out(ask: AttackAsk, retreats: list[str]) -> Button:
    """It takes the first place to retreat to if none is chosen, and draws the winners' cards if it must."""
    if not retreats:
        return Button("carry-out", "Carry it out", rolls=1 + MOST_ALLIES, carries_out=True)
    end = ask.retreat if ask.retreat in retreats else retreats[0]
    label = f"Carry it out: the loser goes to {end}"
    return Button("carry-out", label, {"ask.retreat": end}, rolls=1 + MOST_ALLIES, carries_out=True)


def _buttons(position: GammaPosition, ask: AttackAsk, ruling: Ruling) -> list[Button]:
    buttons = roll_buttons(ruling, [*ROLL_PATHS.values(), *_AFTER_THE_ROLL])
    if "winner" not in ruling.answer:
        has_begun = bool(ask.attacker_rolled or ask.defender_rolled) and ruling.answer["legal"]
        call_off = Button("call-off", "Call off the attack", ask_to_move(ask.attacker), takes_back=has_begun)
        return [*buttons, call_off]
    if ruling.answer["knocked_down"] is None:
        return buttons
    return [_carry_out(ask, ruling.answer["retreat_to"]), *buttons]


def _fits_in_a_path(name: str) -> bool:
    return "." not in name and not name.isdecimal()


def _has_weaponless_bioborg(position: GammaPosition) -> bool:
    return any(piece.weapon is None and piece.mounts is not None for piece in of_kind(position, *MONSTERS))


def _allies_form(position: GammaPosition, thirds: list[GammaPiece], space: str) -> Iterator[Input]:
    yield from choice_of(position, "attacker_allies", thirds)
    yield from choice_of(position, "defender_allies", [piece for piece in thirds if piece.at == space])
    joined = [*(position.asked("attacker_allies") or ()), *(position.asked("defender_allies") or ())]
    numbers = {str(number): str(number) for number in range(MOST_PODS + 1)}
    for piece in thirds:
        if piece.kind == "bioborg" and piece.name in joined and _fits_in_a_path(piece.name):
            yield Input(
                f"ask.ally_pods.{piece.name}", f"{piece.name}: Pods burned for dice", numbers, default=0
            )


def participants_form(position: GammaPosition, attacker: GammaPiece, target: GammaPiece) -> Iterator[Input]:
    farthest = max(LONGEST_RANGE, *(piece.weapon_range for piece in position.pieces))
    near = within(position, target.space, farthest)
    units = [piece for piece in of_kind(position, "bioborg", *POPCORN) if piece.at in near]
    support = [piece for piece in units if piece.kind in POPCORN or piece.escort]
    held_back = position.asked("hold_back") or ()
    ours = [piece for piece in support if piece.name in held_back or not rivals(piece, attacker)]
    yield from choice_of(position, "hold_back", [piece for piece in ours if piece is not attacker])
    if attacker.escort or position.asked("escort_only"):
        yield Input("ask.escort_only")
    if attacker.escort:
        kinds: dict[str, str] = {kind: POPCORN_LABELS[kind] for kind in attacker.escort}
        yield Input("ask.hold_back_escort", "Its escort holds back", kinds, span=(0, len(attacker.escort)))
    defenders = [piece for piece in friends(position, target) if piece.at == target.at and not piece.trashed]
    armed = [piece for piece in defenders if piece.kind not in POPCORN]
    yield from choice_of(position, "defend_with", armed if len(armed) > 1 else [])
    thirds = [piece for piece in units if rivals(piece, attacker) and rivals(piece, target)]
    yield from _allies_form(position, thirds, target.space)


def _weapons_form(position: GammaPosition) -> Iterator[Input]:
    """The pick of each Bioborg in the battle that has several weapons."""
    ruling = ruling_on(position, "attack")
    for chooser in choosers(ruling.workings.sides) if ruling and ruling.workings else ():
        labels = {
            str(number): f"{weapon.weapon_name or f'Weapon {number}'}, worth {weapon.weapon}"
            for number, weapon in enumerate(position.piece(chooser.name).weapons, 1)
        }
        if _fits_in_a_path(chooser.name):
            yield Input(f"ask.weapons.{chooser.name}", f"{chooser.name} shows", labels)


def _losers_form(position: GammaPosition) -> Iterator[Input]:
    """The choices that the roll has left to the losing side, besides where its leader goes."""
    ruling = ruling_on(position, "attack")
    if ruling is None or "winner" not in ruling.answer:
        return
    fight: Fight = ruling.workings
    loser = fight.sides.defence if ruling.answer["winner"] == "attacker" else fight.sides.attack
    if 0 < ruling.answer["popcorn_lost"] < len(loser.members):
        yield Input("ask.losses", options={member.label: member.label for member in loser.members})
    for name, spaces in ruling.answer["other_retreats"].items():
        if len(spaces) > 1 and _fits_in_a_path(name):
            yield Input(f"ask.other_retreats.{name}", f"{name} goes to", {space: space for space in spaces})


def _form(position: GammaPosition) -> list[Input]:
    attacker, given = asked(position, "attacker"), position.scenario.get("ask", {})
    inputs = [
        *_losers_form(position),
        Input("ask.attacker_pods", span=(0, 6)),
        Input("ask.defender_pods", span=(0, 6)),
        *_weapons_form(position),
    ]
    monster = attacker is not None and attacker.kind in MONSTERS
    inputs += [Input(f"ask.{key}") for key in ("ram", "unarmed") if monster or given.get(key)]
    if given.get("unarmed") or given.get("option") or (attacker and monster and attacker.weapon is None):
        inputs.append(Input("ask.option", options=OPTION_LABELS))
    if monster and (not given.get("unarmed_attacks", True) or _has_weaponless_bioborg(position)):
        inputs.append(Input("ask.unarmed_attacks"))
    if given.get("ram"):
        inputs += leave_form(position, attacker)
    if attacker and (target := asked(position, "target")) and target.at:
        inputs += participants_form(position, attacker, target)
    inputs += [
        Input("ask.push_over"),
        Input("ask.attacker", options=options(of_kind(position, *UNITS))),
        Input("ask.target", options=options(of_kind(position, *UNITS, "fortress"))),
        Input("ask.attacker_rolled"),
        Input("ask.defender_rolled"),
    ]
    if "drawn" in given:
        inputs.append(Input("ask.drawn"))
    return inputs


def _suggest(position: GammaPosition) -> Changes:
    """Pair the piece that is named with a rival, in range if any is."""
    target, units = asked(position, "target"), of_kind(position, *UNITS)
    if target:
        units = [unit for unit in units if rivals(unit, target)]
        units.sort(key=lambda unit: target.name not in open_targets(position, unit.name))
    attacker = asked(position, "attacker") or next(iter(units), None)
    if attacker is None or attacker.at is None:
        return {}
    candidates = targets(position, attacker) or enemies(position, attacker)
    return fill(position, "attacker", [attacker]) | fill(position, "target", candidates)


def _figure(name: str) -> Callable[[GammaPosition, AttackAsk, Ruling], Chart | Sheet | None]:
    def draw(position: GammaPosition, ask: AttackAsk, ruling: Ruling) -> Chart | Sheet | None:
        if _odds(ruling) is None:
            return None
        return FIGURES[name](ruling.workings.sides.battle, position.readings)

    return draw


def _range_overlay(position: GammaPosition, ask: RangeAsk, ruling: Ruling) -> Overlay:
    if not ruling.answer["in_range"]:
        return Overlay()
    marks = {space: Mark(str(away), "info") for space, away in ruling.answer["in_range"].items()}
    return Overlay(marks, legend={"info": "In range"}, targets=tuple(ruling.answer["targets"]))


ATTACK: QuestionUi[GammaPiece, AttackAsk] = QuestionUi(
    form=_form,
    suggest=_suggest,
    mend=_mend,
    aftermath=tuple(
        f"ask.{key}"
        for key in ("knock_down_roll", "drawn", "allies_drawn", "losses", "retreat", "other_retreats")
    ),
    piece_paths=("ask.attacker",),
    pick=_pick,
    places=_places,
    click=_click,
    roams=True,
    hint=_hint,
    buttons=_buttons,
    rolls=_rolls,
    headline=_headline,
    overlay=battle_marks,
    frame=battle_marks,
    stops=_stops,
    figures={name: _figure(name) for name in ("totals", "margin", "ram", "moves")},
)
RANGE = unit_question(overlay=_range_overlay)
