"""Makes docs/screenshot.png: a laptop in mid-game, beside a child's sum on a phone.

Run `python scripts/screenshot.py`. It needs the `test` extra and Chromium.
"""

import base64
import itertools
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from draft_fusion import Deck, Game, Phase, Rules  # noqa: E402
from draft_fusion.bots import make_bot  # noqa: E402
from draft_fusion.game.scaling import scaled_deck  # noqa: E402
from tests.browser.children import stand_in_voice  # noqa: E402
from tests.browser.person import Person, chromium  # noqa: E402
from tests.browser.serving import roomy_server  # noqa: E402

PLAYERS = ("Owl", "Fox")
PICTURE = """<body style="margin: 0; display: flex; gap: 20px; align-items: center; width: 1770px">
  <img src="data:image/png;base64,{laptop}" style="border-radius: 16px">
  <img src="data:image/png;base64,{phone}" style="border: 12px solid #333; border-radius: 36px">"""


def close_game() -> dict[str, Any]:
    """A record that stops in a close game, just after home has defended."""
    for seed in itertools.count():
        game, bot = Game(seed=seed, players=PLAYERS), make_bot("rookie", seed)
        while not game.result:
            move = bot.choose(game.view(game.to_move[0]))
            game.play(move)
            view = game.view("home")
            points = sorted(view.points.values())
            close = points[0] >= 4 and points[1] - points[0] <= 2
            lively = close and len(view.hand) >= 3 and 5 <= view.tactics["home"] < 9
            if lively and str(move) == "home defend" and view.phase == Phase.PREPARE:
                return game.to_json()
    raise AssertionError


def first_sum() -> dict[str, Any]:
    """A simple game that stops before home's first shot."""
    game = Game(
        scaled_deck(Deck.builtin(), 10), Rules(mode="simple", draft=False), seed=1, players=PLAYERS
    )
    while game.view().phase != Phase.ATTACK:
        game.play(game.legal_moves()[0])
    return game.to_json()


def photo(person: Person) -> str:
    person.page.mouse.move(0, 0)
    person.page.wait_for_function("!document.querySelector('[data-awaits]')")
    return base64.b64encode(person.page.screenshot()).decode()


def main() -> None:
    with tempfile.TemporaryDirectory() as data, roomy_server(data) as server, chromium() as browser:
        adult = Person(browser, server.url)
        adult.sit_down(close_game())
        adult.click("No more tips")

        child = Person(browser, server.url, size="phone")
        child.page.add_init_script(stand_in_voice())
        child.sit_down(first_sum())
        child.click("Menu")
        child.click(f"{PLAYERS[0]} does the sums", "switch")
        child.click("Close")
        child.play_until("sum")
        child.miss()

        page = browser.new_page(viewport={"width": 1770, "height": 768})
        page.set_content(PICTURE.format(laptop=photo(adult), phone=photo(child)))
        page.screenshot(path=ROOT / "docs" / "screenshot.png", omit_background=True)


if __name__ == "__main__":
    main()
