"""What a page loads after its first chart: the font, and the code for what a teacher may do."""

from playwright.sync_api import expect

from tests.support.classroom import devices

PIXELS = "document.querySelector('.stage canvas').toDataURL()"


def test_the_chart_does_not_wait_for_the_font_and_ends_as_if_it_had_come_first(app, open_url, server):
    early = app()
    early.settled()

    late, held = open_url("about:blank", ready=False), []
    late.page.route("**/font.js*", lambda route: held.append(route))
    late.page.goto(server.url, wait_until="commit")
    expect(late.scope.locator(".stage canvas").first).to_be_visible(timeout=30_000)
    late.settled()
    before = late.page.evaluate(PIXELS)
    held[0].continue_()
    late.ready().settled()
    pictures = [before, late.page.evaluate(PIXELS)]
    assert [picture == early.page.evaluate(PIXELS) for picture in pictures] == [False, True]


def test_code_that_did_not_load_gets_a_message_and_the_next_press_tries_again(app):
    visit = app()
    visit.page.route("**/libraries/**", lambda route: route.abort())
    visit.option("Add this picture to my lesson")
    expect(visit.alert).to_contain_text("not answering")
    visit.page.unroute_all()
    visit.option("Add this picture to my lesson")
    expect(visit.scope.locator(".lesson-added")).to_contain_text("Added as step 1")


def test_a_class_takes_answers_on_a_page_that_was_loaded_afresh(browser, server):
    with devices(browser) as device:
        teacher = device(f"{server.url}/class")
        teacher.click("Start a class")
        teacher.click("Measurements")
        ann = device(teacher.join_link, phone=True).shows("what is your measurement?")
        teacher.page.goto(f"{server.url}/coverage")
        ann.measure("7").shows("Sent: 7 hours")
