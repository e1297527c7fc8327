"""Coups, and the win. The board and the ledger both come here."""

from collections.abc import Collection, Iterable, Sequence

from rules_kit.core.events import Changed
from rules_kit.core.input.schema import fold
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from .accounts import Account

COUPS_TO_WIN = 3
LAST_ROUND = "gamma.assume.last-round"


def has_coup(account: Account, rival: str) -> bool:
    """Whether a player has trashed this rival's Fortress before."""
    return fold(rival) in map(fold, account.coups)


def award_coups(winners: Iterable[Account], loser: Account) -> Step:
    """Trash the loser's Fortress, and give a coup to each winner who has none from it yet."""
    loser.trashed = True
    sentences = [f"The Fortress of {loser.name} has fallen."]
    for winner in winners:
        if has_coup(winner, loser.name):
            sentences.append(f"{winner.name} already has a coup from {loser.name}, and gets no second.")
        else:
            winner.coups.append(loser.name)
            sentences.append(f"{winner.name} earns a coup from {loser.name}, and holds {len(winner.coups)}.")
    return Step("gamma.base.coup", " ".join(sentences))


def _has_enough(account: Account, players: Collection[str]) -> bool:
    """Three coups are enough. So is one from every rival, where there are fewer than three."""
    rivals = [name for name in players if fold(name) != fold(account.name)]
    beat_them_all = bool(rivals) and all(has_coup(account, rival) for rival in rivals)
    return beat_them_all or len(account.coups) >= COUPS_TO_WIN


def find_winner(
    accounts: Sequence[Account], sides: Collection[str] = ()
) -> tuple[Account | None, list[Step]]:
    """Who has won, if anybody, and why. `sides` are players on the board, who may have no account."""
    players = [*(account.name for account in accounts), *sides]
    enough = [account for account in accounts if _has_enough(account, players)]
    standing = sorted((account for account in enough if not account.trashed), key=lambda one: one.order)
    rule = "gamma.base.goal"
    steps = [
        Step(rule, f"{account.name} has enough coups, but cannot win until their own Fortress is rebuilt.")
        for account in enough
        if account.trashed
    ]
    if not standing:
        return None, steps
    winner = standing[0]
    text = f"{winner.name} wins the game, with {counted(len(winner.coups), 'coup')} and a standing Fortress."
    if len(standing) > 1:
        names = listed(account.name for account in standing)
        text = f"{names} qualify at once, so the lower turn order card decides. {text}"
        if not all(account.order for account in standing):
            text = f"{names} qualify at once. The lower turn order card wins, but none has been dealt."
            return None, [*steps, Step(rule, text)]
    return winner, [*steps, Step(rule, text)]


def result_after_the_last_round(accounts: Sequence[Account]) -> Step:
    """The most coups win, among the players whose Fortress stands. With none there, it is a draw."""
    rivals = sorted((one for one in accounts if one.coups and not one.trashed), key=lambda one: one.order)
    if not rivals:
        return Step(LAST_ROUND, "That was the last round. Nobody has both a coup and a standing Fortress.")
    winner = max(rivals, key=lambda one: len(one.coups))
    text = f"That was the last round. Of those whose Fortress stands, {winner.name} has the most coups."
    if sum(len(one.coups) == len(winner.coups) for one in rivals) > 1:
        text += " Another has as many, but a higher turn order card."
    return Step(LAST_ROUND, text).causing(Changed("", "winner", winner.name, "its coups", of="game"))
