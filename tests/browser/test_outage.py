"""A page stops saying that the server is not answering as soon as the server is back."""

from playwright.sync_api import expect


def test_the_notice_goes_while_a_long_run_is_still_being_worked_out(app):
    visit = app("mcmc", lesson="healthy").unfold()
    visit.page.route("**/nn/ask/**", lambda route: route.abort())
    visit.type("Draws in each", 50)
    expect(visit.page.get_by_text("The server is not answering")).to_be_visible()
    held = []
    visit.page.route(
        "**/nn/ask/**", lambda route: held.append(route) if "/mcmc/" in route.request.url else route.continue_()
    )
    expect(visit.page.get_by_text("The server is not answering")).to_be_hidden(timeout=15_000)
    expect(visit.page.locator(".status .waiting")).to_be_visible()


def test_the_notice_of_a_failed_download_goes_by_itself(app):
    visit = app("what_if", tab="practice").unfold()
    visit.page.route("**/nn/ask/**", lambda route: route.abort())
    visit.page.locator("[data-download]:visible").first.click()
    expect(visit.alert).to_contain_text("not answering")
    visit.page.unroute("**/nn/ask/**")
    expect(visit.alert).to_have_count(0, timeout=15_000)
