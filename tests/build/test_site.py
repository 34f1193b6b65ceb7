import errno
import gzip
import json
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from normnorm.build import bundle, links
from normnorm.build.modules import Modules
from normnorm.build.writing import replace_site
from normnorm.cli import main
from normnorm.link_text import read_query
from tests.support.formulas import run_host

LESSON = "normnorm lesson 1\n\n## </script> Chains\n\nPicture: mcmc?n=7&chains=2&draws=200\n"


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    assert stop.value.code == 1
    return capsys.readouterr().err


def config_of(file):
    return json.loads(re.search(r"<script>normnorm\.start\((.*)\)</script>", file.read_text("utf-8"))[1])


def contents(folder):
    return {file.relative_to(folder): file.is_file() and file.read_bytes() for file in folder.rglob("*")}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    (folder / "week 3.md").write_text(LESSON)
    link = "http://127.0.0.1/stats/priors?n=20&tab=compare&name=%3C/script%3E"
    main(["export", str(folder / "site"), "--link", link, "--lesson", str(folder / "week 3.md")])
    return folder / "site"


def test_the_first_chart_waits_for_280_kb_at_most_on_explore_and_300_on_other_pages(site):
    def size(file):
        return len(gzip.compress(file.read_bytes()))

    def with_scripts(page):
        scripts = re.findall(r'<script src="([^"?]+)', page.read_text("utf-8"))
        return size(page) + sum(size(site / script) for script in scripts)

    sizes = {page.stem: with_scripts(page) for page in site.glob("*.html")}
    assert 200_000 < sizes["index"] <= 280_000
    del sizes["mcmc"]  # In a static site, it also holds the chains that a server would run.
    assert {page: size for page, size in sizes.items() if size > 300_000} == {}


def test_every_module_of_the_host_is_shipped_and_explore_has_none_for_lessons_classes_or_files(site):
    def modules_in(*files):
        return {name for file in files for name in re.findall(r'modules\["(.+?)"\] \?\?=', file.read_text("utf-8"))}

    assert modules_in(*site.rglob("*.js")) == set(Modules().sources)
    on_explore = modules_in(site / "index.html", site / "nn" / "runtime.js")
    assert [name for name in on_explore if re.search("^lesson/|^class/|uploads|table-editor|qr", name)] == []


def test_a_links_own_keys_go_to_its_page_and_only_its_scenario_to_that_models_others(site):
    opening = {page: dict(parse_qsl(query)) for page, query in config_of(site / "index.html")["opening"].items()}
    scenario = {"n": "20", "name": "</script>"}
    assert opening["priors"] == scenario | {"tab": "compare"}
    assert opening["explore"] == opening["what_if"] == scenario
    assert "unknown_sd" not in opening


def test_a_lesson_passes_through_and_its_chains_are_prepared(site):
    assert config_of(site / "coverage.html")["lessons"] == {"week 3": LESSON}
    asked = [run["values"] for run in config_of(site / "mcmc.html")["panels"]["mcmc"]["prepared"]]
    assert (7, 2, 200) in [(values["n"], values["chains"], values["draws"]) for values in asked]


def test_the_site_carries_the_licences_of_what_it_ships(site):
    notices = (site / "nn" / "LICENSES.txt").read_text("utf-8")
    for holder in "University of Washington", "Mike Bostock", "SIL OPEN FONT LICENSE", "Kazuhiko Arase":
        assert holder in notices
    assert Path(__file__).parents[2].joinpath("LICENSE").read_text("utf-8") in notices


@pytest.mark.parametrize(
    ("link", "told"),
    [
        ("tomorrow", "needs a link with a scenario"),
        ("http://127.0.0.1/?n=-5", "n must be a whole number"),
        ("http://127.0.0.1/course?week=3&normnorm.1=priors%3Fn%3D0", "n must be a whole number"),
        ("http://127.0.0.1/?tau0=abc", "tau0 must be a positive number"),
        ("http://127.0.0.1/?mu0=nan", "mu0 must be a finite number"),
        ("http://127.0.0.1/?hide=maybe", "hide must be 1 or 0"),
        ("http://127.0.0.1/priors.html?tab=predict", "tab must be one of"),
        ("http://127.0.0.1/prior?n=5", "a page 'prior', and there is none"),
        ("http://127.0.0.1/?size=5", "nothing that the page explore knows"),
        ("http://127.0.0.1/?show=n,chrat", "parts, which are chart, table, words, formulas, "),
        ("http://127.0.0.1/streamlit?n=5", "a Streamlit page, which needs a server"),
    ],
)
def test_a_bad_link_is_refused_and_nothing_is_written(tmp_path, capsys, link, told):
    assert told in refusal(capsys, "export", tmp_path / "site", "--link", link)
    assert not contents(tmp_path)


def test_the_site_leaves_streamlit_pages_out_and_says_so(tmp_path, capsys):
    main(["export", str(tmp_path)])
    assert "Left out pages/1_streamlit.py: it is a Streamlit page" in capsys.readouterr().out
    assert not list(tmp_path.rglob("*streamlit*"))
    assert "scripts" not in config_of(tmp_path / "index.html")


def test_an_export_reads_a_link_as_its_page_does():
    panel = bundle.source().panel("explore").result().panel
    good = ["example=stubborn&n=1e+3", "mu0=-.5&t=&hide=TRUE&ghost=97.7_0.07", "name=Height&unit=&theme=dark"]
    bad = ["n=2.5", "tau0=0", "level=98", "ybar=", "hide=2", "ghost=1", "ghost=1_-1", "theme=red", f"unit={'x' * 41}"]
    read = f'(query) => modules["reading/values.js"].readQuery({json.dumps(panel)}, query)'
    on_page = dict(zip(good + bad, run_host(f"{json.dumps(good + bad)}.map({read})", "reading/values.js"), strict=True))
    for query in good:
        assert not on_page[query]["messages"]
        assert on_page[query]["values"].items() <= links.state(panel["controls"], read_query(query)).items()
    for query in bad:
        assert on_page[query]["messages"]
        with pytest.raises(ValueError, match=f"{query.partition('=')[0]} must be"):
            links.state(panel["controls"], read_query(query))


def test_one_picture_replaces_only_a_file_of_its_own(tmp_path, capsys):
    file = tmp_path / "figure.html"
    for n in 5, 6:
        main(["export", str(file), "--link", f"http://127.0.0.1/?n={n}"])
    assert list(tmp_path.iterdir()) == [file]
    file.write_text("<p>My notes")
    assert "not one that normnorm wrote" in refusal(capsys, "export", file)
    assert file.read_text() == "<p>My notes"


def test_homework_takes_its_format_from_the_files_ending(tmp_path, capsys):
    main(["homework", str(tmp_path / "set.xml"), "--link", "http://127.0.0.1/?n=20", "--versions", "2"])
    assert "<quiz>" in (tmp_path / "set.xml").read_text("utf-8")
    assert "--format must be one of" in refusal(capsys, "homework", tmp_path / "set.txt")


OLD = {"index.html": b"old", "normnorm.js": b"gone"}
NEW = {"index.html": b"new", "nn/pages/a.js": b"a", "nn/b.js": b"b"}


def test_an_export_replaces_and_clears_its_own_files_and_leaves_others(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    replace_site(tmp_path, OLD)
    replace_site(tmp_path, NEW)
    files = {name.as_posix(): content for name, content in contents(tmp_path).items() if content}
    assert files.pop("normnorm-export.json")
    assert files == NEW | {"notes.txt": b"mine"}


@pytest.mark.parametrize("name", ["index.html", "normnorm-export.json"])
@pytest.mark.parametrize("exported_before", [False, True])
def test_a_file_that_it_did_not_write_stops_the_export(tmp_path, name, exported_before):
    if exported_before:
        replace_site(tmp_path, OLD)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=name):
        replace_site(tmp_path, NEW)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("step", "count"), [("write_bytes", 4), ("rename", 7)])
def test_a_disk_that_fills_at_any_moment_leaves_the_old_site_and_allows_a_retry(tmp_path, monkeypatch, step, count):
    real = getattr(Path, step)
    replace_site(tmp_path, OLD)
    before = contents(tmp_path)
    for lucky in range(count):
        outcomes = iter([True] * lucky)

        def until_full(*arguments, outcomes=outcomes):
            if not next(outcomes, False):
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(Path, step, until_full)
            with pytest.raises(ValueError, match="No space left"):
                replace_site(tmp_path, NEW)
        assert contents(tmp_path) == before
    replace_site(tmp_path, NEW)
    assert (tmp_path / "index.html").read_bytes() == b"new"


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ValueError, match=re.escape(f"Cannot write the site to {tmp_path / 'file' / 'site'}")):
        replace_site(tmp_path / "file" / "site", NEW)
