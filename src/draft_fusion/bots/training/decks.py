"""Random decks and house rules, so that the network learns the game and not one deck."""

from collections.abc import Callable, Sequence
from random import Random

from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.bots.network.scales import MOST_BASKETS
from draft_fusion.cards import TEAM_COLOURS, Deck
from draft_fusion.cards.checks import baskets_that_fit
from draft_fusion.cards.columns import COLUMNS
from draft_fusion.game.codec import Codec
from draft_fusion.game.rules import Rules

Row = dict[str, object]

_ICONS = ("shot", "defence", "dribble", "pass")


def training_codec(chance: Random) -> Codec:
    """The built-in deck, an edit of it or a random one, with house rules to go with it."""
    kinds: dict[Callable[[], Deck], int] = {
        Deck.builtin: 22,
        lambda: _edited(Deck.builtin(), chance): 6,
        lambda: random_deck(chance, conditional=False): 18,
        lambda: random_deck(chance, conditional=True): 42,
        lambda: any_deck(chance, conditional=chance.random() < 0.3): 12,
    }
    make = chance.choices(list(kinds), list(kinds.values()))[0]
    while True:
        deck = make()
        codec = Codec(deck, _rules(deck, chance))
        if analyse_deck(codec)["scales"]["familiar"][0]:
            return codec


def random_deck(chance: Random, *, conditional: bool) -> Deck:
    """Most are like the box, and the rest stray from it in size, rolls or prices."""

    def usually(usual: tuple[int, int], lows: range, widths: range) -> tuple[int, int]:
        low = chance.choice(lows)
        return usual if chance.random() < 0.7 else (low, low + chance.choice(widths))

    count = 48 if chance.random() < 0.7 else chance.randint(30, chance.choice((60, 100)))
    rolls = usually((4, 16), range(7), range(5, 25))
    dribbles, passes = (usually((1, 3), range(3), range(1, 6)) for _ in range(2))
    middle, bell, trade_off = chance.uniform(3, 10), chance.random() < 0.5, chance.random()
    middles = middle, middle + chance.gauss(0, 1.5)
    spreads = [chance.uniform(0.8, chance.choice((2.6, 2.6, 4.5))) for _ in range(2)]
    balls = [chance.uniform(0.2, 1) if chance.random() < 0.25 else 0.8 for _ in range(5)]

    def icons(better: float) -> Row:
        shot = chance.gauss(0, 1)
        defence = -trade_off * shot + (1 - trade_off**2) ** 0.5 * chance.gauss(0, 1)
        values = [
            max(0, min(20, round(centre + spread * (better + max(-1.8, min(1.8, gap))))))
            for centre, spread, gap in zip(middles, spreads, (shot, defence), strict=True)
        ]
        values += chance.randint(*dribbles), chance.randint(*passes)
        return dict(zip(_ICONS, values, strict=True))

    def roll() -> int:
        return round(chance.triangular(*rolls)) if bell else chance.randint(*rolls)

    def corners() -> Row:
        return {"ball": chance.choices(range(1, 6), balls)[0], "roll": roll()}

    stardom = chance.uniform(0, 1.6)
    rookies, stars = (
        [icons(0) | corners() for _ in range(count)],
        [icons(stardom) for _ in range(3)],
    )
    return _deck(chance, rookies, stars, conditional)


def any_deck(chance: Random, *, conditional: bool) -> Deck:
    """It keeps to what the rulebook states, and takes the other values from any range allowed."""

    def some_range(icon: str) -> list[int]:
        allowed = COLUMNS[icon].numbers
        assert allowed
        return sorted(chance.randint(*allowed) for _ in range(2))

    def icons(ranges: Sequence[Sequence[int]]) -> Row:
        values = [chance.randint(*each) for each in (*ranges, (1, 3))]
        return dict(zip(_ICONS, values, strict=True))

    def corners() -> Row:
        roll = round(chance.triangular(4, 16)) if bell else chance.randint(4, 16)
        return {"ball": chance.randint(1, 5), "roll": roll}

    ranges, bell = [some_range(icon) for icon in _ICONS[:3]], chance.random() < 0.5
    rookies = [icons(ranges) | corners() for _ in range(48)]
    if chance.random() < 0.3:
        ranges = [some_range(icon) for icon in _ICONS[:3]]
    return _deck(chance, rookies, [icons(ranges) for _ in range(3)], conditional)


def _deck(chance: Random, rookies: list[Row], stars: list[Row], conditional: bool) -> Deck:
    rows: list[Row] = []
    for number, values in enumerate(rookies):
        colour = "grey" if number % 16 == 15 else TEAM_COLOURS[number % 16 % 3]
        rows.append(_card("rookie", f"R{number + 1:02}", colour) | values)
    bold = conditional and chance.random() < 0.5
    counts = range(2, 8) if bold else range(1, 5) if conditional else (0, 1, 1, 1, 2, 2, 3)
    for colour, values in zip(TEAM_COLOURS, stars, strict=True):
        rows.append(_card("star", f"S-{colour}", colour) | values)
        rows.append(_card("coach", f"C-{colour}", colour))
        rows += [_bonus(chance, colour, conditional, bold) for _ in range(chance.choice(counts))]
    return Deck(rows)


def _card(kind: str, name: str, colour: str) -> Row:
    return {"kind": kind, "id": name, "name": name, "colour": colour}


def _bonus(chance: Random, colour: str, conditional: bool, bold: bool) -> Row:
    """A `bold` one may go by any colour, changes more values, and harms as often as it helps."""
    row: Row = {"kind": "bonus", "colour": colour}
    colour = chance.choice(TEAM_COLOURS) if bold else colour
    whom = [colour, colour, f"{colour} grey", "star", "wings", "inside", "all", "rookies"]
    row["applies_to"] = chance.choice([*whom, f"{colour}+wings"])
    hinders = conditional and chance.random() < 0.25
    for icon in chance.sample(_ICONS, chance.choice((1, 2, 3) if bold else (1, 1, 2))):
        size = chance.choice((-3, -2, -1, 1, 2, 3) if bold else (1, 1, 1, 2, 2, 3, -1))
        row[icon] = size if (icon in _ICONS[:2]) != hinders else -size
    if conditional:
        row["whose"] = "opponent" if hinders else "own"
        counted = f"{chance.randint(1 if bold else 2, 4)} {colour}"
        row["when"] = chance.choice(("", "ahead", "behind", "after-pass", counted))
    return row


def _edited(deck: Deck, chance: Random) -> Deck:
    rows: list[Row] = [dict(row) for row in deck.rows()]
    for row in rows:
        for icon in _ICONS:
            value = row.get(icon)
            if isinstance(value, int) and chance.random() < 0.2:
                value += chance.choice((-1, 1))
                row[icon] = value or 1 if row["kind"] == "bonus" else max(0, value)
    return Deck(rows)


def _rules(deck: Deck, chance: Random) -> Rules:
    most = min(MOST_BASKETS, baskets_that_fit(len(deck.rookies)))
    return Rules(
        baskets=min(most, 9) if chance.random() < 0.8 else chance.randint((most + 2) // 3, most),
        draft=chance.random() > 0.08,
        refill="any" if chance.random() > 0.1 else "at-zero",
        coach_bonuses=chance.random() > 0.04,
        head_start=chance.choice([(0, 0)] * 6 + [(0, 2), (0, 3), (chance.randint(0, 9), 4)]),
    )
