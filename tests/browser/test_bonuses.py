"""The table shows which bonuses hold, and whose Coach changed a sum."""

from playwright.sync_api import expect

from tests.scenes import bonus, play, scene

SIZE = "phone"


def test_a_pass_lights_a_bonus_and_the_sum_names_both_coaches(person):
    bonuses = [
        bonus("red+inside rookies", shot=2, when="after-pass"),
        bonus("wings", "blue", shot=-1, whose="opponent"),
    ]
    person.sit_down(play(scene(bonuses=bonuses), "ball").to_json())
    lamp = person.find(".team.near .lamps i")
    expect(lamp).not_to_have_class("on")
    person.find(".team.near .leader").click()
    expect(person.find(".bonuses li")).to_have_text(
        "After a pass, Shot +2: red and inside, or Rookie" + "off"
    )
    person.page.keyboard.press("Escape")
    person.sit_down(play(scene(bonuses=bonuses), "ball", "pass 1", "shoot").to_json())
    expect(person.find(".lamps i.on")).to_have_count(1)
    expect(person.find(".sum .share")).to_have_text(
        ["+2 from the red Coach", "−1 from the blue Coach"]
    )


def test_a_text_with_no_bonus_behind_it_is_said_not_to_be_played(person):
    person.sit_down(scene(HC={"text": "Red players never miss."}).to_json())
    expect(person.find(".unplayed")).to_have_count(1)
    person.find(".team.near .leader").click()
    expect(person.find(".not-played")).to_contain_text("This text is not played")
