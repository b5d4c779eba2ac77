"""Whole games, played by what is on the screen."""

import random

from playwright.sync_api import expect

from draft_fusion import Game
from tests.browser.person import NAME, record
from tests.web.test_secrets import assert_nothing_leaked

SIZE = "phone"
VERBS = "coach pick lineup refill sub swap ball pass dribble shoot defend allow"


def final_score(person):
    return [int(points) for points in person.find(".finalist b").all_inner_texts()]


def test_against_the_computer(visit):
    person, rng = visit(), random.Random(3)
    person.home()
    person.find("input[value=rookie]").check()
    person.start(names=[NAME])
    while (offered := person.asks()) != ["result"]:
        assert person.find(".action").count() <= 4
        person.step(offered, wish=[rng.choice(offered)])

    whole = person.download()
    points = Game.from_json(whole).view().points
    assert final_score(person) == [points["home"], points["away"]]
    scored = person.find(".box tbody td:first-of-type").all_inner_texts()
    assert sum(map(int, scored)) == sum(points.values())
    assert person.states[-1]["table"]["seats"]["away"]["level"] == "rookie"
    assert_nothing_leaked(person, whole, "home")
    assert whole["players"]["home"] == person.find(".finalist bdi").first.text_content() == NAME

    person.click("Rematch")
    person.page.wait_for_selector(".board")
    expect(person.page.get_by_role("region", name="Away team")).to_contain_text(NAME)


def test_every_kind_of_move_on_one_device(person):
    whole = record("coach-dice-tie")
    assert {move.split()[1] for move in whole["moves"]} == set(VERBS.split())
    person.open_record(whole | {"moves": []})
    holders = []
    while (offered := person.asks()) != ["result"]:
        state = person.states[-1]
        if offered == ["look"] or state["view"]["phase"] == "defend":
            assert person.find(".hand [data-key^=R], .draft button").count() == 0
            assert state["view"]["side"] is None
        if offered == ["look"]:
            holders.append((state["view"]["phase"], state["view"]["possessions"]))
        if offered in (["roll"], ["look"], ["continue"]):
            person.step(offered)
        else:
            left = list(whole["moves"])
            for move in person.moves:
                left.remove(move)
            person.make(next(move for move in left if move.startswith(state["actor"])))

    assert sorted(person.download()["moves"]) == sorted(whole["moves"])
    turns = [possession for phase, possession in holders if phase in ("prepare", "attack")]
    assert len(turns) == len(set(turns)) > 3, "the device changes hands once a turn"


def test_by_keyboard_alone(person):
    page = person.page

    def choose(selector):
        for _ in range(40):
            if page.evaluate("(s) => document.activeElement.matches(s)", selector):
                return page.keyboard.press("Enter")
            page.keyboard.press("Shift+Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    person.home()
    choose(".play")
    wishes = ["sub", "pass"]
    while (offered := person.asks()) != ["result"]:
        assert page.evaluate("document.activeElement.closest('.screen') !== null")
        key = next((wish for wish in wishes if wish in offered), offered[-1])
        if key == "lineup":
            order = person.rookies()
            choose(f"[data-key={order[1]}]")
            choose(f"[data-key={order[0]}]")
            assert person.rookies()[:2] == [order[1], order[0]]
        if key != "choose":
            choose(f".action[data-key={key}]")
        if key == "choose" or key in wishes:
            wishes = [wish for wish in wishes if wish != key]
            while not person.find("[data-key=confirm]").count():
                choose(".card.lit")
            choose("[data-key=confirm]")
    assert Game.from_json(person.download()).result
    assert wishes == []
