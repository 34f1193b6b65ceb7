"""The first version of a homework and the range of each number, to be checked before the download."""

from functools import partial

from normnorm import ui
from normnorm.core.practice.problems import Problem
from normnorm.core.practice.slips import hidden_slips, steps
from normnorm.core.practice.words import Story
from normnorm.homework.versions import TOO_FINE, candidate, is_too_fine, most_candidates, statement
from normnorm.parts.known import Known

NO_FAIR_VERSION = "With these numbers, a common mistake gives the right answer. Set the credibility to 80% or more."


def preview(known: Known, scene: ui.Expr, seed: ui.Expr, count: ui.Expr) -> None:
    page, numbers = known.page, partial(candidate, ui, known.values, seed)

    def is_fair(index: ui.Expr) -> ui.Expr:
        problem = Problem(ui, numbers(index))
        return ui.live(hidden_slips(ui, steps(ui, problem, problem.answers))) == 0

    tries = most_candidates(1)
    first = ui.last(ui.walk(0, lambda index: index + 1, is_fair, tries))
    fault = ui.first((is_too_fine(ui, known.values), TOO_FINE), (first == tries, NO_FAIR_VERSION), otherwise="")
    page.add(ui.note(fault), show=fault != "")

    with page.when(fault == ""), page.group("pair"):
        paragraphs = statement(ui, Story(scene, known.given_name, known.unit), Problem(ui, numbers(first)), ui.replace)
        shown = [ui.p(text, show=ui.live(text) != "") for text in paragraphs]
        page.add(ui.div(ui.p(ui.b("Version 1")), shown, cls="group", role="group", aria_label="Version 1"))

        candidates = ui.each(most_candidates(count), numbers)
        rows = []
        symbols: dict[str, ui.Text] = {"tau0": page.in_notation("τ₀"), "sigma": page.sd_symbol, "n": "n", "ybar": "ȳ"}
        for key, symbol in symbols.items():
            ends = ui.extent(ui.column(candidates, known.values._fields.index(key)))
            rows.append(ui.row(symbol, f"{known.rounded(known.controls[key])}", f"{ends[0]:.12g}", f"{ends[1]:.12g}"))
        with page.group():
            page.table("Ranges of the versions", ["Yours", "From", "To"], rows)
            page.say("Every version lies within these ranges. Check that they suit your story.", quiet=True)
