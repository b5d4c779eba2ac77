"""Lost packets and a server that is away: the page says so, and loses nothing in silence."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import Network
from tests.browser.person import before

SIZE = "phone"
BALL = before("hand-limit", "ball", players={"home": "Anna", "away": "Bea"})


def stop_the_clock(person):
    """From now on the page's timers run only as far as the test says."""
    clock = person.page.clock
    clock.pause_at(person.page.evaluate("Date.now()") / 1000 + 10)
    return clock


@pytest.fixture
def seated(visit):
    person = visit(hurried=False)
    person.page.clock.install()
    network = Network(person)
    person.sit_down(BALL)
    return person, network


def resign(person):
    person.click("Menu")
    person.click("Resign: Anna")
    person.press("dialog.question .primary")
    expect(person.find("dialog")).to_have_count(0)


def test_a_lost_resignation_is_shown_within_a_second_and_sent_again(seated):
    person, network = seated
    clock = stop_the_clock(person)
    network.dropping = True
    resign(person)
    clock.run_for(999)
    expect(person.find(".offline")).to_have_text("Sending…")
    network.dropping = False
    clock.run_for(3100)
    expect(person.find(".offline")).to_have_text("Connection lost. Reconnecting…")
    clock.run_for(500)
    expect(person.find(".reason")).to_have_text("Anna resigned.")
    expect(person.find(".offline")).to_have_count(0)


@pytest.mark.parametrize("loss", ["dropping", "dropping_answers"])
def test_every_command_arrives_once(seated, loss):
    person, network = seated
    setattr(network, loss, True)
    person.act("ball")
    person.click("Menu")
    person.click("Allow hints for both players", "switch")
    person.click("Magyar")
    expect(person.find("dialog .warning")).to_be_visible()
    expect(person.find("dialog .toggle input").nth(2)).to_be_checked()
    network.reset()
    expect(person.find(".tools [data-key=bulb]")).to_be_visible()
    expect(person.find(".log [data-kind=ball_flipped]")).to_have_count(1)
    expect(person.find(".offline, dialog .warning, #toast p")).to_have_count(0)
    assert " the " not in person.find(".log").text_content()


def test_a_command_is_still_tried_after_leaving_and_then_reported(seated):
    person, network = seated
    clock = stop_the_clock(person)
    network.dropping = True
    resign(person)
    person.home()
    clock.run_for(15_000)
    expect(person.find("#toast")).to_contain_text("has not confirmed your last action")


def test_a_silent_socket_is_noticed_while_nothing_is_sent(seated):
    person, network = seated
    clock = stop_the_clock(person)
    network.dropping = True
    clock.run_for(24_500)
    expect(person.find(".offline")).to_have_text("Connection lost. Reconnecting…")


def test_reconnecting_ends_while_a_sum_is_open(person):
    network = Network(person)
    person.start(mode="simple", draft=False)
    person.play_until("sum")
    network.reset()
    network.dropping = True
    expect(person.find(".offline")).to_be_attached()
    network.reset()
    expect(person.find(".offline")).to_have_count(0)
    assert person.asks() == ["sum"]


@pytest.mark.parametrize(
    ("item", "content"), [("Rules", "tactic point"), ("Invite spectators", "Copy the link")]
)
def test_a_dialog_says_that_the_server_is_away_and_tries_again(person, item, content):
    person.sit_down(BALL)
    person.page.route("**/api/**", lambda route: route.abort())
    person.click("Menu")
    person.click(item)
    dialog = person.page.get_by_role("dialog", name=item)
    expect(dialog.get_by_role("alert")).to_have_text("The server does not answer.")
    person.page.unroute_all()
    person.click("Try again")
    expect(dialog).to_contain_text(content)
    assert [error for error in person.errors if "ERR_FAILED" not in error] == []
    person.errors.clear()
