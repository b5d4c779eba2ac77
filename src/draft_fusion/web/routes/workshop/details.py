"""What the Workshop shows of a deck, and of the unsaved edits to it."""

from functools import partial

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from draft_fusion.art import Addresses, Look, back_svg, card_svg
from draft_fusion.art.bonus_words import condition
from draft_fusion.art.pictures import KINDS, small_address
from draft_fusion.cards import Bonus, Deck, Icons
from draft_fusion.cards.card import MAX_BONUSES
from draft_fusion.cards.checks import baskets_that_fit
from draft_fusion.cards.columns import BONUS_RANGE, COLUMNS
from draft_fusion.cards.rows import RANGES
from draft_fusion.cards.words import CONDITIONS
from draft_fusion.game.rules import form_fields
from draft_fusion.table.protocol.messages import Json
from draft_fusion.table.storage import deck_key
from draft_fusion.web.http.requests import language_of, visitor_of
from draft_fusion.web.routes.context import lobby_of
from draft_fusion.web.routes.workshop.context import OpenDraft, kept_names
from draft_fusion.web.routes.workshop.names import unused_name, without_number
from draft_fusion.web.storage import picture_store
from draft_fusion.workshop.editing.differences import (
    bonus_in_words,
    differences,
    plays_differently,
    untrue_warnings,
)
from draft_fusion.workshop.editing.edits import copies_in
from draft_fusion.workshop.pictures.attaching import coarse_warning, slot_name
from draft_fusion.workshop.printing.typeset import sheets_of


async def deck_details(request: Request, deck: Deck) -> Json:
    language, fit = language_of(request), partial(baskets_that_fit, len(deck.rookies))
    dpi = await picture_store.sharpness(lobby_of(request).database, deck_key(deck))
    coarse = coarse_warning({slot_name(s): dpi[n] for s, n in deck.pictures.items() if n in dpi})
    return {
        "built_in": deck.cards == Deck.builtin().cards,
        "warnings": [warning.render(language) for warning in deck.warnings],
        "print_warnings": [warning.render(language) for warning in coarse],
        "sheets": {"backs": len(sheets_of(deck)), "no_backs": len(sheets_of(deck, backs=False))},
        "baskets": {"standard": fit(), "simple": fit(simple=True)},
        "house_rules": form_fields(deck),
    }


async def draft_details(request: Request, draft: OpenDraft) -> Json:
    language, names = language_of(request), await kept_names(request)
    origin = await lobby_of(request).kept_decks.origin(visitor_of(request), draft.base)
    stem = without_number(names.get(draft.base, ""))
    return {
        **draft.steps._asdict(),
        **await run_in_threadpool(_compared, draft.saved, draft.deck, language),
        "details": await deck_details(request, draft.deck),
        "next_name": unused_name(request, stem, names.values()),
        "origin": origin and origin.to_json(language),
        "choices": _choices(language),
    }


def _compared(saved: Deck, deck: Deck, language: str) -> Json:
    """Only the changed cards are drawn, since the page has the saved deck's."""
    found, look, pictures = differences(saved, deck), Look(language=language), Addresses(deck)
    return {
        "rows": deck.rows(),
        "pictures": [
            slot._asdict() | {"address": small_address(name)}
            for slot, name in deck.pictures.items()
        ],
        "cards": {d.card: card_svg(deck[d.card], look, pictures) for d in found if d.card},
        "backs": {
            kind: back_svg(kind, look, pictures)
            for kind in KINDS
            if pictures.back(kind) != Addresses(saved).back(kind)
        },
        "bonuses": {
            coach.id: [bonus_in_words(bonus).render(language) for bonus in coach.bonuses]
            for coach in deck.coaches.values()
        },
        "copies": copies_in(deck),
        "differences": [difference.to_json(language) for difference in found],
        "warnings": [warning.render(language) for warning in untrue_warnings(saved, deck)],
        "plays_differently": plays_differently(saved, deck),
    }


def _choices(language: str) -> Json:
    conditions = {when: condition(Bonus((), Icons(), when=when)) for when in CONDITIONS}
    return {
        "ranges": {**RANGES, "bonus": BONUS_RANGE},
        "longest": {name: COLUMNS[name].longest for name in ("name", "text")},
        "most_bonuses": MAX_BONUSES,
        "conditions": {when: words.render(language) for when, words in conditions.items() if words},
    }
