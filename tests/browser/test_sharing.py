import csv
import subprocess
import sys
from urllib.parse import quote, urlencode
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.harness import file_host
from normnorm.web.site import export
from tests.cases import KNOWN, UNKNOWN, inputs
from tests.needs import program

IN_THE_SITE = ["", "what_if", "priors", "three_ways", "coverage", "unknown_sd"]
HOSTILE = "=1+1 <b>&\"'\\input{x}$%_|`"


@pytest.fixture(scope="module")
def sub_path(site_folder):
    with file_host(site_folder.parents[1]) as host:
        yield f"{host.url}/{quote('course/week 3')}"


@pytest.mark.parametrize("path", IN_THE_SITE)
def test_the_site_drags_to_the_same_figures_as_the_app(app, site, open_url, sub_path, path):
    tables = []
    for visit in (app(path), site(path), open_url(f"{sub_path}/{path and path + '.html'}")):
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
    assert "MCMC needs the full app" in visit.go_to("MCMC", "mcmc").text


def test_a_link_can_be_the_sites_opening_state(open_url, tmp_path):
    query = urlencode({"n": 20, "tau0": 0.7, "name": "</script>é"})
    index = export(tmp_path, f"http://127.0.0.1:8501/?{query}").as_uri()
    visit = open_url(index)
    assert (visit.figures("Mean")[2], visit.query["name"]) == (97.783, "</script>é")
    assert open_url(f"{index}?n=208").figures("Mean")[2] == 97.709


def test_embed_hides_the_navigation(site):
    expect(site(embed=1).page.locator("nav")).to_be_hidden()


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
    figure = visit.page.locator("figure")
    words = " ".join(text.strip() for text in ElementTree.parse(visit.save(figure, "SVG")).getroot().itertext())
    assert all(part in words for part in ("97.604", "n = 20", "τ₀ = 0.3", HOSTILE))
    with Image.open(visit.save(figure, "PNG")) as picture:
        assert picture.width == 2400
        assert (0, 114, 178) in {colour for _, colour in picture.convert("RGB").getcolors(2**24)}


def test_a_saved_table_keeps_names_as_text(site, tmp_path):
    visit = site("priors", tab="compare", name2=HOSTILE[:16], name3="$%_|`#~^{", mean3=-5)
    table = visit.page.locator(".table:visible")
    with open(visit.save(table, "CSV"), encoding="utf-8-sig", newline="") as file:
        assert {head: cells for head, *cells in list(csv.reader(file))[1:]} == visit.table("Priors compared")
    markdown = visit.save(table, "Markdown").read_text()
    assert r"| C. \$%\_\|\`#\~^{ | -5.000 |" in markdown
    latex = visit.save(table, "LaTeX").read_text()
    (tmp_path / "t.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{latex}\end{{document}}")
    command = [program("latex", "texlive-latex-base"), "-halt-on-error", "-draftmode", "-output-format=pdf", "t.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, stdin=subprocess.DEVNULL)


def test_a_cell_that_looks_like_a_formula_is_saved_as_text(site):
    visit = site("what_if", tab="practice")
    visit.box("Prior precision").evaluate("box => (box.value = '=1+1')")
    assert '"\'=1+1"' in visit.save(visit.page.locator(".table:visible"), "CSV").read_text()


def run_the_code(visit, language, folder):
    visit.unfold().click(language, "radio")
    (folder / "script").write_text(visit.page.get_by_role("group", name=f"{language} script").inner_text(), "utf-8")
    if language == "RJAGS":
        program("jags", "jags r-cran-rjags")
    runner = sys.executable if language == "Python" else program("Rscript", "r-base-core")
    lines = subprocess.check_output([runner, folder / "script"], text=True).splitlines()
    return {name: list(map(float, rest)) for name, *rest in map(str.split, lines) if name != "mean,"}


@pytest.mark.parametrize("language", ["Python", "R"])
@pytest.mark.parametrize("name", ["body_temp_tau0.3", "flat_far_prior"])
def test_the_known_sd_script_reproduces_the_result(site, tmp_path, language, name):
    case = KNOWN[name]
    printed = run_the_code(site(**inputs(case), name=HOSTILE, unit='"); q() #'), language, tmp_path)
    expected = [case[key] for key in ("post_mean", "post_sd", "lower", "upper")]
    assert [*printed["mean"], *printed["sd"], *printed["interval"]] == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("language", "name"),
    [
        ("RJAGS", "sleep"),
        ("RJAGS", "hi_below_sd"),
        *((language, name) for language in ("Python", "R") for name in ("sleep", "n1", "bimodal_deep")),
    ],
)
def test_the_unknown_sd_script_reproduces_the_result(site, tmp_path, language, name):
    case = UNKNOWN[name]
    printed = run_the_code(site("unknown_sd", **inputs(case), name=HOSTILE), language, tmp_path)
    for key in "ms":
        slack = case[key]["sd"] * (0.12 if language == "RJAGS" else 1e-4)
        assert printed[key] == pytest.approx(
            [case[key][figure] for figure in ("mean", "sd", "q025", "q975")], abs=slack
        )


@pytest.mark.parametrize("language", ["Python", "R"])
def test_a_lessons_script_reproduces_its_own_figures(site, tmp_path, language):
    visit = site("coverage", n=5, truth="fixed", theta=97.7)
    printed = run_the_code(visit, language, tmp_path)
    assert f"covers {printed['coverage'][0]:.1%} of the time" in visit.text
    assert f"{printed['p_value'][0]:.4f}" == visit.table("Classical and Bayesian")["p-value"][0]
    visit = site(tail=1, t=97.8, predictive=1)
    printed = run_the_code(visit, language, tmp_path)
    assert "between {:.3f} and {:.3f}".format(*printed["predictive"]) in visit.text
    assert "{:.4f} before the data and {:.4f} after".format(*printed["over_t"]) in visit.text
    visit = site("what_if", change="n", centre="same", breadth="same", seen=1)
    assert run_the_code(visit, language, tmp_path)["mean"] == pytest.approx([98.021429])
    visit = site("three_ways", grid_from=97.75, grid_to=98.2, points=9)
    (mean,) = run_the_code(visit, language, tmp_path)["grid_mean"]
    assert f"{mean:.3f}" == visit.table("Three ways compared")["Grid"][0] != "97.746"


@pytest.mark.parametrize("language", ["Python", "R"])
def test_the_simulations_script_agrees_with_the_reference_but_for_chance(site, tmp_path, language):
    printed = run_the_code(site("three_ways", tab="simulation", draws=100_000, tolerance=0.05), language, tmp_path)
    assert printed["kept"][0] == pytest.approx(200, abs=60)
    assert [*printed["kept_mean"], *printed["weighted_mean"]] == pytest.approx([97.746] * 2, abs=0.025)


def test_a_name_cannot_leave_its_comment(site):
    visit = site(name="x\nimport os")
    expect(visit.alert).to_contain_text("one line")
    assert "import os" not in "".join(visit.page.locator("pre").all_text_contents())
