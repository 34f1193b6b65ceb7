import subprocess

from normnorm.build import libraries
from tests.support.formulas import NODE


def test_a_version_of_vega_whose_packages_we_do_not_know_is_bundled_whole(monkeypatch):
    monkeypatch.setattr(libraries, "VEGA_VERSION", "another")
    script = f"{libraries.script()} console.log(typeof normnormLibraries.vega.transforms.wordcloud)"
    assert subprocess.run([NODE], input=script, capture_output=True, encoding="utf-8").stdout == "function\n"
