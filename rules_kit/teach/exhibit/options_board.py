"""Options and danger on the board: the reach, the chosen attack, the shading and a threat played out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rules_kit.core.errors import ScenarioError
from rules_kit.core.moves import Move
from rules_kit.core.options import Column, Option
from rules_kit.core.pictures import Callout, Overlay, Sheet, Tone, Trail
from rules_kit.core.words import counted, sentence
from rules_kit.draw import prose
from rules_kit.draw.board import Scene, keys_to
from rules_kit.draw.options import chip_for, figures_text, name_of, switch_html
from rules_kit.draw.shading import shading_entries

from ..moment import Moment
from ..solved import Solved
from ..view import Beat, Film, Picture, Prose
from . import exploring
from .outlook import Forecast, reach_of, spaces_at
from .state import ExhibitSpec, ExhibitState


def _with_move(spec: ExhibitSpec, state: ExhibitState, picture: Picture) -> Picture:
    """The board of the piece's move: where it can go, or where the options on show have taken it."""
    moving, outlook = exploring.reach(state), exploring.options_of(spec, state)
    arrival = outlook.arrival if outlook else None
    shown = arrival if arrival and arrival.ruling and not arrival.is_refused else moving
    scene = Moment(replace(shown, earlier_cast=state.solved.cast)).scene if shown else None
    if scene is None:
        return picture
    targets = tuple({option.target: None for option in outlook.options}) if outlook else ()
    scene = replace(scene, overlay=replace(scene.overlay, targets=targets), held=state.solved.chosen)
    places = moving.places("") if moving else picture.places
    return replace(picture, scene=scene, places=places, drag="checked", film=None)


def _chips(attack: Solved, columns: Sequence[Column], option: Option) -> tuple[Callout, ...]:
    """An attack's own chips, or else one with the option's first figure."""
    targets = (one for one in attack.tokens(attack.position) if one.name == option.target and one.spaces)
    return attack.overlay.callouts or tuple(chip_for(columns, option, one.spaces) for one in targets)


def _with_attack(scene: Scene, attack: Solved, chips: tuple[Callout, ...]) -> Scene:
    """The attack's own lines and chips. Its marks would offer taps that belong to another question."""
    drawn, own = attack.overlay, scene.overlay
    is_same_question = bool(own.trails) and not own.ghosts
    overlay = replace(
        own,
        trails=drawn.trails if is_same_question else own.trails + drawn.trails,
        callouts=chips,
        legend={**drawn.legend, **own.legend},
        targets=drawn.targets,
    )
    return replace(scene, overlay=overlay, tokens=drawn.tokens or attack.tokens(attack.position))


def _way(solved: Solved, piece: str, start: Sequence[str], place: str) -> tuple[str, ...]:
    """The path of a piece's move as if it were its turn, or just its two ends."""
    with suppress(ScenarioError):
        free = Move("danger", {"piece": piece}).asked_of(solved.scenario).change({"state": None})
        moving = reach_of(free, solved, piece)
        for one in moving.places("") if moving else ():
            if one.name == place and one.path[1:]:
                return tuple(one.path)
    return start[0], place


def _played_out(state: ExhibitState, forecast: Forecast, picture: Picture) -> Picture:
    """The piece goes to the place, the enemy makes its move, and then the attack is drawn."""
    place, danger, solved = state.looking or "", forecast.danger, forecast.solved
    threat, staged = forecast.threat_at(place), forecast.staged(place)
    if not (danger and threat and staged):
        ring = Trail(forecast.places[place].spaces, "good", outline=True)
        overlay = replace(picture.scene.overlay, trails=(*picture.scene.overlay.trails, ring))
        return replace(picture, scene=replace(picture.scene, overlay=overlay))
    before = {token.name: token for token in solved.tokens(solved.position)}
    trails, beats, ghosts = [], [], []
    for name, end in ((danger.piece, place), (threat.enemy, threat.place)):
        token = before[name]
        if set(token.spaces) != set(spaces_at(solved, name, end)):
            way = state.recent.get(("way", solved, name, end), partial(_way, solved, name, token.spaces, end))
            spaces = tuple(step.partition("+")[0] for step in way)
            tone: Tone = "good" if name == danger.piece else "band5"
            trails.append(Trail(spaces, tone, base=2 if len(token.spaces) == 4 else 1))
            beats.append(Beat("move", name, way))
            ghosts.append(token)
    drawn, chips = staged.overlay, _chips(staged, danger.columns, threat.option)
    overlay = Overlay(
        trails=(*trails, *drawn.trails),
        callouts=chips,
        ghosts=tuple(ghosts),
        legend={**drawn.legend, "good": f"{danger.piece}’s move", "band5": f"{threat.enemy}’s move"},
    )
    scene = replace(picture.scene, tokens=staged.tokens(staged.position), overlay=overlay)
    beats += (Beat("callout", danger.piece, callout=number) for number in range(len(chips)))
    start = replace(scene, tokens=tuple(before.values()), overlay=Overlay())
    film = Film(state.serial, start, tuple(beats)) if beats and state.motion.pieces else None
    return replace(picture, scene=scene, film=film, drag="")


def picture_of(spec: ExhibitSpec, state: ExhibitState, picture: Picture) -> Picture:
    """The question's own picture, with whatever the reader is looking into."""
    if not exploring.is_offered(spec, state):
        return picture
    if state.looking or exploring.question_of(state) in exploring.QUESTIONS:
        picture = _with_move(spec, state, picture)
    outlook, forecast = exploring.outlook_of(spec, state), exploring.forecast_of(spec, state)
    option = exploring.chosen_option(state, outlook)
    if outlook and outlook.ranking and option:
        attack = outlook.attack(option)
        scene = _with_attack(picture.scene, attack, _chips(attack, outlook.ranking.columns, option))
        picture = replace(picture, scene=scene, film=None)
    if forecast is None:
        return picture
    places = [forecast.labelled(place) for place in picture.places]
    if exploring.question_of(state) == "danger":
        offered = {place.name for place in places}
        places += (place for name, place in forecast.places.items() if name not in offered)
    picture = replace(picture, scene=replace(picture.scene, shading=forecast.shading), places=places)
    shows_threat = state.looking in forecast.places and option is None
    return _played_out(state, forecast, picture) if shows_threat else picture


def still_scene(spec: ExhibitSpec, state: ExhibitState) -> Scene | None:
    """The board for a stored page or for paper. It shows the best option, unless another is chosen."""
    scene = state.moment.scene
    state = replace(state, row=state.row or 0, looking=None)
    return scene and picture_of(spec, state, Picture(scene)).scene


def hint(spec: ExhibitSpec, state: ExhibitState) -> str:
    """What a tap does, where that is not the question's own business."""
    if state.looking and state.instead:
        return "Tap there again to go on."
    if exploring.looks_ahead(spec, state):
        return "Tap a space to look before you move."
    has_places = exploring.question_of(state) in exploring.QUESTIONS or exploring.destinations(state)
    if has_places and exploring.forecast_of(spec, state):
        return "Tap a shaded space to see its threat."
    if exploring.question_of(state) == "options" and not state.tool:
        return "Tap a piece, or a space to attack from."
    return ""


def _figures_of(columns: Sequence[Column], option: Option) -> str:
    return f"{sentence(name_of(option))}. {figures_text(columns, option)}."


def verdict_there(spec: ExhibitSpec, state: ExhibitState) -> Prose | None:
    """For the place that the reader is looking at: its threat, or with no danger on show its best attack."""
    if not (state.looking and exploring.is_offered(spec, state)):
        return None
    forecast, when = exploring.forecast_of(spec, state), f"With {state.solved.chosen} at {state.looking}"
    if forecast and forecast.danger and state.looking in forecast.places:
        line, detail = "No enemy could harm it there.", ""
        if threat := forecast.threat_at(state.looking):
            line = f"{threat.enemy} could attack from {threat.place}."
            detail = _figures_of(forecast.danger.columns, threat.option)
    elif (outlook := exploring.options_of(spec, state)) and outlook.ranking and outlook.options:
        line = f"It would have {counted(len(outlook.options), 'attack')}."
        detail = _figures_of(outlook.ranking.columns, outlook.options[0])
    else:
        line, detail = "It would have no attack.", ""
    html = prose.verdict_html(line, when) + prose.paragraph(detail, "then")
    return Prose("verdict", "left", html, f"{when}: {line} {detail}".strip())


def explained(spec: ExhibitSpec, state: ExhibitState) -> ExhibitState:
    """While the reader looks at a place, the reasons are those of its threat, or else of its options."""
    if not state.looking:
        return state
    if forecast := exploring.forecast_of(spec, state):
        return replace(state, last=forecast.staged(state.looking) or forecast.solved)
    outlook = exploring.options_of(spec, state)
    return replace(state, last=outlook.solved) if outlook else state


def _key(forecast: Forecast) -> Iterator[str]:
    solved = forecast.solved
    if forecast.danger is None or forecast.shading is None:
        yield prose.paragraph(solved.ruling.verdict if solved.ruling else solved.what_next, "empty")
        return
    entries = keys_to(shading_entries(forecast.shading))
    yield prose.legend_html(entries) or prose.paragraph("No space in reach is in danger.", "empty")
    yield prose.paragraph(forecast.caveats, "left-out")


def danger_block(spec: ExhibitSpec, state: ExhibitState) -> Prose:
    """The switches, the key to the shading and what it leaves out."""
    if not exploring.is_offered(spec, state):
        return Prose("danger", "left", "")
    forecast, html = exploring.forecast_of(spec, state), ""
    if exploring.question_of(state) != "danger":
        html = switch_html("danger", "Danger", is_on=forecast is not None)
    if exploring.can_look_ahead(spec, state) and forecast is None:
        html += switch_html("ahead", "Look before moving", is_on="ahead" in state.unfolded)
    html += "".join(_key(forecast)) if forecast else ""
    text = forecast.caveats if forecast else ""
    return Prose("danger", "left", f'<div class="rk-danger">{html}</div>', text)


def danger_sheet(forecast: Forecast | None) -> Sheet | None:
    """The key to the shading, for paper."""
    if forecast is None or forecast.danger is None:
        return None
    looks = ("Plain, in a dashed line", "Hatched", "Cross-hatched")
    rows = (*zip(looks, forecast.danger.grades, strict=False), ("Note", forecast.caveats))
    return Sheet(f"Danger to {forecast.danger.piece}", ("Shade", "Meaning"), rows)
