import io
from pathlib import Path
from statistics import mean, stdev

import openpyxl
import pytest
from playwright.sync_api import expect

FILES = Path(__file__).parents[1] / "data" / "files"


def upload(visit, name, content):
    visit.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def paste(visit, text):
    visit.box("Type or paste").fill(text)
    visit.click("Read these numbers")


def assert_reads(visit, values, missing=0):
    expect(visit.page.locator("table").first.locator("tbody td").first).to_have_text(str(len(values)), timeout=30_000)
    assert visit.ready().figures("Sample") == pytest.approx(
        [len(values), mean(values), stdev(values), missing], abs=6e-4
    )


@pytest.mark.parametrize(("name", "missing"), [("semicolon_decimal_comma.csv", 0), ("title_and_gaps.csv", 2)])
def test_a_file_as_people_save_it_is_read(app, name, missing):
    visit = app("your_data")
    upload(visit, name, (FILES / name).read_bytes())
    assert_reads(visit, [171.5, 168.25, 180, 175.75, 162.5, 177.25], missing)
    assert len(visit.drawn("symbol")[0]) == 6


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ((FILES / "one_bad_cell.csv").read_bytes(), "Line 4: “18O.0”"),
        (b"", "empty"),
        (b"%PDF-1.7\n\x00\x01", "PDF"),
        (b"1\n" * (10 * 2**20 + 1), "over 20 MB"),
    ],
    ids=["bad cell", "empty", "pdf", "too large"],
)
def test_a_refused_file_leaves_what_was_loaded(app, content, words):
    visit = app("your_data")
    paste(visit, "a,b\n1,5\n2,7\n6,12")
    visit.page.get_by_text("Typed numbers").wait_for()
    upload(visit, "other.csv", content)
    expect(visit.alert).to_contain_text(words)
    visit.choose("Column", "b")
    visit.choose("Minus the column", "a")
    expect(visit.page.locator(".story")).to_contain_text("b − a")
    assert_reads(visit, [4, 5, 6])


def test_a_workbooks_sheet_column_and_group_can_be_chosen(app):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [["x"], [1], [2]]:
        book.active.append(row)
    second = book.create_sheet("<b>May")
    for row in [["arm", "score"], ["a", 1.5], ["b", 10], ["a", 2.5], ["b", 20], ["b", 60]]:
        second.append(row)
    book.save(saved)
    visit = app("your_data")
    upload(visit, "class.xlsx", saved.getvalue())
    assert_reads(visit, [1, 2])
    visit.choose("Sheet", "<b>May")
    assert_reads(visit, [1.5, 10, 2.5, 20, 60])
    visit.choose("Keep rows by", "arm")
    visit.choose("Group", "b")
    assert_reads(visit, [10, 20, 60])


def test_an_ambiguous_comma_gets_a_question(app):
    visit = app("your_data")
    paste(visit, "pay\n1,234\n2,345\n3,456")
    expect(visit.alert).to_contain_text("decimal point or a decimal comma")
    visit.click("Decimal comma: 1.234,5")
    assert_reads(visit, [1.234, 2.345, 3.456])
    expect(visit.alert).to_have_count(0)


def test_an_outlier_is_pointed_out_and_kept(app):
    visit, values = app("your_data"), [28, 26, 33, 24, 34, 27, 29, 22, 25, 30, 31, -440]
    paste(visit, " ".join(map(str, values)))
    assert_reads(visit, values)
    expect(visit.page.locator(".results .note:visible")).to_contain_text("440")


def test_the_summary_alone_goes_to_explore_where_the_user_sets_the_prior(app):
    visit = app("your_data")
    paste(visit, "height\n171.25\n168.75\n182")
    assert_reads(visit, [171.25, 168.75, 182])
    assert "171.25" not in visit.copied_link()
    visit.click("Open in Explore", "link")
    assert "171.25" not in visit.ready("").page.url
    assert (visit.table()["Mean"], visit.query["name"]) == (["?", "174.000", "?"], "height")
    assert "The sample's SD stands in for σ" in visit.text
    visit.type("Prior mean", 160)
    assert visit.figures("Mean")[0] == 160
    visit.go_to("Coverage", "coverage").page.reload()
    assert "Prior SD still rests" in visit.ready().text
    visit.type("Prior SD", 5)
    assert "still rests" not in visit.text


@pytest.mark.parametrize("path", ["what_if", "priors", "three_ways", "coverage", "mcmc"])
def test_no_page_gives_an_answer_from_a_prior_that_is_not_set(app, path):
    visit = app(path, unset=1)
    expect(visit.page.locator("table:visible, .chart:visible")).to_have_count(0)
    visit.unfold().type("At least" if path == "priors" else "Prior mean", 40)
    expect(visit.chart).to_be_visible()


def test_a_prior_that_is_not_set_stays_so_in_the_other_model(site):
    visit = site(unset=1, n=7).go_to("Unknown SD", "unknown_sd")
    assert "Bring n = 7 and" in visit.text
    visit.click("Bring them along")
    assert visit.table()["Mean"] == ["?"] * 4
    assert "I am 95% sure" not in site("priors", unset=1).text


def test_the_data_and_the_scenario_outlive_a_visit_to_another_page(app):
    visit = app(n=20).go_to("Your data", "your_data")
    paste(visit, "a,b\n1,5\n2,7\n6,12")
    assert_reads(visit, [1, 2, 6])
    assert visit.go_to("Explore", "").query["n"] == "20"
    visit.page.go_back()
    assert_reads(visit.ready("your_data"), [1, 2, 6])
    expect(visit.box("Type or paste")).to_have_value("a,b\n1,5\n2,7\n6,12")
    visit.choose("Column", "b")
    expect(visit.page.locator(".story")).to_contain_text("Typed numbers: b")
    assert_reads(visit, [5, 7, 12])


@pytest.mark.parametrize("button", ["Reset", "Remove the last one added"])
def test_a_mistyped_addition_can_be_undone(app, button):
    visit = app("your_data", tab="update")
    resting = visit.box("Prior SD").input_value()
    visit.type("Add one more value", 1e6)
    expect(visit.box("Observations so far")).to_have_value("19")
    visit.click(button)
    expect(visit.box("Observations so far")).to_have_value("18")
    expect(visit.box("Prior SD")).to_have_value(resting)


def test_the_sleep_data_go_to_unknown_sd(app):
    visit = app("your_data")
    visit.click("Open in Unknown SD", "link")
    visit.ready("unknown_sd")
    for name, value in {"Prior mean": 50, "Prior SD": 25, "Upper bound on s": 200}.items():
        visit.type(name, value)
    assert "m = 29.36 (12.02 to 47.56)" in visit.text


def test_updating_one_at_a_time_ends_the_same_in_any_order(app):
    visit = app("your_data")
    paste(visit, "11 14 13 18")
    assert_reads(visit, [11, 14, 13, 18])
    visit.click("One at a time", "radio")
    assert visit.table("Summary")["Mean"][2] == "?"
    for name, value in {"Prior mean": 10, "Prior SD": 2, "Population SD": 3}.items():
        visit.type(name, value)
    path = visit.drawn("line", 1)[0]
    assert path[1] == [1, pytest.approx((10 / 4 + 11 / 9) / (1 / 4 + 1 / 9))]
    visit.click("Shuffle")
    visit.click("Shuffle")
    visit.at_rest()
    shuffled = visit.ready().drawn("line", 1)[0]
    assert shuffled != path
    assert shuffled[-1] == path[-1] == [4, pytest.approx(12.56)]
    visit.click("Restart")
    visit.click("Step")
    assert "After 2 of 4" in visit.text
    visit.type("Add one more value", "19,0")
    expect(visit.page.locator(".results")).to_contain_text("After 5 of 5")
    assert visit.figures("Mean", "Summary")[:2] == [10, 15]


def test_visitors_do_not_see_one_anothers_numbers(app):
    first = app("your_data")
    paste(first, "1 2 3")
    assert_reads(first, [1, 2, 3])
    assert app("your_data").figures("Sample")[0] == 18


def test_a_file_near_the_size_limit_is_read(app):
    visit = app("your_data")
    upload(visit, "large.csv", b"value\n" + b"1000000000.25000001\n1000000000.75000001\n" * 500_000)
    expect(visit.page.locator("table").first).to_contain_text("1000000000.5", timeout=60_000)
    assert visit.figures("Sample")[:3] == pytest.approx([1e6, 1e9 + 0.5, 0.25], abs=1e-4)
