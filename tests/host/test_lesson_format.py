"""The lesson's text file, its link and its words, with no browser."""

import base64
import json
import random
import re
import zlib
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from normnorm import lessons
from normnorm.build import runtime
from tests.support.formulas import run_host

SAVED = Path(__file__).parent / "saved_lessons"
SAMPLE = (SAVED / "format_1.md").read_text("utf-8")
MODULES = ("lesson/format.js", "lesson/link.js", "lesson/markdown.js", "lesson/tex.js", "lesson/check.js")
PAGES = 'new Map([["explore", {names: ["tau0", "posterior_mean"], faultIn: () => ""}], ["unknown_sd", null]])'
FLOUR = "example=own&name=Bag+weight&unit=g&mu0=500&tau0=2&sigma=6&n=9&ybar=496&level=0.95&hide=1&show=chart,n"
SAMPLE_AS_READ = {
    "title": "Bags of flour",
    "about": "A saved sample. Every later release must open it, and its link, as they open today.",
    "steps": [
        {
            "title": "The claim",
            "page": "explore",
            "query": FLOUR,
            "words": "The **prior** has $\\tau_0 = {{tau0}}$ g.\n\nQuestion: is this line only words?",
            "question": {
                "text": "Where is the posterior's mean?",
                "options": ["At 500", "Midway"],
                "right": 1,
                "answer": "",
                "why": "It is {{posterior_mean}}.\n\nBoth precisions are a quarter.",
                "after": "hide=0",
            },
        },
        {
            "title": "Its SD",
            "page": "",
            "query": "",
            "words": "",
            "question": {
                "text": "What is $\\sqrt{2}$?",
                "options": [],
                "right": -1,
                "answer": "1.414 ± 0.01",
                "why": "",
                "after": "",
            },
        },
        {
            "title": "With σ unknown",
            "page": "unknown_sd",
            "query": "example=sleep&step=5&show=chart",
            "words": "- Mean: {{m_mean}}\n- Spread: {{s_mean}}",
            "question": None,
        },
    ],
}


def each(code, cases):
    """What the code gives for each case, `x`, or the message of a LessonError. `m` holds the modules' exports."""
    attempt = f"try {{ return await {code} }} catch (e) {{ if (e instanceof m.LessonError) return e.message; throw e }}"
    calls = f"Promise.all({json.dumps(list(cases))}.map(async (x) => {{ {attempt} }}))"
    body = f"{''.join(runtime.lesson_libraries().values())} return {calls}"
    return run_host(f"((m) => {{ {body} }})(Object.assign({{}}, ...Object.values(modules)))", *MODULES)


def packed(text):
    return f"1.{base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip('=')}.z"


def test_the_saved_file_and_link_open_and_are_written_back_unchanged():
    link = (SAVED / "format_1.link").read_text().strip().partition("=")[2]
    code = f"m.unpackLesson(x).then((text) => [text, m.readFinishedLesson(text, {PAGES})])"
    assert each(code, [link]) == [[SAMPLE, SAMPLE_AS_READ]]
    assert each("m.writeLesson(x)", [SAMPLE_AS_READ]) == [SAMPLE]


def test_a_file_as_people_type_and_save_it_reads_as_a_clean_one():
    untidy = [
        "\ufeff\n" + SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", " \t\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("Picture:", "  picture :\u00a0")
        .replace("Answer:", "ANSWER:")
        .replace("normnorm l", "Normnorm L"),
        SAMPLE.replace("- [ ]", "*[]").replace("- [x]", "  – [X]").replace("chart, n", "chart n"),
        SAMPLE.replace("explore?", "https://example.org/stats/?theme=dark&present=1&"),
        SAMPLE.replace("explore?", "file:///C:/site/index.html?").replace("unknown_sd?", "/unknown_sd.html?embed=1&"),
        SAMPLE.replace("step=5\nShow: chart", "show=chart&step=5").replace("after: ", "after: explore?"),
    ]
    assert each("m.parseLesson(x)", untidy) == [SAMPLE_AS_READ] * len(untidy)


def test_whatever_a_teacher_types_survives_the_file_and_the_link():
    pieces = [
        "## x",
        "# x",
        "##",
        "Question: a",
        "\\Answer: 1",
        "\\\\Show:",
        " - [x] b",
        "picture after:",
        "",
        "é😀",
        "\\",
    ]
    chance = random.Random(1)

    def prose():
        return "\n".join(chance.choices(pieces, k=chance.randint(0, 4))).strip()

    def line():
        return chance.choice(pieces).strip()

    def step():
        options = [line() for _ in range(chance.choice([0, 1, 2, 6]))]
        question = {"text": prose(), "options": options, "right": chance.randrange(-1, len(options)), "why": prose()}
        question |= {"answer": "" if options else line(), "after": chance.choice(["", "name=a?b&show=table"])}
        picture = {"page": "mcmc", "query": "name=50%25+%26+%23%2B%3D?/°&unit=&show=chart,n"}
        return {"title": line(), "words": prose(), "question": chance.choice([None, question])} | chance.choice(
            [picture, {"page": "", "query": ""}]
        )

    drafts = [{"title": line(), "about": prose(), "steps": [step() for _ in range(3)]} for _ in range(150)]
    assert each("m.packLesson(m.writeLesson(x)).then(m.unpackLesson).then(m.parseLesson)", drafts) == drafts


def test_a_broken_file_gets_a_message_that_names_the_step_or_the_cause():
    faults = {
        "its first line must be “normnorm lesson 1”": "name,score\nAda,3",
        "is in format 2": SAMPLE.replace("lesson 1", "lesson 2"),
        "has no steps": "normnorm lesson 1\n# Empty",
        "comes before any step": SAMPLE.replace("## The claim", "The claim"),
        "Step 1 (“The claim”) has “Question:” twice": SAMPLE.replace("## Its SD", "Its SD"),
        "Step 1 (“The claim”): no choice is marked": SAMPLE.replace("[x]", "[ ]"),
        "Step 1 (“The claim”) has more than one choice marked": SAMPLE.replace("[ ]", "[x]"),
        "Step 1 (“The claim”) has more than 6 choices": SAMPLE.replace("- [ ] At 500\n", "- [ ] a\n" * 6),
        "Step 1 (“The claim”): its picture is from “explor”": SAMPLE.replace("explore?", "explor?"),
        "Step 1 (“The claim”): its picture has no value {{tau}}": SAMPLE.replace("{{tau0}}", "{{tau}}"),
        "Step 2 (“Its SD”): “about one” is not a number": SAMPLE.replace("1.414", "about one"),
        "Step 2 (“Its SD”): “1,414” could be 1414 or 1.414": SAMPLE.replace("1.414", "1,414"),
        "Step 2 (“Its SD”): its question has no answer": SAMPLE.replace("Answer: 1.414 ± 0.01", ""),
        "Step 2 (“Its SD”) has an answer or an explanation, but no": SAMPLE.replace("Question: What", "What"),
        "Step 2 (“Its SD”): the formula “\\sqr{2}” cannot be read: Unsupported function name: \\sqr.": SAMPLE.replace(
            "sqrt", "sqr"
        ),
        "function name: \\href": SAMPLE.replace("sqrt", "href{https://example.org}"),
        '"\\includegraphics" is not trusted': SAMPLE.replace("sqrt", "includegraphics"),
        "uses \\ref, which lessons do not allow": SAMPLE.replace("sqrt", "ref"),
        "uses \\def, which lessons do not allow": SAMPLE.replace("sqrt", r"def\a#1{\a{#1#1}}\a"),
        "uses \\begin{alignedat}, which": SAMPLE.replace("sqrt", "begin{alignedat}"),
        "Step 2 (“Its SD”): the formula “\\sqrt{2” cannot be read": SAMPLE.replace("{2}", "{2"),
        "nested more than 20 deep": SAMPLE.replace("What is", "*a " * 30 + "b* " * 30),
        "is over 1000 characters long": SAMPLE.replace("{2}", "x" * 190_000),
        "has 101 steps, but the limit is 100": SAMPLE + "## More\n" * 98,
        "the limit is 200,000 characters": SAMPLE + "x" * 200_000,
    }
    for expected, message in zip(faults, each(f"m.readFinishedLesson(x, {PAGES})", faults.values()), strict=True):
        assert expected in message


def test_a_link_that_is_cut_off_altered_or_swollen_is_refused():
    link = packed(SAMPLE)
    damaged = [link[:cut] for cut in range(0, len(link) - 2, 7)] + [link[:-3], link[:99] + link[103:], "1.%%%.z"]
    assert all("cut off or damaged" in message for message in each("m.unpackLesson(x)", damaged))
    swollen, newer, wrapped = each(
        "m.unpackLesson(x)", [packed("x" * 50_000_000), f"2{link[1:]}", f"{link[:70]}\n{link[70:]}"]
    )
    assert "the limit is 200,000 characters" in swollen
    assert "is in format 2" in newer
    assert wrapped == SAMPLE


def test_an_answer_has_its_tolerance_or_half_of_its_last_digit():
    answers = {
        "97.746 ± 0.01": (97.746, 0.01),
        "−3,5 +/- 0,25": (-3.5, 0.25),
        "12 +- 0": (12, 0),
        "97.75": (97.75, 0.005),
        "40": (40, 0.5),
        "1.5e3": (1500, 50),
    }
    read = each("m.readAnswer(x)", answers)
    assert [(x["answer"], x["tolerance"]) for x in read] == [pytest.approx(pair) for pair in answers.values()]


def test_a_bundled_question_accepts_the_answer_that_it_asks_for_and_not_its_neighbours():
    precision = 1 / 0.3**2 + 208
    exact = {"Add the precisions": precision, "Calculate the mean": (98.6 / 0.3**2 + 208 * 97.7) / precision}
    steps = [step for lesson in each("m.parseLesson(x)", lessons.bundled().values()) for step in lesson["steps"]]
    asked = {step["title"]: step["question"] for step in steps if step["question"] and step["question"]["answer"]}
    assert asked.keys() == exact.keys()
    for title, read in zip(asked, each("m.readAnswer(x.answer)", asked.values()), strict=True):
        places = 1 if "one decimal" in asked[title]["text"] else 2
        rounded = round(exact[title], places)
        tries = [exact[title], rounded, rounded - 10**-places, rounded + 10**-places]
        assert [abs(x - read["answer"]) <= read["tolerance"] for x in tries] == [True, True, False, False]


def test_words_are_light_markdown_and_all_else_stays_text():
    plain = [
        "<img src=x onerror=alert(1)>",
        "![a](https://example.org/a.png) [b](javascript:c)",
        "$5 and $10",
        "2*3*4 * 5",
    ]
    assert each("m.parseWords(x)", plain) == [[["p", {}, text]] for text in plain]
    assert each("m.parseWords(x)", ["**Prior** is *so*\n`a*b` \\*{{n}}\n\n3. c\nd\n4. e\n- f"])[0] == [
        [
            *("p", {}, ["strong", {"data-word": "prior"}, "Prior"], " is ", ["em", {}, "so"], " "),
            *(["code", {}, "a*b"], " ", "*", ["span", {"data-value": "n"}]),
        ],
        ["ol", {"start": "3"}, ["li", {}, "c d"], ["li", {}, "e"]],
        ["ul", {}, ["li", {}, "f"]],
    ]


def test_words_read_as_they_did_in_release_0_2():
    """The file holds that release's own reading of each text."""
    released = json.loads((SAVED / "words_0_2.json").read_text("utf-8"))
    unseen = re.compile(r'(?<=\{\}, ")(?: {2,}|\\t)|"data-word": "[^"]*"')  # Leading space, and a key for the colours.
    for before, now in zip(released.values(), each("m.parseWords(x)", released), strict=True):
        assert unseen.sub("", json.dumps(now)) == unseen.sub("", json.dumps(before))


def test_tables_and_fenced_code_are_read_and_a_formula_may_run_over_lines():
    table, code, formula = each(
        "m.parseWords(x)",
        ["Words\n| a | b |\n|---|--:|\n| {{n}} | *c* |\n- d", "```r\nx <- 2*a*3\n\n    - $y$\n```", "$$\na\n- b\n$$"],
    )
    right = {"style": "text-align:right"}
    head = ["thead", {}, ["tr", {}, ["th", {}, "a"], ["th", right, "b"]]]
    body = ["tbody", {}, ["tr", {}, ["td", {}, ["span", {"data-value": "n"}]], ["td", right, ["em", {}, "c"]]]]
    scrolled = ["div", {"class": "scroll"}, ["table", {}, head, body]]
    assert table == [["p", {}, "Words"], scrolled, ["ul", {}, ["li", {}, "d"]]]
    assert code == [["pre", {"tabindex": 0}, ["code", {}, "x <- 2*a*3\n\n    - $y$"]]]
    assert formula == [["p", {}, ["math", {"tex": "\na\n- b\n", "isDisplayed": True, "values": []}]]]


def test_a_formula_of_format_1_means_what_it_did_and_standard_tex_means_what_it_does():
    meanings = {
        r"x^10 \tau_0.5 \sqrt25": r"x^{10} \tau_{0.5} \sqrt{25}",
        r"\frac12 \frac 1 100 \frac\bar y 2": r"\frac{1}{2} \frac{1}{100} \frac{\bar{y}}{2}",
        r"\sigma_\bar y x_\max {a} e^\frac12": r"\sigma_{\bar{y}} x_{\max} {a} e^{\frac{1}{2}}",
        r"y ~ 2*3 = 95% & #": r"y \sim 2 \times 3 = 95\% \& \#",
        r"\theta^* y^{*}": r"\theta^{\ast} y^{\ast}",
        r"σ²^2 + τ₀_n + x^2' + y_1 _2 + z''_i": r"σ²{}^2 + τ₀{}_n + x^2{}' + y_1{}_2 + z''_i",
        "s_x\u0304": "s_{x\u0304}",
        r"\left( a \right = b": "{}( a {}= b",
        r"\left( a \mathrm{two words}": r"{}( a \mathrm{two\ words}",
    }
    standard = [
        r"\begin{align*} a &= \left[\frac\sigma{\sqrt{n}}\right]^2 \\[2pt] &= \sqrt[3]{\theta} \end{align*}",
        r"\operatorname*{arg\,max}_{x \in \mathbb R} e^\mathbb{E} \left.\frac{a}{b}\right|_0 \sum\limits_{i=1}^n y_i'",
        r"\begin{cases} 1 & \text{if } x \\ 0 & \text{not} \end{cases} \underbrace{a}_\text{b} \hat{\boldsymbol\beta}",
    ]
    meanings |= {tex: tex for tex in standard}
    render = "normnormLibraries.formulas.temml.renderToString({}, {{displayMode: true, throwOnError: true}})"
    # Braces round one thing make a row, which changes nothing.
    plain = render + ".replace(/<.?mrow>/g, '')"
    assert each(plain.format("m.standardTex(x)"), meanings) == each(plain.format("x"), meanings.values())


def test_an_export_finds_the_same_pictures_as_the_parser():
    odd = [
        "Question: a\nPicture after: n=3\nPicture: https://example.org/stats/mcmc.html?n=2#top",
        "Question: a\nPicture after: n=4",
        "Picture:\n\\Picture: explore?n=5",
        "  PICTURE : https://example.org/stats/?n=6\nQuestion: a\nPicture after:",
    ]
    texts = [SAMPLE, "\n ## Step\n".join(["normnorm lesson 1", *odd]), *lessons.bundled().values()]
    for text, lesson in zip(texts, each("m.parseLesson(x)", texts), strict=True):
        expected = []
        for step in lesson["steps"]:
            after = (step["question"] or {}).get("after")
            queries = [step["query"]] * bool(step["page"]) + [f"{step['query']}&{after}"] * bool(after and step["page"])
            expected += [(step["page"], dict(parse_qsl(query), show="")) for query in queries]
        assert [(page, dict(parse_qsl(query), show="")) for page, query in lessons.pictures(text)] == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [(SAMPLE.encode("utf-16"), "not UTF-8"), (b"a,b\n1,2", "not a lesson"), (b"x" * 200_001, "too long")],
    ids=["utf-16", "csv", "long"],
)
def test_an_export_refuses_what_is_no_lesson(tmp_path, content, cause):
    (tmp_path / "week1.md").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        lessons.read(tmp_path / "week1.md")
