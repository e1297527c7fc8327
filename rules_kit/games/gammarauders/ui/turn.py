"""A board that keeps turns: the page says whose turn it is and what they can do, whatever is being asked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules_kit.core.pictures import Meter, Overlay
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Place, Progress, QuestionUi, Stop
from rules_kit.core.words import counted, listed

from .. import rebuild, refit
from ..goes import FREE_TURN, Go, current_go, ready, what_is_left
from ..movement.ask import ask_to_move
from ..movement.search import duty_to_head_home
from ..pieces import GammaPiece, GammaPosition
from ..round.ledger import current_standings
from ..sequence import BATTLE, DEAL, MOVE, REBUILD, STEPS, belongs_to, stage
from ..units import MOST_PODS, UNITS
from ..whose_turn import ASK_WHOSE_TURN, TurnAsk, reasons_to_play_on
from .attack import attack
from .forms import verdict_or_reason
from .movement import attack_buttons, rebuild_button

_CAPTIONS = ("Order", "Reinforce", "Harvest", "Move", "Rebuild", "Battle")
_TAPS = {MOVE: "Tap one, then a space.", BATTLE: "Tap one to choose it."}
_DONE = {MOVE: "moving", BATTLE: "attacking"}


def six_steps(now: int, heading: str, left_out: Sequence[int] = ()) -> Progress:
    """The round as a rail. Past step 6, every stop is behind it."""
    stops = [
        Stop("", str(step), stage(step), "" if step in left_out else caption, heading, idle=step in left_out)
        for step, caption in enumerate(_CAPTIONS, 1)
    ]
    return Progress(tuple(stops), now - 1)


def _is_over(position: GammaPosition) -> bool:
    return bool(position.state.winner or position.state.is_out_of_rounds)


def _go(position: GammaPosition) -> Go | None:
    return None if _is_over(position) else current_go(position.state)


def _progress(position: GammaPosition, ask: Any, ruling: Ruling) -> Progress | None:
    state, go = position.state, _go(position)
    if state.step is None:
        return None
    if _is_over(position):
        return six_steps(len(STEPS) + 1, "The game is over", state.left_out)
    heading = f"Round {state.round} of {state.last_round}" if state.last_round else f"Round {state.round}"
    return six_steps(state.step, f"{heading} · {go.player} to play" if go else heading, state.left_out)


def _pods_held(position: GammaPosition) -> dict[str, int]:
    return {
        player: sum(piece.held for piece in position.pieces if belongs_to(piece, player))
        for player in position.state.players
    }


def _with_pods(position: GammaPosition, overlay: Overlay) -> Overlay:
    if position.state.step is None:
        return overlay
    meters = (
        Meter(f"{player}'s Pods", pods, max(pods, MOST_PODS), side=player)
        for player, pods in _pods_held(position).items()
    )
    return replace(overlay, meters=(*overlay.meters, *meters))


def choose(position: GammaPosition, name: str) -> Changes | None:
    """Ask where a piece can go. Outside the moving step, its own player only picks it out."""
    piece, go = position.piece(name), _go(position)
    if piece.kind not in UNITS:
        return None
    if go and go.step != MOVE and belongs_to(piece, go.player):
        return {"question": "turn", "ask": {"piece": name}}
    return ask_to_move(name)


def aim(position: GammaPosition, attacker: str, target: str) -> Changes | None:
    """Ask about an attack, unless it is another player's turn."""
    go = _go(position)
    if go and go.step != FREE_TURN and not belongs_to(position.piece(attacker), go.player):
        return None
    return attack(position, attacker, target)


def _play_on(position: GammaPosition) -> Changes:
    """Choose the first piece that has something to do."""
    go = _go(position)
    units = ready(position, go) if go else []
    return (choose(position, units[0].name) if units else None) or ASK_WHOSE_TURN


def _turn_button(name: str, label: str, *, leads: bool = True, **keys: Any) -> Button:
    draft = {"question": "turn", "ask": keys}
    return Button(name, label, draft, rolls=1, carries_out=True, then=_play_on, leads=leads)


def _finishing_buttons(position: GammaPosition, go: Go) -> Iterator[Button]:
    standings = current_standings(position)
    for account in standings.over_limit:
        yield _turn_button(f"discard-{account.name}", f"{account.name} discards a card", discard=account.name)
    label = f"{go.player} is done " + _DONE.get(go.step, f"with step {go.step}")
    done = _turn_button("done", label, leads=not ready(position, go), done=True)
    if reasons_to_play_on(position, go, standings):
        # It shows the refusal, and chooses the Bioborg that must go home, so that one tap sends it there.
        late = [unit.name for unit in ready(position, go) if duty_to_head_home(position, unit, standings)]
        keys = {"done": True, "piece": next(iter(late), None)}
        done = Button("done", label, {"question": "turn", "ask": keys}, leads=False)
    yield done


def _mending_buttons(position: GammaPosition, unit: GammaPiece) -> Iterator[Button]:
    if not rebuild.faults_of(position, unit):
        yield replace(rebuild_button(unit), then=_play_on)
    if not refit.faults_of(position, unit, "take-weapon"):
        draft = {"question": "refit", "ask": {"piece": unit.name, "task": "take-weapon"}}
        yield Button(
            "refit", f"{unit.name} takes the Fortress's weapon", draft, carries_out=True, then=_play_on
        )


def _buttons(position: GammaPosition, ask: TurnAsk, ruling: Ruling) -> list[Button]:
    go = _go(position)
    if go is None:
        return []
    units = ready(position, go)
    unit = next((unit for unit in units if unit.name == ask.piece), next(iter(units), None))
    if unit and go.step == REBUILD:
        return list(_mending_buttons(position, unit))
    return attack_buttons(position, unit) if unit else []


def _headline(position: GammaPosition, ask: TurnAsk, ruling: Ruling) -> str:
    if not position.state.is_out_of_rounds or position.state.winner:
        return verdict_or_reason(ruling)
    held = sorted(_pods_held(position).items(), key=lambda entry: -entry[1])
    scores = listed(f"{player} holds {counted(pods, 'Pod')}" for player, pods in held)
    return f"{ruling.verdict} {scores}."


def _click(position: GammaPosition, space: str) -> Changes | None:
    """A tap on a space tries to move there, so that the reader learns why not."""
    piece = position.asked("piece")
    return {"question": "move", "ask": {"piece": piece, "to": space}} if piece else None


def keeping_turns(plain: QuestionUi[GammaPiece, Any]) -> QuestionUi[GammaPiece, Any]:
    """The same question, with the round's rail, everyone's Pods and the way on, if the board keeps turns."""

    def hint(position: GammaPosition, places: Sequence[Place]) -> str:
        go = _go(position)
        if position.state.step is None or (go and position.scenario.get("question") == "attack"):
            return plain.hint_for(position, places)
        if go is None:
            return ""
        return f"{what_is_left(position, go)} {_TAPS.get(go.step, '') if ready(position, go) else ''}".strip()

    def buttons(position: GammaPosition, ask: Any, ruling: Ruling) -> Sequence[Button]:
        own, go = list(plain.buttons(position, ask, ruling)), _go(position)
        if position.state.step == DEAL and not _is_over(position):
            return [_turn_button("deal", "Deal the turn order cards")]
        if go is None:
            return own
        if position.scenario.get("question") == "attack":
            return [
                replace(one, then=_play_on) if one.id in ("carry-out", "call-off") else one for one in own
            ]
        has_deed_on_show = ruling.after is not None and bool(ruling.events)
        return own if has_deed_on_show else [*own, *_finishing_buttons(position, go)]

    def with_pods(draw: Callable[..., Overlay]) -> Callable[..., Overlay]:
        return lambda position, *rest: _with_pods(position, draw(position, *rest))

    return replace(
        plain,
        hint=hint,
        buttons=buttons,
        progress=_progress,
        overlay=with_pods(plain.overlay),
        frame=with_pods(plain.frame) if plain.frame else None,
    )


TURN: QuestionUi[GammaPiece, TurnAsk] = QuestionUi(
    form=lambda _: (),
    click=_click,
    roams=True,
    buttons=_buttons,
    headline=_headline,
    plays_out=False,
)
