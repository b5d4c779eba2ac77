"""The rulebook's numbers, and how the engine numbers things.

A side is 0 (home) or 1 (away). A slot is a position less one. A card is a Rookie's index in the
deck, or FIRST_STAR plus a colour (red 0, blue 1, green 2).
"""

from draft_fusion.cards.card import MAX_ROLL, MAX_ROOKIES, TEAM_SIZE

HOME, AWAY, DRAW = 0, 1, 2
NOBODY = -1
FIRST_STAR = MAX_ROOKIES

COLOURS = 3
SLOTS = TEAM_SIZE
LEFT_WING, CENTRE = 0, 2
OFFER = 3
PICKS = 4
REJECTS = 2 * PICKS * (OFFER - 1)
FIRST_HAND = 2
HAND_LIMIT = 5
FULL_TACTICS = 9
DIE_FACES = 10
ROLLS = MAX_ROLL + 1
POSSESSION_LIMIT = 200

# In `PublicState.hidden_since`, for a card that everybody can place.
SHOWN = -1
BENCHED = -2
