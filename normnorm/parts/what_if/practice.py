"""Endless problems from a seed. The student fills in the table, and each typical slip gets its own hint."""

from collections.abc import Callable
from functools import partial

from normnorm import ui
from normnorm.core import limits
from normnorm.core.changes import Setting
from normnorm.core.practice import marking, story, words
from normnorm.core.practice.problems import Problem, round_numbers, varied
from normnorm.core.practice.slips import hidden_slips, steps
from normnorm.parts.known import COLUMNS, TINTS, Known, Solution
from normnorm.parts.question import question
from normnorm.parts.seed import Seed
from normnorm.ui.charts import fitted

PROBLEMS, MOST_SKIPPED = limits.whole(1, 999_999), 20
ROWS = ("Precision", "SD", "Mean")
BOXES = [*(f"{side}_{row.lower()}" for row in ROWS for side in TINTS), "lower", "upper"]
SYMBOLS = {
    "μ₀": ("prior mean", "prior"),
    "τ₀": ("prior sd", "prior"),
    "σ": ("population sd", "data"),
    "n": ("sample size", "data"),
    "ȳ": ("sample mean", "data"),
}
LETTERS = "abc"
SIGNS = {marking.RIGHT: "✓", marking.ROUNDED: "≈", marking.CARRIED: "↳", marking.WRONG: "✗", marking.EMPTY: ""}


class Practice:
    def __init__(self, known: Known, in_sight: ui.Expr) -> None:
        self.page = page = known.page
        self._batches = known.batches
        self.seed = Seed(page).control
        self.number = page.number_input("problem", "Problem", 1, PROBLEMS, show=False, kind="view")
        self.own = page.checkbox("own", "Use my scenario in Practice", show=False)
        self.scene = page.text_input(
            "story", "Your story", longest=words.LONGEST_STORY, lines=3, also={"own": True}, show=False
        )
        # A practice link keeps its own numbers, whatever the student then does on the other pages.
        assigned = page.state("assigned", False, kind="view")
        page.remember(assigned, in_sight, when=page.opens_link)
        self.unassign: ui.Changes = {assigned.key: False}
        page.demonstration(in_sight & (assigned | page.opens_link), self.unassign)

        self.is_own = self.own & ~known.unset
        self.omits_batches = known.batches.exist & ~page.demonstrating
        self.problem = Problem(ui, self._numbers(known.values))
        self.solution = Solution(*self.problem.setting)
        own_story = (self.scene, known.name, known.unit)
        told = zip(own_story, words.story(ui, self.seed, self.number), strict=True)
        self.story = words.Story(*(ui.where(self.is_own, own, ours) for own, ours in told))
        self.identity = ui.join(self.problem.setting, " ")

        # Each attempt at each problem keeps its own answers.
        attempts = page.state("attempts", {}, kind="view")
        attempt = ui.either(attempts[self.identity], 0)
        self.again: ui.Changes = {attempts.key: ui.merged(attempts, {f"{self.identity}": attempt + 1})}
        self._about = [self.identity, attempt]
        work: ui.Common = {"show": False, "kind": "work", "about": self._about}
        page.on_reset({**{c.key: c for c in (self.seed, self.number, self.own, self.scene, assigned)}, **self.again})

        labels = {key: step.label for step in steps(ui, self.problem, self.problem.answers) for key in step.keys}
        labels |= {"lower": "Lower end", "upper": "Upper end"}
        self.boxes = {key: page.number_input(key, labels[key], None, **work) for key in BOXES}
        self.attempted = ui.any_of(*map(ui.is_set, self.boxes.values()))
        self.checked = page.checkbox("checked", "Checked", **work) & self.attempted
        self.solved = page.checkbox("solved", "The solution is shown", **work) & (self.attempted | page.present)

        self.verdicts = marking.verdicts(ui, self.problem, self.boxes)
        self.marks = {key: ui.live(mark) for v in self.verdicts for key, mark in zip(v.step.keys, v.marks, strict=True)}
        self.earned = self._count(marking.RIGHT) + self._count(marking.ROUNDED)

    def _numbers(self, scenario: Setting) -> Setting:
        """A saved link fixes each of our own problems. One on the teacher's story is the first fair one of a batch."""
        like_theirs = partial(varied, ui, scenario, self.seed)
        theirs = like_theirs(_first_fair(like_theirs, MOST_SKIPPED * self.number))
        pairs = zip(theirs, round_numbers(ui, self.seed, self.number), strict=True)
        return Setting(*(ui.where(self.is_own, own, ours) for own, ours in pairs))

    def _count(self, mark: str) -> ui.Expr:
        return ui.live(sum(ui.where(given == mark, 1, 0) for given in self.marks.values()))

    def batches_notice(self) -> ui.Node:
        """A practice link holds one sample, so the problems cannot use the earlier batches."""
        notice = ui.p(
            "Your data on Explore are in batches. Problems on your scenario use the first prior and only the latest "
            "sample size and mean. To use all of your data, join the batches."
        )
        return ui.div(notice, self._batches.join_button(), cls="banner row extra")

    def pose(self) -> None:
        page, problem, (scene, name, unit) = self.page, self.problem, self.story

        def fact(symbol: str, value: str) -> str:
            meaning, tint = SYMBOLS[symbol]
            return f"{ui.b(ui.term(page.in_notation(symbol), meaning), f' = {value}', cls=f'fact {tint}')}"

        scene = story.with_numbers(scene, problem, ui.replace)
        page.question(f"Problem {self.number}: {name}")
        page.add(ui.p(f"{scene} {words.givens(ui, problem, unit, fact)}", cls="posed", data_part="words"), to="intro")
        page.add(self.batches_notice(), to="intro", show=self.is_own & self.omits_batches)
        page.answer(words.task(problem), show=~self.solved)
        values = {symbol: f"{value:.12g}" for symbol, value in zip(SYMBOLS, problem.setting, strict=False)}
        page.caption(
            f"{name}: " + ", ".join(f"{page.in_notation(symbol)} = {value}" for symbol, value in values.items())
        )
        reminders = [
            ui.span(ui.term(page.in_notation(symbol), meaning), ui.b(values[symbol]), cls=tint)
            for symbol, (meaning, tint) in SYMBOLS.items()
        ]
        page.add(ui.div(reminders, cls="givens", data_part="form"), to="controls")

    def mark(self) -> None:
        page, pressed = self.page, self.page.momentary("check_pressed")
        check: ui.Changes = {"checked": True, pressed.key: True}

        def box(key: str) -> ui.Node:
            mark = ui.where(self.checked, self.marks[key], marking.EMPTY)
            entry = ui.box(self.boxes[key], check, aria_invalid=mark == marking.WRONG, data_unit=self.story.unit)
            right = self.problem.answers[key]
            written = f"{right:.3g}" if key.endswith(("precision", "sd")) else words.placed(self.problem, right)
            told = ui.small(ui.where(self.solved, written, ""), show=self.solved & (mark != marking.RIGHT))
            return ui.span(entry, ui.span(ui.pick(mark, SIGNS), aria_hidden="true"), told, cls=f"answer-box is-{mark}")

        rows = [ui.row(row, *(box(f"{side}_{row.lower()}") for side in TINTS)) for row in ROWS]
        interval = ui.term(f"{words.credibility(self.problem)} interval", "credible interval")
        page.forbid(pressed & ~self.attempted, "Fill in at least one box first.")
        with page.at("controls"), page.group("group answers", part="form"):
            page.table("Your answers", ["Prior", ui.term("Data", COLUMNS[1].lower()), "Posterior"], rows, TINTS)
            page.add(ui.div(ui.b(interval), box("lower"), "to", box("upper"), cls="ends-row"))
            page.say(words.digits_wanted(ui, self.problem), " You can type fractions: 1/64.", quiet=True)
            with page.group("row actions"):
                page.button("Check", check, primary=True)
                page.button("Show the solution", {"solved": True}, show=self.checked & ~self.solved)
            page.add(ui.div(ui.div(self._score(), self._hints(), cls="group hints", show=self.checked), role="status"))

    def _score(self) -> list[ui.Node]:
        rounded, carried, empty = map(self._count, (marking.ROUNDED, marking.CARRIED, marking.EMPTY))
        return [
            ui.p(ui.b(f"{self.earned} of {len(BOXES)} right."), ui.span(f" {empty} still empty.", show=empty > 0)),
            ui.p(ui.b("≈ ", cls="data"), "This is right except for rounding. Keep more digits.", show=rounded > 0),
            ui.p(ui.b("↳ "), "Your method is right, but it uses a wrong number from another box.", show=carried > 0),
        ]

    def _hints(self) -> list[ui.Node]:
        hints = []
        for step, marks, slips in self.verdicts:
            fitting = ui.concat(*(ui.where(fits, [hint], []) for fits, hint in slips))
            hint = ui.where(ui.length(fitting) > 0, ui.join(fitting, " Or "), step.advice)
            wrong = ui.any_of(*(mark == marking.WRONG for mark in marks))
            hints.append(ui.p(ui.b(f"✗ {step.label}: ", cls="miss"), self.page.in_notation(hint), show=wrong))
        return hints

    def solve(self) -> None:
        page, problem, solution, unit = self.page, self.problem, self.solution, self.story.unit
        lower, upper = (words.placed(problem, end) for end in solution.ends)
        between = ui.b(f"{lower} and {words.in_units(ui, upper, unit)}", cls="posterior")
        chance = ui.term(f"{words.credibility(problem)} probability", "credible interval")
        page.answer(f"With {chance}, the population mean is between {between}.", show=self.solved)
        marks = [
            ui.normal_area(*solution.posterior, solution.ends, show=self.solved),
            ui.normal(*solution.posterior, ui.POSTERIOR, "Posterior", show=self.solved),
            solution.curves(posterior=False),
            ui.interval(*solution.ends, ui.POSTERIOR, words.credibility(problem), [lower, upper], show=self.solved),
        ]
        x, _ = ui.spans_of(solution.curves(posterior=False))
        page.chart(
            marks,
            name="Practice problem",
            x_title=f"Population mean {page.mean_symbol}: {ui.with_unit(self.story.name, ui.live(unit))}",
            description=solution.in_words(posterior=self.solved),
            frame=[*fitted(x), 0, 1.2 * ui.peak(solution.sd)],
        )
        lines = [ui.element("li")(page.in_notation(ui.live(line))) for line in words.solution(ui, problem, unit)]
        page.add(ui.element("ol")(lines, cls="worked", aria_label="Solution", data_part="formulas"), show=self.solved)

    def go_on(self) -> None:
        page, asked = self.page, words.interpretation(ui, self.problem, self.seed, self.number)
        right = ui.array(list(LETTERS))[asked.right]
        options, why = dict(zip(LETTERS, asked.options, strict=True)), page.in_notation(ui.live(asked.why))
        fair = _first_fair(partial(round_numbers, ui, self.seed), self.number + 1)
        following = {"problem": (ui.where(self.is_own, self.number + 1, fair) - 1) % PROBLEMS.hi + 1}
        earlier = _first_fair(partial(round_numbers, ui, self.seed), self.number - 1, step=-1)
        preceding = {"problem": ui.maximum(ui.where(self.is_own, self.number - 1, earlier), 1)}
        moves = [
            ui.button("Previous problem", preceding, disabled=self.number == 1),
            ui.button("Next problem", following),
        ]
        with page.at("controls"), page.group("group interpretation", part="question"):
            chosen = question(
                page,
                "meaning",
                page.in_notation(ui.live(asked.prompt)),
                options,
                right,
                why,
                about=self._about,
                final=True,
            )
            page.add(ui.div(moves, self._running_score(chosen, right), cls="row"))
        forward = ui.where(self.solved, following, {"solved": True})
        page.clicker(forward, ui.where(self.solved, {"solved": False}, preceding), ui.span(f"Problem {self.number}"))

    def _running_score(self, chosen: ui.Expr, right: ui.Expr) -> ui.Node:
        """A problem counts once: its boxes as they were before the solution was seen, and its first choice."""
        scores = self.page.state("scores", {}, kind="work", about="all problems")
        tried = self.page.state("problems_tried", [], kind="work", about="all problems")
        old = ui.either(scores[self.identity], {"boxes": 0, "seen": False})
        seen = old["seen"] | self.solved
        entry = {
            "boxes": ui.where(self.checked & ~seen, self.earned, old["boxes"]),
            "meaning": ui.either(old["meaning"], ui.where(chosen == "", None, ui.where(chosen == right, 1, 0))),
            "seen": seen,
        }
        counts = self.checked | (chosen != "")
        is_new = counts & (ui.index_of(tried, self.identity) < 0)
        self.page.remember(scores, ui.where(counts, ui.merged(scores, {f"{self.identity}": entry}), scores))
        self.page.remember(tried, ui.where(is_new, ui.concat(tried, [self.identity]), tried))
        count = ui.length(tried)
        total = ui.total(count, lambda k: scores[tried[k]]["boxes"] + ui.either(scores[tried[k]]["meaning"], 0))
        score = ui.b(f"{total} of {count * (len(BOXES) + 1)}")
        return ui.span(f"Score so far: {score}, in {ui.counted(count, 'problem')}", show=count > 0)


def _first_fair(numbers: Callable[[ui.Expr], Setting], start: ui.Expr, step: int = 1) -> ui.Expr:
    """The first problem from `start`, forwards or backwards, in which no slip gives the right answer."""

    def is_fair(number: ui.Expr) -> ui.Expr:
        problem = Problem(ui, numbers(number))
        return ui.live(hidden_slips(ui, steps(ui, problem, problem.answers))) == 0

    return ui.last(ui.walk(start, lambda number: number + step, is_fair, MOST_SKIPPED - 1))
