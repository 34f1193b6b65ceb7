import gzip

import pytest

from normnorm.web.cli import main


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["export", *map(str, arguments)])
    assert stop.value.code == 1
    return capsys.readouterr().err


def test_the_first_page_is_under_450_kb_gzipped(tmp_path):
    main(["export", str(tmp_path)])
    files = [tmp_path / name for name in ("index.html", "normnorm.js", "normnorm.css")]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 450_000


def test_an_export_replaces_its_own_files_and_leaves_others(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    main(["export", str(tmp_path)])
    main(["export", str(tmp_path), "--link", "http://127.0.0.1/unknown_sd?n=7"])
    assert '"n=7"' in (tmp_path / "unknown_sd.html").read_text("utf-8")
    assert '"n=7"' not in (tmp_path / "index.html").read_text("utf-8")
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["index.html", "normnorm-export.json"])
@pytest.mark.parametrize("exported_before", [False, True])
def test_a_file_that_it_did_not_write_stops_the_export(tmp_path, capsys, name, exported_before):
    if exported_before:
        main(["export", str(tmp_path)])
    (tmp_path / name).write_text("mine")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert name in refusal(capsys, tmp_path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_folder_that_cannot_be_written_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert f"Cannot write the site to {tmp_path / 'file' / 'site'}" in refusal(capsys, tmp_path / "file" / "site")


def test_a_link_to_a_page_that_needs_python_opens_on_its_models_page(tmp_path, capsys):
    main(["export", str(tmp_path), "--link", "http://127.0.0.1/mcmc?n=7"])
    assert capsys.readouterr().out.endswith("unknown_sd.html\n")


def test_a_link_with_no_scenario_is_refused(tmp_path, capsys):
    assert "needs a link with a scenario" in refusal(capsys, tmp_path, "--link", "tomorrow")
