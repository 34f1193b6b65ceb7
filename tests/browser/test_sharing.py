import csv
import html
import re
import subprocess
from urllib.parse import quote, urlencode
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from normnorm.build.site import export
from tests.cases import KNOWN, inputs
from tests.needs import program
from tests.support.scripts import HOSTILE, run_the_code
from tests.support.servers import file_host

IN_THE_SITE = ["", "what_if", "priors", "three_ways", "coverage", "unknown_sd"]


@pytest.fixture(scope="module")
def sub_path(site_folder):
    with file_host(site_folder.parents[1]) as host:
        yield f"{host.url}/{quote('course/week 3')}"


@pytest.mark.parametrize("path", IN_THE_SITE)
def test_the_site_drags_to_the_same_figures_as_the_app(app, site, open_url, sub_path, path):
    tables = []
    for visit in (
        app(path, looked=1),
        site(path, looked=1),
        open_url(f"{sub_path}/{path and path + '.html'}?looked=1"),
    ):
        before = visit.unfold().picture()
        with visit.holding("Sample size") as move:
            move(0)
            assert visit.picture() != before
        visit.type("Sample size", 7)
        visit.at_rest()
        tables.append(visit.page.locator("table").all_inner_texts())
    assert tables[0] == tables[1] == tables[2]


def test_the_site_navigates_and_says_what_needs_the_app(open_url, sub_path):
    visit = open_url(f"{sub_path}/?n=9")
    assert visit.go_to("What if", "what_if").query["n"] == "9"
    assert visit.copied_link().startswith(f"{sub_path}/what_if.html?")
    visit.go_to("Explore", "")
    expect(
        open_url(f"{sub_path}/mcmc.html?seed=77", ready=False).page.get_by_text("needs the full app")
    ).to_be_visible()


def test_a_link_can_be_the_sites_opening_state(open_url, tmp_path):
    query = urlencode({"n": 20, "tau0": 0.7, "name": "</script>é"})
    index = export(tmp_path, f"http://127.0.0.1:8501/?{query}").as_uri()
    visit = open_url(index)
    assert (visit.figures("Mean")[2], visit.query["name"]) == (97.783, "</script>é")
    assert open_url(f"{index}?n=208").figures("Mean")[2] == 97.709


def test_embed_hides_the_navigation(site):
    expect(site(embed=1).page.locator("nav")).to_be_hidden()


def test_embed_code_gives_one_large_chart_and_one_slider(site, open_url):
    visit = site(n=20)
    visit.option("Embed in a page or slide")
    for part in ("Chart", "Sample size"):
        visit.page.locator(".share").get_by_role("checkbox", name=part).click()
    link = html.unescape(re.search('src="(.*?)"', visit.box("The link to this page").input_value())[1])
    slide = open_url(link, viewport={"width": 700, "height": 400})
    assert slide.text.split() == ["Sample", "size", "n"]
    assert slide.chart.evaluate("e => normnorm.shown.charts.get(e).plot.baseline") > 220
    assert slide.page.evaluate("document.documentElement.scrollHeight") == 400
    assert "97.604" in slide.labels()


def test_a_part_that_the_page_lacks_is_named(site):
    expect(site(show="chart,sample").alert).to_contain_text("“sample”, which is not a part")


def test_a_chart_that_is_out_of_sight_prints_as_it_now_stands(site):
    visit = site("coverage")
    below = visit.page.locator(".below .chart").first
    visit.type("Prior mean", 60)
    visit.page.pdf()
    left, right, *_ = below.evaluate("e => normnorm.shown.charts.get(e).view.scale('x').domain()")
    assert left < 60 < right


def test_a_page_prints_as_its_figure_and_words(site):
    visit = site()
    visit.page.emulate_media(media="print")
    expect(visit.chart.locator("canvas")).to_be_visible()
    expect(visit.page.locator(".nn :is(input, button, nav):visible")).to_have_count(0)
    assert "97.588 and 97.903" in visit.text


@pytest.mark.parametrize("path", ["", "your_data"])
def test_the_qr_code_holds_the_link_and_a_local_address_is_called_out(app, tmp_path, path):
    visit = app(path)
    visit.click("QR code")
    visit.page.get_by_role("img", name="QR code").screenshot(path=tmp_path / "code.png")
    read = subprocess.run([program("zbarimg", "zbar-tools"), "-q", "--raw", tmp_path / "code.png"], capture_output=True)
    assert read.stdout.decode().strip() == visit.page.url
    expect(visit.page.get_by_text("works only on this computer")).to_be_visible()


def test_a_saved_chart_is_the_one_on_the_screen(site):
    visit = site(name=HOSTILE)
    visit.type("Sample size", 20)
    visit.at_rest()
    figure = visit.page.locator(".stage")
    words = " ".join(text.strip() for text in ElementTree.parse(visit.save(figure, "SVG")).getroot().itertext())
    assert all(part in words for part in ("97.604", "n = 20", "τ₀ = 0.3", HOSTILE))
    with Image.open(visit.save(figure, "PNG")) as picture:
        assert picture.width == 2400
        assert (0, 114, 178) in {colour for _, colour in picture.convert("RGB").getcolors(2**24)}


def test_charts_that_are_compared_are_saved_under_their_headings(site):
    visit = site("coverage")
    saved = ElementTree.parse(visit.save(visit.page.locator(".stage"), "SVG")).getroot()
    places = {text.text.partition(":")[0]: float(text.get("x")) for text in saved.findall("{*}text[@text-anchor]")}
    assert places["Credible"] < float(saved.get("width")) / 2 < places["Confidence"]


def test_a_saved_table_keeps_names_as_text(site, tmp_path):
    visit = site("priors", tab="compare", name2=HOSTILE[:16], name3="$%_|`#~^{", mean3=-5)
    table = visit.page.locator(".table:visible")
    with open(visit.save(table, "CSV"), encoding="utf-8-sig", newline="") as file:
        assert {head: cells for head, *cells in list(csv.reader(file))[1:]} == visit.table("Priors compared")
    markdown = visit.save(table, "Markdown").read_text()
    assert r"| C. \$%\_\|\`#\~^{ | -5 |" in markdown
    latex = visit.save(table, "LaTeX").read_text()
    (tmp_path / "t.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{latex}\end{{document}}")
    command = [program("latex", "texlive-latex-base"), "-halt-on-error", "-draftmode", "-output-format=pdf", "t.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, stdin=subprocess.DEVNULL)


def test_a_cell_that_looks_like_a_formula_is_saved_as_text(site):
    visit = site("what_if", tab="practice")
    visit.box("Prior precision").evaluate("box => (box.value = '=1+1')")
    assert '"\'=1+1"' in visit.save(visit.page.locator(".table:visible"), "CSV").read_text()


@pytest.mark.parametrize("language", ["Python", "R"])
@pytest.mark.parametrize("name", ["body_temp_tau0.3", "flat_far_prior"])
def test_the_known_sd_script_reproduces_the_result(site, tmp_path, language, name):
    case = KNOWN[name]
    printed = run_the_code(site(**inputs(case), name=HOSTILE, unit='"); q() #'), language, tmp_path)
    expected = [case[key] for key in ("post_mean", "post_sd", "lower", "upper")]
    assert [*printed["mean"], *printed["sd"], *printed["interval"]] == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("language", ["Python", "R"])
def test_explores_script_reproduces_its_toggles(site, tmp_path, language):
    visit = site(tail=1, t=97.8, predictive=1)
    printed = run_the_code(visit, language, tmp_path)
    assert "between {:.3f} and {:.3f}".format(*printed["predictive"]) in visit.text
    assert "{:.4f} before the data and {:.4f} after".format(*printed["over_t"]) in visit.text


def test_a_name_cannot_leave_its_comment(site):
    visit = site(name="x\nimport os")
    expect(visit.alert).to_contain_text("one line")
    assert "import os" not in "".join(visit.page.locator("pre").all_text_contents())
