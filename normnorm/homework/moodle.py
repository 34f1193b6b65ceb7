"""Moodle XML: a category of Embedded answers (Cloze) questions, one for each version."""

from html import escape

from normnorm.core.numeric import Value
from normnorm.core.practice.slips import Step
from normnorm.core.practice.words import credibility
from normnorm.homework.versions import Version, inert, paragraphs, sentence, table


def write(versions: list[Version]) -> bytes:
    # In a category's path, a slash that is only a slash is doubled.
    category = f"$course$/Homework: {versions[0].topic.replace('/', '//')}"
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        "<quiz>",
        f'<question type="category"><category>{_text(category)}</category></question>',
        *map(_question, versions),
        "</quiz>\n",
    ]
    return "\n".join(lines).encode()


def _text(text: str) -> str:
    return f"<text>{escape(text, quote=False)}</text>"


def _question(version: Version) -> str:
    boxes = {key: _number_box(step, box) for step in version.steps for box, key in enumerate(step.keys)}
    question = version.question
    options = "~".join(("=" if k == question.right else "") + option for k, option in enumerate(question.options))
    body = (
        paragraphs(version.statement())
        + table(boxes)
        + f"<p>The {credibility(version.problem)} interval runs from {boxes['lower']} to {boxes['upper']}</p>"
        + f"<p>{inert(question.prompt)}</p><p>{{1:MCVS:{options}}}</p>"
    )
    return (
        f'<question type="cloze"><name>{_text(version.title)}</name>'
        f'<questiontext format="html">{_text(body)}</questiontext>'
        f'<generalfeedback format="html">{_text(paragraphs(version.solution()))}</generalfeedback>'
        "</question>"
    )


def _number_box(step: Step, box: int) -> str:
    """Moodle takes the first answer that matches, and sees one box at a time."""

    def within(value: Value) -> str:
        return f"{value:.14g}:{step.tolerance(value):.3g}"

    slips = [(slip.values[box], slip.hint) for slip in step.slips if slip.possible]
    answers = [f"={within(step.right[box])}"]
    for value, _ in slips:
        # Where slips give like numbers, one box can't tell which was made, so all are named.
        overlap = 2 * step.tolerance(value)
        hints = "; or ".join(hint.removesuffix(".") for other, hint in slips if abs(other - value) <= overlap)
        answers.append(f"%0%{within(value)}#Perhaps {hints}.")
    return f"{{1:NUMERICAL:{'~'.join(answers)}~%0%*#{sentence(step.advice)}}}"
