import os
import subprocess
import sys

import nbformat
import pytest

import normnorm as nn
from normnorm.build.document import is_ours
from tests.support.servers import ROOT

PRIOR = nn.Normal(-1 / 3, 2.5e20)
KNOWN, SAMPLE = nn.KnownSD(PRIOR, sigma=1e-7), nn.Sample(n=12, mean=0.1 + 0.2)
SPREAD = nn.Sample(n=7, mean=1234.567, sd=2 / 3)
SCALES = [
    nn.Uniform(0.5, 9),
    nn.HalfNormal(2),
    nn.PositiveNormal(3, 1),
    nn.Exponential(4),
    nn.HalfCauchy(5),
    nn.InverseGammaVariance(2, 3),
]
GROUPS = [28.0, -1e-5], [15.0, 1 / 3]


@pytest.mark.parametrize(
    ("model", "data"),
    [
        (KNOWN, (SAMPLE,)),
        (nn.KnownSD(nn.StudentT(2.5, -1 / 3, 1e-7), 2), (SAMPLE,)),
        (nn.KnownSD(nn.Discrete([1e21, -1 / 3, 2], [0, 1 / 7, 3]), 2), (SAMPLE,)),
        (nn.KnownSD(nn.Flat(), 2), (SAMPLE,)),
        *((nn.UnknownSD(PRIOR, scale), (SPREAD,)) for scale in SCALES),
        (nn.UnknownSD(nn.Flat(), nn.Jeffreys()), (SPREAD,)),
        (nn.UnknownSD(nn.Flat(), SCALES[4]), (SPREAD,)),
        (nn.UnknownSD(PRIOR, nn.Jeffreys()), (SPREAD,)),
        (nn.TwoGroups(PRIOR, SCALES[1], shared_sd=False), (SPREAD, nn.Sample(n=3, mean=2, sd=1))),
        (nn.ManyGroups(PRIOR, SCALES[0]), GROUPS),
        (nn.ManyGroups(PRIOR, 0), GROUPS),
    ],
)
def test_a_figure_and_its_link_give_back_exactly_what_made_them(model, data):
    made = model.figure(*data)
    for figure in made, nn.figure(made.link):
        assert figure.model == model
        assert figure.sample == (data[0] if len(data) == 1 else data)
        assert repr(figure.posterior) == repr(model.posterior(*data))


def test_a_link_takes_what_it_leaves_out_from_its_example():
    assert nn.figure("https://example.org/stats/priors.html?n=20").posterior.mean == pytest.approx(98.021, abs=5e-4)
    assert nn.figure("/?n=20", n=208).posterior.precision == pytest.approx(219.111, abs=5e-4)
    assert nn.figure("/many_groups?example=schools").sample[0] == [28, 8, -3, 7, -1, 1, 18, 12]


def test_batches_can_be_given_as_rows_of_numbers():
    model, latest = nn.KnownSD(nn.Normal(10, 2), sigma=3), nn.Sample(n=4, mean=10)
    assert model.figure(latest, batches=[(4, 14)]).sample == nn.Sample(n=8, mean=12)
    for batches, cause in ((4, 14), r"each \(size, mean\)"), ([(4, None)], "mean in batches must be a number"):
        with pytest.raises(ValueError, match=cause):
            model.figure(latest, batches=batches)


def test_groups_that_are_switched_out_are_not_in_the_sample():
    assert nn.figure("/many_groups?example=schools&left_out=0_2_7").sample == ([8, 7, -1, 1, 18], [10, 11, 9, 11, 10])


def test_a_figure_is_saved_as_one_file_and_overwrites_no_other(tmp_path):
    KNOWN.figure(SAMPLE).save(tmp_path / "figure.html")
    assert is_ours((tmp_path / "figure.html").read_bytes())
    (tmp_path / "notes.html").write_text("Mine")
    with pytest.raises(ValueError, match="not one that normnorm wrote"):
        KNOWN.figure(SAMPLE).save(tmp_path / "notes.html")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: KNOWN.figure(SAMPLE, show="chart,size"), "show must be.*got 'size'"),
        (lambda: KNOWN.figure(SAMPLE, colour="red"), "colour is not an option"),
        (lambda: KNOWN.figure(SAMPLE, n=3), "n is already given"),
        (lambda: KNOWN.figure(SAMPLE, level=95), "level must be"),
        (lambda: KNOWN.figure(SAMPLE, name="a\nb"), "name must be one line"),
        (lambda: KNOWN.figure(SAMPLE, unit=["cm"]), "unit must be"),
        (lambda: KNOWN.figure(SAMPLE).save("figure.png"), "path must be"),
        (lambda: nn.UnknownSD(PRIOR, SCALES[1]).figure([3, 3]), "no posterior"),
        (lambda: nn.ManyGroups(PRIOR, 1).figure([1] * 101, [1] * 101), "up to 100 estimates"),
        (lambda: nn.ManyGroups(PRIOR, 1).figure([1], [1], names=["a\tb"]), "names must"),
        (lambda: nn.figure(None), "link must be"),
        (lambda: nn.figure("/nowhere?n=3"), "^link is to a page 'nowhere'"),
        (lambda: nn.figure("/?n=0"), "n must be"),
        (lambda: nn.figure("/lessons?lesson=start"), "link is to a lesson"),
        (lambda: nn.figure("/?drawn_from=98_1").posterior, "Stop measuring"),
        (lambda: nn.figure("/two_groups?example=own").model, "leaves mu0 and tau0"),
        (lambda: nn.st_figure(KNOWN), "figure must be"),
    ],
)
def test_a_bad_argument_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_the_lab_runs_and_its_export_needs_no_widget_library(tmp_path):
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=notebook", "--stdout", ROOT / "docs" / "lab.ipynb"]
    settings = {"PYTHONPATH": str(ROOT), "IPYTHONDIR": str(tmp_path), "JUPYTER_RUNTIME_DIR": str(tmp_path)}
    lab = nbformat.reads(subprocess.check_output(command, env=os.environ | settings).decode(), 4)
    shown = [output["data"] for cell in lab.cells for output in cell.get("outputs", [])]
    assert any("219.111" in data["text/plain"] for data in shown)
    (figure,) = [data for data in shown if "<iframe" in data.get("text/html", "")]
    assert set(figure) == {"text/html", "text/plain"}
