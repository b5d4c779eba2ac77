"""Leaving and coming back, stepping through, and record files."""

import pytest
from playwright.sync_api import expect

from draft_fusion import Game
from tests.browser.person import record

pytestmark = pytest.mark.slow

SIZE = "phone"


def test_a_game_goes_on_after_a_reload_or_from_the_start_page(person):
    person.start(draft=False)
    person.play_until("ball")
    cards = person.keys(".board button.card")
    person.page.reload()
    assert "ball" in person.asks()
    assert person.keys(".board button.card") == cards
    person.page.goto("about:blank")
    person.home()
    expect(person.find(".games a.game")).to_contain_text("Your turn")
    person.press(".last-game a")
    assert "ball" in person.asks()
    assert person.keys(".board button.card") == cards


def test_a_finished_game_is_stepped_through_downloaded_and_deleted(person):
    whole = record("hands-decide")
    person.open_record(whole)
    expect(person.find(".reason")).to_contain_text("cards in hand decide")
    assert person.download()["moves"] == whole["moves"]

    person.click("Step through", "link")
    last = len(whole["moves"])
    expect(person.find(".counter")).to_have_text(f"0/{last}")
    person.click("Last move")
    person.page.keyboard.press("ArrowLeft")
    expect(person.find(".counter")).to_have_text(f"{last - 1}/{last}")
    points = Game.from_json(record("hands-decide", last - 1)).view().points
    expect(person.find(".score b")).to_have_text([str(points["home"]), str(points["away"])])
    person.page.reload()
    expect(person.find(".counter")).to_have_text(f"{last - 1}/{last}")

    person.home()
    person.click("Delete")
    person.click("Cancel")
    person.click("Delete")
    person.press("dialog .primary")
    expect(person.find(".games")).to_have_count(0)


def test_a_bad_record_file_is_explained_in_the_readers_language(visit):
    person = visit(language="hu")
    whole = record("draw")
    person.upload(whole | {"moves": [*whole["moves"][:12], "home pass 9"]})
    expect(person.find(".warning")).to_contain_text("13. lépés")
    person.errors.clear()
    person.upload(b"0" * 300_000)
    expect(person.find(".warning")).to_contain_text("Túl nagy")


def test_a_long_list_of_games_is_folded(person):
    person.home()
    for _ in range(6):
        assert person.page.request.post(person.url + "api/tables", data={"kind": "shared"}).ok
    person.page.reload()
    expect(person.find(".games li")).to_have_count(4)
    person.click("All games: 6")
    expect(person.find(".games li")).to_have_count(6)
