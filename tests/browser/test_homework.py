import csv

EXAM = {"mu0": 88, "tau0": 5, "sigma": 15, "n": 6, "ybar": 91}


def test_the_preview_shows_what_is_downloaded(app):
    visit = app("what_if", **EXAM).unfold()
    visit.box("Variable").last.fill("Exam <b>mark</b>")
    visit.box("Unit").last.fill("%")
    visit.box("Your story").fill("Is it 88? We asked 6 pupils, in {{town}}.")
    visit.type("Versions", 20)
    assert "Your story will say 6 in every problem" in visit.text
    assert "a story can quote only these" in visit.text
    visit.box("Your story").fill("Is it 88? We asked {{n}} pupils.")
    visit.choose("Homework for", "Paper (CSV)")
    with visit.page.expect_download(timeout=60_000) as download:
        visit.click("Set this as homework")
    assert "Your story will say" not in visit.text
    assert "a story can quote only these" not in visit.text

    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    _, *paragraphs = visit.page.get_by_role("group", name="Version 1").locator("p").all_inner_texts()
    assert rows[0]["problem"] == " ".join(["Version 1.", *paragraphs])
    assert paragraphs[:2] == ["Exam <b>mark</b>.", f"Is it 88? We asked {rows[0]['n']} pupils."]
    for symbol, key in {"τ₀": "tau0", "σ": "sigma", "n": "n", "ȳ": "ybar"}.items():
        yours, least, most = visit.figures(symbol, "Ranges of the versions")
        assert yours == EXAM[key]
        assert all(least <= float(row[key]) <= most for row in rows)
    assert 88 < least < most < 100


def test_homework_waits_for_both_halves_of_the_prior(app):
    visit = app("what_if", **EXAM, tau0_rests=1).unfold()
    assert "first set both the prior mean and the prior SD" in visit.text
    assert "Set this as homework" not in visit.text
    visit.type("Prior SD, exact value", 4)
    assert "Set this as homework" in visit.text


def test_batches_are_joined_before_they_become_practice_or_homework(app):
    visit = app("", **EXAM, batches="4\t81")
    visit.go_to("What if", "what_if").click("Practice", "radio")
    assert "Your data on Explore are in batches" not in visit.text
    visit.unfold().click("Use my scenario", "checkbox")
    assert visit.text.count("Your data on Explore are in batches") == 2
    assert "Set this as homework" not in visit.text
    visit.page.get_by_role("button", name="Join the batches").first.click()
    assert "batches" not in visit.text
    assert [visit.figures(symbol, "Ranges of the versions")[0] for symbol in ("n", "ȳ")] == [10, 87]
