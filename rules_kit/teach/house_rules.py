"""The page of readings, where a group chooses its house rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules_kit.core.catalogue import Reading
from rules_kit.draw import prose

from .view import AppState, Block, Context, Control, Group, Prose, UiEvent


@dataclass(frozen=True)
class HouseRules:
    """The app behind `house_rules`. Its state is the reader's file."""

    game: str
    readings: Sequence[Reading]

    def start(self, context: Context) -> AppState:
        return AppState()

    def update(self, state: AppState, event: UiEvent, context: Context) -> AppState:
        reading = next(reading for reading in self.readings if reading.key == event.id)
        context.folder.change_house_rules(
            {reading.key: None if event.value == reading.default else event.value}
        )
        return state

    def _blocks(self, context: Context) -> Iterator[Block]:
        house = context.folder.house_rules()
        for reading in self.readings:
            chosen = house.get(reading.key, reading.default)
            cases = "".join(
                f"<li><b>{prose.words(choice.label.rstrip('.'))}</b>"
                f"{' (the book’s choice)' if choice.value == reading.default else ''}. "
                f"{prose.words(choice.case)}</li>"
                for choice in reading.choices
            )
            status = f"Saved as your house rule: {reading.label(chosen)}" if chosen != reading.default else ""
            rule = prose.citation(reading.rule, context.link)
            title = f'<p class="rk-point">{prose.words(reading.title)} {rule}</p>'
            yield Prose(
                f"case.{reading.key}", "head", f"{title}<ul>{cases}</ul>", f"{reading.key} = {chosen}"
            )
            options = tuple((choice.value, choice.label) for choice in reading.choices)
            yield Group(
                reading.key,
                "head",
                (Control(reading.key, "choice", "We play", chosen, options, style="chips"),),
            )
            yield Prose(f"saved.{reading.key}", "head", prose.paragraph(status, "correct"), status)

    def game_of(self, state: AppState) -> str:
        return self.game

    def view(self, state: AppState, context: Context) -> Sequence[Block]:
        return list(self._blocks(context))

    still = view
