"""Drafts, places and answers are not lost, and a corrected lesson reaches its students."""

import json
import os
import re

import pytest
from playwright.sync_api import expect

from normnorm.build.site import export
from tests.browser.test_lesson_page import SAMPLE, SAVED, STILL, fragment, on_step, words
from tests.support.servers import file_host


@pytest.fixture
def fresh(open_url, site_folder):
    return lambda end="": open_url(f"{site_folder.as_uri()}/lessons.html{end}", **STILL)


def radio(visit, name):
    return expect(visit.scope.get_by_role("radio", name=name))


def edit_sample(fresh):
    visit = fresh()
    visit.scope.get_by_label("Open a file").set_input_files(SAVED / "format_1.md")
    expect(visit.box("Heading")).to_have_value("The claim")
    return visit


def saved_file(visit):
    with visit.page.expect_download() as download:
        visit.scope.get_by_role("button", name="Save a copy").press("Enter")
    return download.value.path().read_text("utf-8")


def test_what_release_0_2_stored_opens_whole(fresh):
    stored = json.loads((SAVED / "storage_0_2.json").read_text("utf-8"))
    fresh().page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    visit = fresh("?lesson=known_sd")
    on_step(visit, 5)
    expect(visit.box("Your answer")).to_be_editable()
    visit.click("Back")
    radio(visit, "Close to 98.6").to_be_checked()
    visit.click("Back")
    expect(visit.box("Your answer")).to_have_value("219.1")
    for name, answer in {"start": "Still 30", "unknown_sd": "Near 47", "groups": "About 85%"}.items():
        visit.follow(f"?lesson={name}")
        radio(visit, answer).to_be_checked()
    visit.follow(f"?{fragment(SAMPLE)}")
    on_step(visit, 2)
    visit.click("Back")
    radio(visit, "At 500").to_be_checked()
    visit.follow("?")
    visit.click("Edit")
    assert saved_file(visit) == SAMPLE


def test_two_tabs_share_the_answers_and_reset_keeps_the_lesson(fresh):
    first, second = fresh("?lesson=start&step=3"), fresh("?lesson=start&step=4")
    first.click("Still 30", "radio")
    second.click("Make it wider", "radio")
    first.click("Next")
    radio(first, "Make it wider").to_be_checked()
    second.click("Back")
    second.page.reload()
    radio(second, "Still 30").to_be_checked()

    first.type("Sample size, exact value", 4)
    first.option("Reset")
    expect(first.box("Sample size")).to_have_value("25")
    assert first.query == first.query | {"lesson": "start", "step": "4"}
    radio(first, "Make it wider").to_be_checked()


def test_a_double_click_deletes_one_thing_and_each_deletion_can_be_undone(fresh):
    edit_sample(fresh)
    visit = edit_sample(fresh)
    for _ in range(2):
        visit.click("A choice", "radio")
        visit.click("No question", "radio")
    visit.click("A choice", "radio")
    assert saved_file(visit) == SAMPLE
    visit.scope.get_by_role("button", name="Move this step down").dblclick()
    visit.scope.get_by_role("button", name="Delete this step").dblclick()
    expect(visit.scope.locator(".lesson-steps button")).to_have_count(2)

    visit.click("← Lessons")
    restore, delete = (visit.scope.get_by_role("button", name=name, exact=True) for name in ("Restore", "Delete"))
    delete.first.dblclick()
    expect(restore).to_have_count(1)
    delete.last.click()
    visit.click("Undo")
    restore.click()
    visit.page.reload()
    expect(delete).to_have_count(2)


def test_the_editors_address_brings_back_a_draft_that_the_browser_has_lost(fresh):
    visit = edit_sample(fresh)
    addresses = []
    for heading in ("Older", "Newer"):
        expect(visit.scope.locator(".lesson-copies")).to_contain_text("has also been saved")
        visit.page.wait_for_url(re.compile("#lesson="))
        before = visit.page.evaluate("location.hash")
        visit.box("Heading").fill(heading)
        expect(visit.scope.locator(".lesson-copies")).to_contain_text("no copy outside this browser")
        visit.page.wait_for_function("(before) => location.hash !== before", arg=before)
        addresses.append(visit.page.evaluate("location.search + location.hash"))
        saved_file(visit)

    visit.page.evaluate("localStorage.clear()")
    expect(fresh(addresses[0]).box("Heading")).to_have_value("Older")
    visit = fresh(addresses[1])
    expect(visit.box("Heading")).to_have_value("Older")
    visit.click("Open that version as a new draft")
    expect(visit.box("Heading")).to_have_value("Newer")
    assert saved_file(visit) == SAMPLE.replace("The claim", "Newer")


def test_a_corrected_lesson_arrives_at_once_and_keeps_the_answers_to_unchanged_steps(open_url, tmp_path):
    def publish(text):
        (tmp_path / "week3.md").write_text(text, "utf-8")
        export(tmp_path / "site", lesson_files=[tmp_path / "week3.md"])

    publish(SAMPLE)
    for file in (tmp_path / "site").rglob("*"):
        os.utime(file, (1e9, 1e9))  # The older a file is, the longer a browser trusts its copy.
    with file_host(tmp_path / "site") as host:
        link = f"{host.url}/lessons.html?lesson=week3"
        visit = open_url(link, **STILL)
        visit.page.wait_for_function("navigator.serviceWorker.controller")
        visit.click("At 500", "radio")
        visit.click("Next")
        visit.type("Your answer", 1.4)
        open_url(f"{link}&step=2", service_workers="block")  # As over plain http.
        publish(SAMPLE.replace("What is", "Work out"))
        words(open_url(f"{link}&step=2", service_workers="block")).to_contain_text("Work out")
        visit = open_url(link, **STILL)
        words(visit).to_contain_text("Work out")
        expect(visit.box("Your answer")).to_be_editable()
        visit.click("Back")
        radio(visit, "At 500").to_be_checked()
        visit.page.context.new_cdp_session(visit.page).send("Network.clearBrowserCache")
    expect(open_url(f"{link}&step=2", **STILL).scope.locator(".lesson-words msqrt")).to_be_visible()  # With no host.


@pytest.mark.parametrize("width", [360, 1280])
def test_on_community_cloud_the_corner_with_its_badges_stays_clear(open_url, site_folder, tmp_path, width):
    (tmp_path / "~").mkdir()
    (tmp_path / "~" / "+").symlink_to(site_folder)
    visit = open_url(f"{tmp_path.as_uri()}/~/+/lessons.html?lesson=start", **STILL)
    visit.page.set_viewport_size({"width": width, "height": 720})
    for address, name in ("lessons.html?lesson=start", "Next"), ("index.html?present=1", "Exit presenter mode"):
        visit.page.goto(f"{tmp_path.as_uri()}/~/+/{address}")
        box = visit.scope.get_by_role("button", name=name).last.bounding_box()
        assert box["x"] + box["width"] <= width - 137 or box["y"] + box["height"] <= 720 - 46
