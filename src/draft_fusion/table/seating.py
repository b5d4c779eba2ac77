"""What players do at a table besides moving: resign, play again, agree to hints, do sums, leave."""

from contextlib import suppress
from functools import partial

from draft_fusion.game.game import Game
from draft_fusion.game.moves import Side
from draft_fusion.game.rules import Rules
from draft_fusion.locales import Text
from draft_fusion.table.metadata import Seat, Sheet, checked_level
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.table.table import Table
from draft_fusion.web.lobby import Lobby
from draft_fusion.web.storage import store

# A bound on what a client can store. A possession of three moves has only a few sums.
_SUMS_PER_MOVE = 4


async def resign(table: Table, side: Side, visitor: str) -> None:
    async with table.changing():
        table.check_seat(side, visitor)
        if table.sheet.resigned is not side:
            table.check_playing()
            await table.rewrite(table.sheet.but(resigned=side))


async def want_rematch(lobby: Lobby, table: Table, visitor: str, address: str, want: bool) -> None:
    async with table.changing():
        table.check_over()
        sheet = table.sheet
        if sheet.rematch:
            return
        people = [side for side, seat in sheet.seats.items() if not seat.level]
        if want and not all(sheet.seats[side].holder for side in people):
            raise RefusedError(Code.NOT_NOW, Text("The other player has left this table."))
        for side in sheet.sides_of(visitor):
            sheet = sheet.with_seat(side, wants_rematch=want)
        if not all(sheet.seats[side].wants_rematch for side in people):
            await table.rewrite(sheet)
            return
        await lobby.admit(visitor, address)
        exchanged = sheet.exchanged().but(follows=table.id)
        game = Game(table.game.deck, Rules.from_json(exchanged.rules))
        table_id, changes = lobby.draw_up(exchanged, game)
        for side in people:
            sheet = sheet.with_seat(side, wants_rematch=False)
        await table.rewrite(
            sheet.but(rematch=table_id, rematch_watch_key=exchanged.watch_key), *changes
        )


async def play_on_from(
    lobby: Lobby, table: Table, game: Game, *, side: Side, level: str, visitor: str, address: str
) -> str:
    """A new table against the computer, from `game`: an earlier position of a finished table."""
    table.check_over()
    seat = table.sheet.seats[side]
    own = seat.holder == visitor
    seats = {
        side: Seat(holder=visitor, name=seat.name if own else "", sums=seat.sums and own),
        side.other: Seat(level=checked_level(level)),
    }
    await lobby.admit(visitor, address)
    return await lobby.open(Sheet(kind="computer", rules=table.sheet.rules, seats=seats), game)


async def agree_to_hints(table: Table, visitor: str, on: bool) -> None:
    async with table.changing():
        sheet = table.sheet
        for side in sheet.sides_of(visitor):
            sheet = sheet.with_seat(side, hints=on)
        await table.rewrite(sheet)


async def switch_sums(table: Table, side: Side, visitor: str, on: bool) -> None:
    async with table.changing():
        table.check_seat(side, visitor)
        await table.rewrite(table.sheet.with_seat(side, sums=on))


async def keep_sum(table: Table, side: Side, visitor: str, key: str, tries: int) -> None:
    async with table.changing():
        table.check_seat(side, visitor)
        solved = table.sheet.seats[side].solved
        if key in solved:
            return
        if len(solved) >= _SUMS_PER_MOVE * (table.standing.n + 1):
            raise RefusedError(Code.TOO_MANY, Text("That is more sums than this game has had."))
        await table.rewrite(table.sheet.with_seat(side, solved=solved | {key: tries}))


async def leave(lobby: Lobby, table_id: str, visitor: str, *, resign: bool) -> None:
    """Takes the game off the visitor's list. An opponent keeps it, and wins it if unfinished.

    Without `resign`, a game that would be given up is left as it is.
    """
    drop_holder = partial(store.drop_holder, table_id, visitor)
    try:
        table = await lobby.table_of(table_id, visitor)
    except RefusedError as error:
        if error.code is not Code.DAMAGED:
            raise
        await lobby.database.write(drop_holder)
        return
    deleted = RefusedError(Code.DELETED, Text("This game has been deleted."))
    async with table.changing():
        sheet = table.sheet
        if sheet.holders == {visitor}:
            await lobby.database.write(drop_holder)
            table.close(deleted)
        elif table.status == "playing" and not resign:
            begun = Text("The other player has joined, so deleting this game would resign it.")
            raise RefusedError(Code.NOT_NOW, begun)
        else:
            for side in sheet.sides_of(visitor):
                sheet = sheet.with_seat(side, holder=None, wants_rematch=False)
                if table.status == "playing":
                    sheet = sheet.but(resigned=side)
            await table.rewrite(sheet, unseated=deleted)
    if sheet.follows:
        with suppress(RefusedError):  # It may have been deleted first.
            await _forget_rematch(await lobby.table(sheet.follows), table_id)


async def _forget_rematch(table: Table, rematch: str) -> None:
    async with table.changing():
        if table.sheet.rematch == rematch:
            await table.rewrite(table.sheet.but(rematch=None))
