"""What a newcomer meets first: Start here, the menu, the boxes, and the landmarks that a screen reader lists."""

from playwright.sync_api import expect

FOR_TEACHERS = ["Your data", "Lessons", "Live class"]


def test_start_here_is_on_a_newcomers_first_screen_and_gone_once_it_is_opened(app):
    visit = app(options={"phone": True})
    start = visit.page.locator("header").get_by_role("link", name="Start here")
    expect(start).to_be_in_viewport(ratio=1)
    visit.page.reload()
    start.tap()
    assert visit.ready("lessons").query["lesson"] == "start"
    visit.page.go_back()
    visit.ready("")
    expect(start).to_be_hidden()


def test_start_here_is_gone_on_a_later_visit(app):
    first, later = app(), app()
    expect(first.page.locator(".start")).to_be_visible()
    expect(later.page.locator(".start")).to_be_hidden()


def test_a_teachers_pages_are_in_the_bar_on_a_laptop_and_one_tap_away_on_a_phone(site):
    laptop, phone = site(), site(options={"phone": True})
    laptop.page.set_viewport_size({"width": 1024, "height": 768})
    phone.page.set_viewport_size({"width": 320, "height": 640})
    phone.page.locator("nav summary").tap()
    for visit in (laptop, phone):
        for title in FOR_TEACHERS:
            expect(visit.page.locator("nav").get_by_role("link", name=title)).to_be_in_viewport(ratio=1)
    phone.page.locator(".options summary").tap()
    with phone.page.expect_download() as download:
        phone.click("Save the chart as SVG")
    assert "Posterior" in download.value.path().read_text("utf-8")


def test_a_screen_reader_finds_the_navigation_outside_main_and_a_term_as_a_button(site):
    for visit in site("lessons", lesson="start", step=4), (explore := site()):
        expect(visit.page.get_by_role("main")).to_have_count(1)
        expect(visit.page.get_by_role("main").get_by_role("navigation", name="Pages")).to_have_count(0)
    term = explore.page.get_by_role("main").get_by_role("button", name="98% probability")
    term.focus()
    expect(term).to_have_accessible_description(term.get_attribute("data-meaning"))
    term.press("Enter")
    expect(explore.page.get_by_role("tooltip")).to_be_hidden()


def test_a_bad_number_stays_in_its_box_and_the_problems_unit_is_taken(site):
    visit = site()
    box = visit.box("Sample mean")
    visit.type("Sample mean", "202.5 ms")
    expect(visit.alert).to_contain_text("the unit here is °F")
    visit.type("Sample size", 50)
    assert (box.input_value(), visit.query["ybar"]) == ("202.5 ms", "97.7")
    visit.type("Sample mean", "98.2 °F")
    assert (box.input_value(), visit.query["ybar"]) == ("98.2", "98.2")


def test_a_long_number_shows_rounded_and_is_edited_in_full(site):
    visit = site(ybar=26.340123456, tau0=0.000612345678)
    for name, rounded, whole in ("Sample mean", "26.34", "26.340123456"), ("Prior SD", "0.00061235", "0.000612345678"):
        box = visit.box(name)
        assert (box.input_value(), box.evaluate("box => box.scrollWidth <= box.clientWidth")) == (rounded, True)
        box.press("Enter")
        assert box.input_value() == whole
    assert (visit.query["ybar"], visit.query["tau0"]) == ("26.340123456", "0.000612345678")
