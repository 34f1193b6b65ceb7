"""Fingers and keys: a scroll changes no number, a double tap presses one button, and a verdict comes into sight."""

import pytest
from playwright.sync_api import expect

PHONE = {"phone": True, "reduced_motion": "reduce"}
# Picks each part that Embed offers, and gives those that then show nothing.
EMPTY_PARTS = """(parts) => parts.filter((part) => {
  normnorm.shown.store.update({ show: part });
  return ![...document.querySelectorAll(`[data-part="${part}"]`)].some((element) => element.offsetHeight > 10);
})"""


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(visit, start, across, down):
    session, (x, y) = visit.page.context.new_cdp_session(visit.page), start
    for step in range(11):
        point = {"x": x + across * step / 10, "y": y + down * step / 10}
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    visit.at_rest()


def double_tap(visit, name):
    """The taps carry their own times, so that a busy machine cannot part them."""
    button = visit.page.get_by_role("button", name=name, exact=True)
    button.scroll_into_view_if_needed()
    session, (x, y) = visit.page.context.new_cdp_session(visit.page), centre(button)
    now = visit.page.evaluate("Date.now() / 1000")
    for step, (kind, points) in enumerate([("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])] * 2):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + step / 15})
        visit.settled()


def test_a_ring_follows_the_pointer_though_the_examples_dots_leave_the_chart(site):
    visit = site("unknown_sd", {"reduced_motion": "reduce"})
    ring = visit.page.locator("[data-grip=ybar]")
    x, y = centre(ring)
    visit.page.mouse.move(x, y)
    visit.page.mouse.down()
    visit.page.mouse.move(x - 80, y, steps=8)
    assert centre(ring)[0] == pytest.approx(x - 80, abs=8)
    visit.page.mouse.up()


def test_a_finger_on_a_ring_scrolls_up_and_down_and_drags_sideways(site):
    visit = site(options=PHONE)
    ring, before = visit.page.locator("[data-grip=ybar]"), visit.query
    swipe(visit, centre(ring), 50, 6)
    assert float(visit.query["ybar"]) > float(before["ybar"])
    before = visit.query
    swipe(visit, centre(ring), 25, -60)
    assert visit.query == before
    assert visit.page.evaluate("scrollY") > 0


def test_a_double_tap_keeps_the_game_and_counts_twice_on_a_button_that_stays(site):
    visit = site(options=PHONE, drawn_from="98.6_0.3", measured=3)
    double_tap(visit, "Measure one more")
    double_tap(visit, "Show the true mean")
    assert (visit.query["measured"], visit.query["told"]) == ("5", "1")


def test_a_double_tap_does_not_press_what_the_first_tap_brings_under_the_finger(site):
    visit = site(options=PHONE)
    double_tap(visit, "Copy link")  # The second tap lands beside the card, which would close it.
    expect(visit.page.get_by_role("dialog")).to_be_visible()
    visit = site(present=1)
    visit.page.get_by_role("button", name="Hide controls").dblclick()
    expect(visit.page.get_by_role("button", name="Show controls")).to_be_visible()


def test_escape_stops_a_playing_slider_and_stays_in_present(site):
    visit = site(present=1, reveal=2)
    before = visit.query
    visit.page.locator("[data-play]:visible").first.click()
    visit.page.keyboard.press("Escape")
    assert visit.query == before
    visit.page.keyboard.press("Escape")
    assert visit.query["present"] == "0"


def test_the_marks_on_a_prediction_come_into_sight_on_a_short_phone(site):
    visit = site("what_if", PHONE)
    visit.page.set_viewport_size({"width": 390, "height": 720})
    for guess in visit.page.get_by_role("radio", name="Greater").all():
        guess.tap()
    visit.page.get_by_role("button", name="See what happens").tap()
    expect(visit.page.locator("[data-part=guess] [role=status]")).to_be_in_viewport(ratio=1)
    expect(visit.chart).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("path", ["", "what_if", "unknown_sd"])
def test_every_part_that_embed_offers_shows_something(site, path):
    visit = site(path)
    visit.option("Embed in a page or slide")
    parts = visit.page.locator(".parts input").evaluate_all("boxes => boxes.map((box) => box.value)")
    assert "chart" in parts
    assert visit.page.evaluate(EMPTY_PARTS, parts) == []
