"""What a group's owner gets of a game: a copy made once it is over, which outlives the table."""

import json
from collections.abc import Mapping

from draft_fusion.cards import Colour
from draft_fusion.game.events import Offered, Picked
from draft_fusion.game.game import Game
from draft_fusion.game.moves import SIDES, Side
from draft_fusion.table.metadata import Metadata, Stored, Summary
from draft_fusion.table.storage import SavedResult


class GroupResult(Stored):
    """`offered` and `picked` are the cards of the people's drafts, without the computer's."""

    metadata: Metadata
    summary: Summary
    baskets: int
    coaches: dict[Side, Colour | None]
    offered: list[str]
    picked: list[str]

    @staticmethod
    def read(stored: str, names: Mapping[int, str]) -> "GroupResult":
        """With today's names, by the players' numbers: the owner may have changed one."""
        result = GroupResult.model_validate_json(stored)
        metadata = result.metadata
        for side, seat in metadata.seats.items():
            if seat.player and (name := names.get(seat.player, seat.name)) != seat.name:
                metadata = metadata.with_seat(side, name=name)
        return result.replace(metadata=metadata)


def saved_result(metadata: Metadata, summary: Summary, game: Game) -> SavedResult | None:
    """None unless the game is a group's, and over."""
    if not metadata.group or metadata.status(summary) != "over":
        return None
    offered: list[str] = []
    picked: list[str] = []
    for side in (side for side in SIDES if not metadata.seats[side].level):
        own = [e for e in game.events(side) if isinstance(e, Offered | Picked) and e.side is side]
        offers = [event.cards for event in own if isinstance(event, Offered)]
        picks = [str(event.card) for event in own if isinstance(event, Picked)]
        # Somebody who resigns in the draft leaves an offer unanswered.
        offered += [card for offer in offers[: len(picks)] for card in offer]
        picked += picks
    public = game.view(None)
    # Nothing in the copy opens the table, or tells of its rematch.
    seats = metadata.seats.items()
    keyless = Metadata(
        kind=metadata.kind,
        rules=metadata.rules,
        seats={side: seat.replace(holder=None, wants_rematch=False) for side, seat in seats},
        resigned=metadata.resigned,
        watch_key="",
    )
    result = GroupResult(
        metadata=keyless,
        summary=summary,
        baskets=public.baskets,
        coaches=public.coaches,
        offered=offered,
        picked=picked,
    )
    played = json.dumps([*game.chance(), [str(move) for move in game.moves]])
    return SavedResult(metadata.group.id, result.model_dump_json(), played)
