import io
from pathlib import Path
from statistics import mean, stdev

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from normnorm.examples import reaction_times

FILES = Path(__file__).parents[1] / "data" / "files"


def upload(visit, name, content=None):
    content = (FILES / name).read_bytes() if content is None else content
    visit.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def paste(visit, text):
    visit.box("Type or paste").fill(text)
    visit.click("Read these numbers")


def assert_reads(visit, values, missing=0):
    cells = visit.page.locator('table[aria-label="What was read"] tbody td')
    expect(cells.first).to_have_text(str(len(values)), timeout=30_000)
    assert visit.ready().figures("Sample", "What was read") == pytest.approx(
        [len(values), mean(values), stdev(values), missing], abs=6e-4
    )


def centre_of(bars):
    return np.average(np.add(bars["x"], bars["x2"]) / 2, weights=bars["y"])


def set_prior(visit, mu0, tau0):
    visit.click("One at a time", "radio")
    visit.type("Prior mean", mu0)
    visit.type("Prior SD", tau0)


def test_files_are_read_and_their_sheets_columns_groups_and_rows_can_be_chosen(app):
    visit = app("your_data")
    upload(visit, "title_and_gaps.csv")
    assert_reads(visit, [171.5, 168.25, 180, 175.75, 162.5, 177.25], missing=2)
    assert sorted(visit.marks("dots")[0]["x"]) == [162.5, 168.25, 171.5, 175.75, 177.25, 180]

    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [["x"], [1], [2]]:
        book.active.append(row)
    second = book.create_sheet("<b>May")
    for row in [["arm", "score"], ["a", 1.5], ["b", 10], ["a", 2.5], ["b", 20], ["b", 60]]:
        second.append(row)
    book.save(saved)
    upload(visit, "class.xlsx", saved.getvalue())
    assert_reads(visit, [1, 2])
    visit.choose("Sheet", "<b>May")
    assert_reads(visit, [1.5, 10, 2.5, 20, 60])
    visit.choose("Group column", "arm")
    assert_reads(visit, [1.5, 2.5])
    visit.choose("Group", "b")
    assert_reads(visit, [10, 20, 60])

    upload(visit, "course/gradebook.csv")
    assert_reads(visit, [7, 9, 6, 8, 5])
    visit.click("Use: line 2")
    assert_reads(visit, [10, 7, 9, 6, 8, 5])
    visit.click("Names: line 4")
    expect(visit.page.locator(".as-read .names")).to_contain_text("Learner B")

    upload(visit, "course/first_group_empty.xlsx")
    expect(visit.page.locator(".story:visible")).to_contain_text("first_group_empty")
    for menu, label in {"Column": "After", "Minus the column": "Before", "Group column": "Group"}.items():
        visit.choose(menu, label)
        visit.ready()
    assert "What is the sample mean of After − Before, Control?" in visit.text
    assert "12 values is -18.667" in visit.text


def test_a_doubt_is_a_question_whose_answer_is_followed(app):
    visit = app("your_data")
    for text, question, reply, values, missing in [
        ("pay\n1,234\n2,345\n3,456", "may be 1.234 or 1234", "Read a decimal comma", [1.234, 2.345, 3.456], 0),
        ("3\n5\n4\n8\n20", "Line 5", "Leave the row out", [3, 5, 4, 8], 0),
        ("age\n34\n9999\n58\n45", "9999", "Count it as missing", [34, 58, 45], 1),
    ]:
        paste(visit, text)
        expect(visit.alert).to_contain_text(question)
        visit.click(reply)
        assert_reads(visit, values, missing)
        expect(visit.alert).to_have_count(0)


def test_a_bad_file_an_example_and_a_reload_lose_nothing(app):
    visit = app("your_data")
    upload(visit, "good.csv", b"rt,other\n11,1\n14,2\n13,7\n18,3")
    assert_reads(visit, [11, 14, 13, 18])
    set_prior(visit, 10, 2)
    visit.type("Add one more value", 19)
    visit.click("The numbers", "radio")
    for content, words in [
        (b"id,rt\n1,12\n2,1O\n3,14", "Line 3, column “rt”: “1O”"),
        (b"", "empty"),
        (b"%PDF-1.7\n\x00\x01", "PDF"),
        ((FILES / "course/stray_cell.xlsx").read_bytes(), "J999001"),
    ]:
        upload(visit, "bad.csv", content)
        expect(visit.alert).to_contain_text(words)
        assert_reads(visit, [11, 14, 13, 18, 19])
        assert "the sample uses" not in visit.text
    visit.click("One at a time", "radio")
    visit.type("Add one more value", 15)
    assert "After 6 of 6" in visit.text
    visit.click("Dismiss")
    expect(visit.alert).to_have_count(0)

    visit.click("The numbers", "radio")
    visit.choose("Data set", "Sleep study")
    assert "18 values" in visit.text
    visit.choose("Data set", "good.csv")
    visit.go_to("Explore", "").page.go_back()
    visit.ready("your_data").at_rest()
    visit.page.reload()
    assert_reads(visit.ready(), [11, 14, 13, 18, 19, 15])
    visit.choose("Column", "other")
    assert_reads(visit, [1, 2, 7, 3])
    upload(visit, "mended.csv", b"id,rt\n1,12\n2,10\n3,14")
    assert_reads(visit, [12, 10, 14])
    visit.click("One at a time", "radio")
    visit.click("Use these again")
    assert visit.figures("Mean", "Summary")[:2] == [10, 12]


def test_a_link_shows_the_senders_result_and_holds_no_value(app, open_url):
    visit = app("your_data")
    paste(visit, "who,height (cm)\na,171.25\na,168.75\na,182\nb,150\nb,153")
    visit.ready().choose("Group column", "who")
    assert_reads(visit, [171.25, 168.75, 182])
    set_prior(visit, 160, 5)
    link, result = visit.copied_link(), visit.table("Summary")
    assert "171.25" not in link
    received = open_url(link)
    assert received.table("Summary") == result
    assert "(cm)" in received.labels()
    received.click("The numbers", "radio")
    assert "sample mean of height, a?" in received.text
    assert "3 values is 174.000 cm" in received.text
    received.choose("Data set", "Sleep study")
    assert "26.340" in received.text

    visit.click("Open in Explore", "link")
    assert visit.ready("").table()["Mean"] == result["Mean"]
    assert (visit.query["name"], visit.query["unit"]) == ("height, a", "cm")


def test_a_bundled_sets_columns_can_be_chosen_and_its_figures_go_on_without_stray_digits(app):
    visit = app("your_data")
    visit.choose("Minus the column", "Nothing")
    day_3 = reaction_times()[:, 3].tolist()
    assert_reads(visit, day_3)
    visit.click("Open in Unknown SD", "link")
    query = visit.ready("unknown_sd").query
    assert (query["ybar"], query["sd"]) == (f"{mean(day_3):.5f}", f"{stdev(day_3):.7g}")


def test_a_group_column_opens_either_group_page(app):
    visit = app("your_data")
    paste(visit, "arm,y\nb,10\na,1\nb,14\na,3\nc,7\nc,9\nc,11")
    visit.ready().choose("Group column", "arm")
    assert_reads(visit, [10, 14])
    visit.choose("Compare it with", "c")
    visit.click("Open in Two groups", "link")
    query = visit.ready("two_groups").query
    assert [query[key] for key in ("label_a", "ybar_a", "label_b", "n_b", "sd_b")] == ["b", "12", "c", "3", "2"]
    visit.page.go_back()
    visit.ready("your_data").click("Open in Many groups", "link")
    query, pooled = visit.ready("many_groups").query, ((8 + 2 + 8) / 4) ** 0.5
    assert float(query["pooled_sd"]) == pytest.approx(pooled)
    label, estimate, error = query["groups"].split("\n")[2].split("\t")
    assert (label, estimate, float(error)) == ("c", "9", pytest.approx(pooled / 3**0.5))


def test_a_column_for_each_group_opens_two_groups_with_the_values_added_to_either(app):
    visit = app("your_data")
    upload(visit, "course/two_columns_two_groups.csv")
    drug, placebo = [5.1, 4.8, 6, 5.5, 4.6, 5.9], [3.9, 3.1, 4.4, 3.6]
    for column, values, gaps, more in ("drug", drug, 0, 9), ("placebo", placebo, 2, 1):
        visit.choose("Column", column)
        assert_reads(visit, values, gaps)
        visit.click("One at a time", "radio")
        visit.type("Add one more value", more)
        visit.click("The numbers", "radio")
        values.append(more)
    visit.click("Open in Two groups", "link")
    query = visit.ready("two_groups").query
    for side, label, values in ("a", "placebo", placebo), ("b", "drug", drug):
        summary = [float(query[f"{key}_{side}"]) for key in ("n", "ybar", "sd")]
        assert (query[f"label_{side}"], summary) == (label, pytest.approx([len(values), mean(values), stdev(values)]))


def test_the_extremes_of_many_values_are_those_of_all(app):
    visit = app("your_data")
    values = np.random.default_rng(5).normal(100, 10, 60_000).round(2)
    upload(visit, "many.csv", "\n".join(["x", *map(str, values)]).encode())
    expect(visit.page.locator(".answer:visible")).to_contain_text("60,000 values", timeout=30_000)
    visit.click("Check the model", "radio")
    for view, words, side in (
        ("Min", f"minimum is {values.min():g}. ", -1),
        ("Max", f"maximum is {values.max():g}. ", 1),
    ):
        visit.click(view, "radio")
        assert words in visit.text
        # The greatest of 60,000 Normal values lies about 4.27 SDs above their mean; of 5,000, about 3.68.
        assert centre_of(visit.marks("bars")[0]) == pytest.approx(100 + side * 42.7, abs=1)


def test_a_prior_that_is_not_set_travels_so_and_can_be_confirmed_where_it_rests(site):
    visit = site("your_data")
    visit.click("Open in Unknown SD", "link")
    assert "The prior is not set yet" in visit.ready("unknown_sd").text
    visit.page.go_back()
    visit.ready("your_data").click("One at a time", "radio")
    assert visit.table("Summary")["Mean"] == ["?", "26.340", "?"]
    visit.click("That is my prior")
    assert visit.figures("Mean", "Summary")[0] == 0


def test_a_typed_list_needs_no_server_and_ends_the_same_in_any_order(site):
    visit = site("your_data")
    paste(visit, "12 500")
    expect(visit.alert).to_contain_text("can be read in two ways")
    paste(visit, "11 cm 14 cm NA 13 cm 18 cm")
    assert_reads(visit, [11, 14, 13, 18], missing=1)
    set_prior(visit, 10, 2)
    visit.type("Population SD", 3)
    path = visit.marks("line", 1)[0]["y"]
    assert path[1] == pytest.approx((10 / 4 + 11 / 9) / (1 / 4 + 1 / 9))
    visit.click("Shuffle")
    shuffled = visit.marks("line", 1)[0]["y"]
    assert shuffled != path
    assert shuffled[-1] == path[-1] == pytest.approx(12.56)
    visit.click("Restart")
    visit.click("Step")
    assert "After 2 of 4" in visit.text
    visit.type("Add one more value", "19,0")
    assert "After 5 of 5" in visit.text
    assert visit.figures("Mean", "Summary")[:2] == [10, 15]
    visit.click("Remove the last one added")
    assert "After 4 of 4" in visit.text


def test_the_model_cannot_make_newcombs_outliers_but_passes_on_michelson(site):
    visit = site("your_data", data="newcomb")
    assert "66 values is 26.212" in visit.text
    assert "-44, -2" in visit.text
    visit.click("Check the model", "radio")
    rows = visit.marks("bars")
    real = "ABCDEF"[next(k for k, row in enumerate(rows) if row["y"][0] > row["y2"])]
    visit.click("B" if real == "A" else "A", "radio")
    assert f"No, the real one is {real}. The real minimum is unusual" in visit.text
    visit.click(real, "radio")
    assert f"Right, the real one is {real}" in visit.text
    visit.click("Min", "radio")
    assert "Probably not. The real minimum is -44 ns. Of the 200 simulated data sets, none had a lower" in visit.text
    # The least of 66 Normal values lies about 2.36 SDs below their mean.
    assert centre_of(visit.marks("bars")[0]) == pytest.approx(26.212 - 2.36 * 10.745, abs=1.2)
    visit.choose("Data set", "Speed of light (Michelson)")
    assert "This check finds no problem" in visit.text


def test_a_large_paste_is_sent_in_pieces_and_can_be_cancelled(app, tmp_path):
    visit, waiting = app("your_data"), []
    paste_lines = """box => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "1000000000.25\\n1000000000.75\\n".repeat(400_000));
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    }"""
    visit.page.route("**/nn/files/*at=131072", lambda route: waiting.append(route))
    visit.box("Type or paste").evaluate(paste_lines)
    expect(visit.page.get_by_role("progressbar", name="Sent so far")).to_be_visible()
    visit.click("Cancel")
    expect(visit.page.get_by_role("progressbar")).to_have_count(0)
    assert "18 values" in visit.text

    visit.page.unroute_all(behavior="ignoreErrors")
    visit.box("Type or paste").evaluate(paste_lines)
    expect(visit.page.locator(".answer:visible")).to_contain_text("800,000 values", timeout=60_000)
    assert visit.figures("Sample", "What was read")[1:3] == pytest.approx([1e9 + 0.5, 0.25], abs=1e-4)
    assert app("your_data").figures("Sample", "What was read")[0] == 18
    (tmp_path / "larger.csv").write_bytes(b"1\n" * (10 * 2**20 + 1))
    visit.page.locator("input[type=file]").set_input_files(tmp_path / "larger.csv")
    expect(visit.alert).to_contain_text("over 20 MB")


def test_undo_after_reset_brings_back_the_chosen_column(app):
    visit = app("your_data")
    opening = visit.table("What was read")
    visit.choose("Column", "Day 1 (ms)")
    expect(visit.page.get_by_text("The mean of the 18 values is 7.8").first).to_be_visible()
    chosen = visit.table("What was read")
    visit.option("Reset")
    assert visit.table("What was read") == opening
    visit.click("Undo")
    assert visit.table("What was read") == chosen
