"""Moodle XML: a category of Embedded answers (Cloze) questions, one for each version."""

from normnorm.core.numeric import Value
from normnorm.core.practice.slips import Step
from normnorm.core.practice.words import credibility
from normnorm.homework.versions import Version, fingerprint, inert, paragraphs, sentence, table

LONGEST_TOPIC = 200  # A category's name has at most 255 characters.


def write(versions: list[Version]) -> bytes:
    # With no context such as $course$, the category goes into the bank that imports it. A plain slash is doubled.
    category = f"Homework {fingerprint(versions)[:6]}: {versions[0].topic[:LONGEST_TOPIC].replace('/', '//')}"
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        "<quiz>",
        f'<question type="category"><category>{_text(category)}</category></question>',
        *map(_question, versions),
        "</quiz>\n",
    ]
    return "\n".join(lines).encode()


def _text(text: str) -> str:
    """As CDATA, since Moodle's parser drops a space that stands alone between entities."""
    return f"<text><![CDATA[{text.replace(']]>', ']]]]><![CDATA[>')}]]></text>"


def _question(version: Version) -> str:
    boxes = {key: _number_box(version, step, box) for step in version.steps for box, key in enumerate(step.keys)}
    question = version.question
    options = "~".join(("=" if k == question.right else "") + option for k, option in enumerate(question.options))
    body = (
        paragraphs(version.statement())
        + table(boxes)
        + f"<p>The {credibility(version.problem)} interval is from {boxes['lower']} to {boxes['upper']}</p>"
        + f"<p>{inert(question.prompt)}</p><p>{{1:MCVS:{options}}}</p>"
    )
    return (
        f'<question type="cloze"><name>{_text(version.title)}</name>'
        f'<questiontext format="html">{_text(body)}</questiontext>'
        f'<generalfeedback format="html">{_text(paragraphs(version.solution()))}</generalfeedback>'
        "</question>"
    )


def _number_box(version: Version, step: Step, box: int) -> str:
    """Moodle takes the first answer that matches, and sees one box at a time."""

    def within(value: Value) -> str:
        return f"{value:.14g}:{step.tolerance(value):.3g}"

    slips = [(slip.values[box], slip.hint) for slip in step.slips if slip.possible]
    # Its feedback shows the first right answer, so that one has the digits that are asked.
    answers = [f"={version.written(step, step.right[box])}:0", f"={within(step.right[box])}"]
    for value, _ in slips:
        # Where slips give like numbers, one box can't tell which was made, so all are named.
        overlap = 2 * step.tolerance(value)
        hints = "; or ".join(hint.removesuffix(".") for other, hint in slips if abs(other - value) <= overlap)
        answers.append(f"%0%{within(value)}#Perhaps {hints}.")
    return f"{{1:NUMERICAL:{'~'.join(answers)}~%0%*#{sentence(step.advice)}}}"
