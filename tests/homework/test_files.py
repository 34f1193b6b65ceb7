"""Each file is read by a parser that is not ours, and each answer is worked from the problem's own words."""

import csv
import html
import io
import re
import zipfile
from itertools import combinations
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from moodle_xml_parser.parser import parse_bytes
from pyslet.qtiv1.xml import QTIDocument
from scipy import stats

from normnorm.build import bundle, links
from normnorm.examples import examples
from normnorm.homework.files import advice_on, from_link, link_keys
from normnorm.link_text import resolve

BODY_TEMPERATURE = "http://localhost:8501/?example=body_temp"
ODD_WORDS = {
    "story": '=1+1 <script>alert("x")</script> {1:NM:=3} {#2} [interval] ]]> R&D',
    "name": "@A/B <b>",
    "unit": "<i>}~#",
}
SIDES = ("prior", "data", "posterior")
KEYS = [*(f"{side}_{row}" for row in ("precision", "sd", "mean") for side in SIDES), "lower", "upper"]


def link(**values):
    return f"http://localhost:8501/what_if?{urlencode(values)}"


def givens(text):
    mu0, tau0, sigma, n, ybar = (
        float(re.search(rf"{symbol} = (-?[\d.]*\d(e[-+]\d+)?)", text)[1]) for symbol in ("μ₀", "τ₀", "σ", " n", "ȳ")
    )
    return mu0, tau0, sigma, n, ybar, float(re.search(r"central ([\d.]+)%", text)[1]) / 100


def solved(text):
    """By conditioning the joint Normal of the mean and ȳ, which is not how the product does it."""
    mu0, tau0, sigma, n, ybar, level = givens(text)
    prior, error = stats.norm(mu0, tau0), stats.norm(ybar, sigma / n**0.5)
    gain = tau0**2 / (tau0**2 + sigma**2 / n)
    posterior = stats.norm(mu0 + gain * (ybar - mu0), tau0 * (1 - gain) ** 0.5)
    means, variances = zip(*(side.stats() for side in (prior, error, posterior)), strict=True)
    values = [*(1 / v for v in variances), *(v**0.5 for v in variances), *means, *posterior.interval(level)]
    return dict(zip(KEYS, values, strict=True))


def meaning(text):
    """The right answer to the question of interpretation."""
    _, tau0, sigma, n, *_ = givens(text)
    answers = {
        "Which of these is in": "The population mean",
        "Which has more weight": "The data" if sigma / n**0.5 < tau0 else "The prior",
        "twice as far": "Just as wide",
        "interval for one new": "Wider",
    }
    (answer,) = [answer for words, answer in answers.items() if words in text]
    return answer


def shown(markup):
    return BeautifulSoup(markup, "html.parser").get_text(" ")


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def clozes(content):
    return parse_bytes(content)["cloze"]


def moodle_says(gap, answer):
    """The first alternative that matches, as Moodle marks."""
    for option in gap.options:
        value, _, tolerance = option.answer.partition(":")
        if value == "*" or abs(answer - float(value)) <= float(tolerance):
            return option


def quiz_in(content):
    package = zipfile.ZipFile(io.BytesIO(content))
    (resource,) = ElementTree.fromstring(package.read("imsmanifest.xml")).findall(".//{*}resource")
    assert resource.get("type") == "imsqti_xmlv1p2"
    return package.read(resource.find("{*}file").get("href"))


def canvas_items(content):
    """Each item's text, and for each menu {option: (whether it scores, its feedback)}."""
    for item in ElementTree.fromstring(quiz_in(content)).findall(".//{*}item"):
        feedback = {f.get("ident"): "".join(f.itertext()) for f in item.findall("{*}itemfeedback")}
        rules = {rule.findtext(".//{*}varequal"): rule for rule in item.findall(".//{*}respcondition")}

        def outcome(rule, feedback=feedback):
            if rule is None:
                return False, ""
            display = rule.find("{*}displayfeedback")
            return rule.find("{*}setvar") is not None, "" if display is None else feedback[display.get("linkrefid")]

        menus = {
            menu.get("ident").removeprefix("response_"): {
                "".join(label.itertext()): outcome(rules.get(label.get("ident")))
                for label in menu.findall(".//{*}response_label")
            }
            for menu in item.findall(".//{*}response_lid")
        }
        yield item.findtext("{*}presentation/{*}material/{*}mattext"), menus


@pytest.mark.parametrize(
    "address",
    [
        *(link(example=key) for key, example in examples("known").items() if example.values),
        link(mu0=-3.25e-6, tau0=1e-7, sigma=2e-6, n=40, ybar=-3e-6, level=0.8),
        link(mu0=2.5e9, tau0=3e6, sigma=1e8, n=10**9, ybar=2.5e9, level=0.999),
    ],
)
def test_the_key_for_paper_agrees_with_scipy(address):
    table = rows(from_link(address, 12, "csv"))
    assert [row["version"] for row in table] == [str(k) for k in range(1, 13)]
    for row in table:
        assert {key: float(row[key]) for key in KEYS} == pytest.approx(solved(row["problem"]), rel=1e-9, abs=0)
        assert row["answer"][4:] == meaning(f"{row['problem']} {row['question']}")
        assert row["answer"] in row["question"]


def test_a_thousand_versions_all_differ_and_a_seed_repeats_them():
    table = rows(from_link(BODY_TEMPERATURE, 1000, "csv"))
    assert len({givens(row["problem"]) for row in table}) == 1000
    assert all(97.5 < float(row["ybar"]) < 97.9 and row["mu0"] == "98.6" for row in table)
    same, other = (rows(from_link(link(seed=seed), 5, "csv")) for seed in (1, 2))
    assert same == table[:5] != other


def test_an_examples_name_is_not_given_to_other_numbers():
    heights = {"mu0": 170, "tau0": 10, "sigma": 7, "n": 12, "ybar": 176.3}
    unnamed, named, near = (
        rows(from_link(link(**values), 1, "csv"))[0]["problem"]
        for values in (heights, heights | {"name": "Height", "unit": "cm"}, {"ybar": 98})
    )
    assert not re.search("Body|°F", unnamed)
    assert re.search("Height.*170 cm", named)
    assert re.search("Body temperature.*98.6 °F", near)


@pytest.mark.parametrize("example", ["own", "data"])
def test_your_own_numbers_have_only_the_name_and_unit_in_their_link(example):
    own = {"example": example, "mu0": 98, "tau0": 1}
    bare, named = (rows(from_link(link(**own, **more), 1, "csv"))[0] for more in ({}, {"name": "Pulse"}))
    assert bare["problem"].startswith("Version 1. The prior for")
    assert named["problem"].startswith("Version 1. Pulse. The prior for")
    assert "°F" not in bare["problem"] + named["problem"] + named["solution"]


@pytest.mark.parametrize("numbers", [(88, 5, 15, 6, 91), (5, 3, 6, 5, 4), (12, 0.4, 1.6, 16, 2)])
def test_the_sample_mean_stays_about_as_far_from_the_prior_mean(numbers):
    base = dict(zip(("mu0", "tau0", "sigma", "n", "ybar"), numbers, strict=True))
    wanted = abs(base["ybar"] - base["mu0"])
    for row in rows(from_link(link(**base), 200, "csv")):
        mu0, _, sigma, n, ybar, _ = givens(row["problem"])
        error = sigma / n**0.5
        assert 0 < ybar < 100
        assert max(0.75 * error, 0.73 * wanted) <= abs(ybar - mu0) <= max(1.01 * error, 1.27 * wanted)


def test_homework_resolves_a_link_as_what_if_does():
    controls, keys = bundle.source().panel("what_if").result().panel["controls"], link_keys()
    every_key = {"mu0": "", "tau0": "2", "n": "1e 3", "level": "90%", "name": "A", "story": "B", "tau0_rests": "true"}
    for query in [{}, every_key, *({"example": example} for example in examples("known"))]:
        assert resolve(keys, query).items() <= links.state(controls, query).items()


def test_a_story_quotes_each_versions_own_numbers():
    story = "Of {{n}} adults: {{ ybar }}, {{sigma}}, {{tau0}}, {{mu0}}, {{credibility}}."
    for row in rows(from_link(link(story=story), 5, "csv")):
        assert "Of {n} adults: {ybar}, {sigma}, {tau0}, 98.6, 98%.".format(**row) in row["problem"]
    assert advice_on(link(story=story)) == ""


@pytest.mark.parametrize(
    ("values", "typed"),
    [
        ({"story": "Is it 98.6? Of 208 adults, the mean was 97.7."}, "208, 97.7"),
        ({"story": "98,6 or 97,7, with n=1,208 and CO2."}, "97,7, 1,208"),
        ({"story": "198.6, 98.65"}, "198.6, 98.65"),
        ({"story": "We asked 100.", "mu0": 100, "n": 100}, "100"),
    ],
)
def test_a_number_typed_into_a_story_is_pointed_out(values, typed):
    assert f"will say {typed} in every problem" in advice_on(link(**values))


def test_each_set_has_its_own_category_in_the_bank_that_imports_it():
    def category(**values):
        return ElementTree.fromstring(from_link(link(**values), 2, "moodle")).findtext(".//category/text")

    assert category() == category()
    assert len({category(), category(seed=2), category(n=20), category(story="Again.")}) == 4
    assert re.fullmatch(r"Homework \w{6}: a//b \]\]> c", category(name="a/b ]]> c"))
    assert len(category(name="a" * 600)) <= 255


def test_moodle_gets_all_text_as_cdata():
    content = from_link(link(**ODD_WORDS), 2, "moodle").decode()
    assert set(re.findall(r"<text>(.*?)</text>", re.sub(r"<!\[CDATA\[.*?\]\]>", "", content))) == {""}


def test_the_positions_of_a_friends_answers_in_canvas_are_of_no_use():
    positions = [
        [[scores for scores, _ in menu.values()].index(True) for menu in menus.values()]
        for _, menus in canvas_items(from_link(BODY_TEMPERATURE, 30, "canvas"))
    ]
    copied = [sum(a == b for a, b in zip(*pair, strict=True)) for pair in combinations(positions, 2)]
    assert sum(copied) / len(copied) < 3  # Of 11. Guessing scores about 2.3.


def test_a_course_pages_link_gives_the_numbers_in_its_frame():
    framed = "http://localhost/course?" + urlencode({"n": 3, "normnorm.1": "what_if?example=stubborn"})
    (row,) = rows(from_link(framed, 1, "csv"))
    assert re.search("Bag weight.*500 g", row["problem"])


def test_moodle_marks_rounded_answers_right_and_hints_at_slips():
    questions = clozes(from_link(BODY_TEMPERATURE, 25, "moodle"))
    assert len({question.name for question in questions}) == 25
    for question in questions:
        text = shown(question.text_pre_parse)
        right, places = solved(text), int(re.search(r"(\d) decimal place", text)[1])
        *numbers, choice = question.gaps
        gaps = dict(zip(KEYS, numbers, strict=True))
        for key, gap in gaps.items():
            is_size = key.endswith(("precision", "sd"))
            in_feedback, exact = (float(option.answer.split(":")[0]) for option in gap.options if option.score)
            assert exact == pytest.approx(right[key], rel=1e-9)
            assert in_feedback == float(f"{right[key]:.3g}" if is_size else f"{right[key]:.{places}f}")
            assert moodle_says(gap, float(f"{right[key]:.3g}") if is_size else round(right[key], places)).score == 100
            assert (
                moodle_says(gap, right[key] + (0.02 * right[key] if is_size else 0.1 * right["posterior_sd"])).score
                == 0
            )
        mu0, _, sigma, _, ybar, _ = givens(text)
        assert "that is σ, for one observation" in moodle_says(gaps["data_sd"], sigma).feedback
        assert "the midpoint" in moodle_says(gaps["posterior_mean"], (mu0 + ybar) / 2).feedback
        assert (
            "z is for 95%"
            in moodle_says(gaps["upper"], right["posterior_mean"] + 1.96 * right["posterior_sd"]).feedback
        )
        assert [option.answer for option in choice.options if option.score] == [meaning(text)]


def test_canvas_has_one_right_option_in_each_menu_and_hints_at_slips():
    items = list(canvas_items(from_link(BODY_TEMPERATURE, 25, "canvas")))
    assert len(items) == 25
    for markup, menus in items:
        text = shown(markup)
        right, places = solved(text), int(re.search(r"(\d) decimal place", text)[1])
        assert re.findall(r"\[(\w+)\]", text) == list(menus) == [*KEYS[:9], "interval", "meaning"]
        chosen = {key: [option for option, (scores, _) in menu.items() if scores] for key, menu in menus.items()}
        assert all(len(menu) >= 3 for menu in menus.values())
        assert chosen.pop("meaning") == [meaning(text)]
        assert chosen.pop("interval") == [f"{right['lower']:.{places}f} to {right['upper']:.{places}f}"]
        for key, (option,) in chosen.items():
            close = {"abs": 0.51 * 10**-places} if key.endswith("mean") else {"rel": 0.0051}
            assert float(option) == pytest.approx(right[key], **close)
        assert "σ, for one observation" in menus["data_sd"][f"{givens(text)[2]:#.3g}"][1]


@pytest.mark.filterwarnings("ignore:pyslet:DeprecationWarning")
def test_an_independent_qti_parser_finds_one_version_drawn_from_all():
    document = QTIDocument()
    document.read(src=quiz_in(from_link(link(**ODD_WORDS), 2, "canvas")))
    ((group,),) = [section.SectionItemMixin for section in document.root.Assessment.SectionMixin]
    items = group.SectionItemMixin
    assert [item.title for item in items] == ["@A/B <b>, version 1", "@A/B <b>, version 2"]
    for item in items:
        (processing,) = item.ResProcessing
        points = [float(v.get_value()) for rule in processing.ConditionMixin for v in rule.SetVar]
        assert (len(points), sum(points)) == (11, pytest.approx(100, abs=0.1))
    assert b"<selection_number>1</selection_number>" in quiz_in(from_link(BODY_TEMPERATURE, 2, "canvas"))


def test_text_stays_text():
    address = link(**ODD_WORDS)
    content = from_link(address, 1, "moodle")
    (question,) = clozes(content)
    assert [gap.sub_type for gap in question.gaps if gap.sub_type != "UNKNOWN"] == [*["NUMERICAL"] * 11, "MCVS"]
    ((markup, menus),) = canvas_items(from_link(address, 1, "canvas"))
    assert re.findall(r"\[(\w+)\]", html.unescape(markup)) == list(menus)
    moodle = "".join(text.text for text in ElementTree.fromstring(content).findall(".//*[@format='html']/text"))
    for body in (moodle, markup):
        assert not BeautifulSoup(body, "html.parser").find(["script", "b", "i"])
        assert all(words in shown(body).replace("\u2060", "") for words in ODD_WORDS.values())
    (row,) = rows(from_link(address, 1, "csv"))
    assert ODD_WORDS["story"] in row["problem"]
    assert not any(cell.startswith(("=", "@", "+", "-")) for cell in row.values())


@pytest.mark.parametrize(
    ("address", "versions", "format", "cause"),
    [
        (link(n=-5), 3, "csv", "n must be a whole number"),
        (link(tau0="abc"), 3, "csv", "tau0 must be a positive number.*'abc'"),
        (link(example="nope"), 3, "csv", "example must be one of"),
        (link(story="a\0b"), 3, "moodle", "story must be plain text"),
        (link(story="a" * 601), 3, "moodle", "at most 600"),
        (link(story="Of {{size}} people"), 3, "csv", "can quote only these: {{n}}"),
        (link(ybar=1e20), 3, "csv", "too small, compared with μ₀ or ȳ"),
        (link(unset=1), 3, "csv", "no prior yet"),
        (link(example="own", n=12, ybar=170, sigma=7), 3, "csv", "no prior yet: it does not set mu0 or tau0"),
        (link(example="data", mu0=170), 3, "csv", "no prior SD yet"),
        (link(example="own", mu0=170, tau0=10, mu0_rests=1), 3, "csv", "no prior mean yet"),
        (link(tau0=""), 3, "csv", "no prior SD yet"),
        (link(batches="4\t14"), 3, "csv", "Join the batches into one sample”, and copy the link again"),
        (link(mu0=1e20), 3, "csv", "too small, compared with μ₀"),
        (link(level=0.01), 3, "csv", "only 0 versions"),
        ("http://localhost:8501/unknown_sd?n=5", 3, "csv", "known SD"),
        ("homework.xml", 3, "csv", "not a link"),
        (BODY_TEMPERATURE, 1001, "csv", "versions must be a whole number from 1 to 1,000"),
        (BODY_TEMPERATURE, 3, "pdf", "format must be one of"),
    ],
)
def test_a_refusal_names_its_cause(address, versions, format, cause):
    with pytest.raises(ValueError, match=cause):
        from_link(address, versions, format)
