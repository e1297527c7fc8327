"""Plays a ruling's events on a position, apart from the book's code, and checks that they give `after`."""

from rules_kit.core.input.validate import read_question
from rules_kit.core.state import into_state
from rules_kit.games import find_game, position_of
from rules_kit.teach.solved import standard


def _given(table):
    return {key: value for key, value in table.items() if value not in (None, False, [], {})}


class Table:
    """What lies on the table in a scenario, wherever its file keeps each value."""

    def __init__(self, scenario):
        scenario = standard(scenario)
        position = position_of(scenario, {})
        homes = read_question(find_game(scenario.get("game")), scenario).state_keys(position)
        self.game = into_state(scenario, homes).get("state", {})
        self.players = self.game.pop("players", {})
        self.pieces = {piece["name"]: piece for piece in scenario.get("piece", [])}
        board = position.board
        self.terrain = {space: board.text(space) for space in board.spaces} if board else {}

    def contents(self):
        pieces = {name: _given(piece) for name, piece in self.pieces.items()}
        players = _given({name: _given(player) for name, player in self.players.items()})
        return pieces, players, _given(self.game), self.terrain

    def _holder(self, event):
        if event.of == "player":
            return self.players.setdefault(event.holder, {})
        return self.game if event.of == "game" else self.pieces[event.holder]

    def _place(self, name):
        piece = self.pieces[name]
        return set(piece.get("legs") or [piece.get("at")])

    def _put(self, name, place):
        spaces = place.split("+")
        self.pieces[name] |= {"legs": spaces} if len(spaces) == 2 else {"at": place}

    def play(self, event):
        """Each event must also fit the table as the earlier ones left it."""
        assert event.cause, event
        if event.kind == "moved":
            assert self._place(event.piece) == set(event.path[0].split("+")), event
            self._put(event.piece, event.path[-1])
        elif event.kind == "damaged":
            piece = self.pieces[event.piece]
            assert piece.get("at") and event.points > 0, event
            if event.health is not None:
                assert "health" not in piece or event.health == max(0, piece["health"] - event.points), event
                piece["health"] = event.health
        elif event.kind == "removed":
            assert self.pieces[event.piece].pop("at") == event.space, event
            if not event.kept:
                del self.pieces[event.piece]
        elif event.kind == "entered":
            assert (event.piece in self.pieces) == (event.keys is None), event
            piece = self.pieces.setdefault(event.piece, {**(event.keys or {}), "name": event.piece})
            assert not piece.get("at"), event
            self._put(event.piece, event.space)
        elif event.kind == "paid":
            assert event.amount, event
            if event.left is not None:
                holder = self._holder(event)
                assert event.left >= 0, event
                assert event.key not in holder or holder[event.key] + event.amount == event.left, event
                holder[event.key] = event.left
        elif event.kind == "changed":
            self._holder(event)[event.key] = event.value
        elif event.kind == "terrain-changed":
            self.terrain[event.space] = event.terrain
        else:
            assert event.kind == "rolled", event


def check_events(scenario, ruling):
    """A ruling has `after` or `needs` only if it is legal, never both, and its events lead to `after`."""
    assert ruling.after is None or ruling.needs is None
    if not ruling.answer.get("legal", True):
        assert ruling.after is None and ruling.needs is None
    if ruling.needs and ruling.needs.kind == "decision":
        assert ruling.needs.player and ruling.needs.options
    if ruling.after is None:
        return
    table = Table(scenario)
    for step in ruling.steps:
        for event in step.events:
            table.play(event)
    assert table.contents() == Table(ruling.after).contents()
    assert ruling.steps[-1].position == ruling.after
