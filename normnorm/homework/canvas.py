"""A QTI 1.2 package for Canvas: one quiz, which draws one version for each student.

Canvas has no question with several number boxes, and draws the questions of a quiz independently. So that a student's
table stays one problem, a version is one question with a menu in each cell, and the slips are its other options.
"""

import io
import random
import zipfile
from html import escape
from typing import NamedTuple

from normnorm.core.practice.slips import Step
from normnorm.core.practice.words import credibility
from normnorm.homework.versions import Version, fingerprint, inert, paragraphs, sentence, table

POINTS = 11
HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'


class Option(NamedTuple):
    text: str
    right: bool
    feedback: str


def write(versions: list[Version]) -> bytes:
    name = f"normnorm_{fingerprint(versions)}"
    title = escape(f"Homework: {versions[0].topic}")
    items = "\n".join(_item(version, f"{name}_{k}") for k, version in enumerate(versions, 1))
    quiz = (
        f'{HEAD}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
        f'<assessment ident="{name}" title="{title}"><section ident="root_section">'
        f'<section ident="{name}_versions" title="Versions"><selection_ordering><selection>'
        "<selection_number>1</selection_number>"
        f"<selection_extension><points_per_item>{POINTS}</points_per_item></selection_extension>"
        f"</selection></selection_ordering>\n{items}\n</section></section></assessment></questestinterop>\n"
    )
    manifest = (
        f'{HEAD}<manifest identifier="{name}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">'
        "<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata><organizations/>"
        f'<resources><resource identifier="{name}" type="imsqti_xmlv1p2" href="{name}/{name}.xml">'
        f'<file href="{name}/{name}.xml"/></resource></resources></manifest>\n'
    )
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("imsmanifest.xml", manifest)
        archive.writestr(f"{name}/{name}.xml", quiz)
    return package.getvalue()


def _options(version: Version, step: Step) -> list[Option]:
    """The right answer, the slips, and for a short list its row's other cells."""
    row = step.keys[0].split("_")[-1]
    neighbours = [[value] for key, value in version.problem.answers.items() if key.endswith(f"_{row}")]
    slips = [(slip.values, slip.hint) for slip in step.slips if slip.possible]
    hints: dict[str, list[str]] = {}
    right = " to ".join(version.written(step, value) for value in step.right)
    for values, hint in sorted([(step.right, ""), *slips, *((values, "") for values in neighbours)]):
        text = " to ".join(version.written(step, value) for value in values)
        if text == right or abs(values[0] - step.right[0]) > step.tolerance(step.right[0]):
            hints.setdefault(text, []).extend([hint] if hint else [])
    return [
        Option(text, text == right, "" if text == right else sentence(" Or ".join(found) or step.advice))
        for text, found in hints.items()
    ]


def _item(version: Version, name: str) -> str:
    question = version.question
    menus = {"interval" if len(step.keys) > 1 else step.keys[0]: _options(version, step) for step in version.steps}
    menus["meaning"] = [Option(text, k == question.right, "") for k, text in enumerate(question.options)]
    # Each version has its own order, so that the positions of a friend's answers are of no use.
    chance = random.Random(name)
    for options in menus.values():
        chance.shuffle(options)
    body = (
        paragraphs(version.statement())
        + table({key: f"[{key}]" for key in menus})
        + f"<p>The {credibility(version.problem)} interval is [interval]</p><p>{inert(question.prompt)} [meaning]</p>"
    )
    responses, shown, scored = [], [_condition("<other/>", _display("general_fb"))], []
    feedback = [_feedback("general_fb", paragraphs(version.solution()), "html")]
    for menu, (key, options) in enumerate(menus.items(), 1):
        labels = []
        for ident, option in enumerate(options, 100 * menu):
            labels.append(f'<response_label ident="{ident}">{_material(option.text)}</response_label>')
            chosen = f'<varequal respident="response_{key}">{ident}</varequal>'
            if option.right:
                share = f"{100 / len(menus):.2f}"
                scored.append(_condition(chosen, f'<setvar varname="SCORE" action="Add">{share}</setvar>'))
            if option.feedback:
                shown.append(_condition(chosen, _display(f"{ident}_fb")))
                feedback.append(_feedback(f"{ident}_fb", option.feedback))
        responses.append(
            f'<response_lid ident="response_{key}">{_material(key)}'
            f"<render_choice>{''.join(labels)}</render_choice></response_lid>"
        )
    fields = "".join(
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel><fieldentry>{entry}</fieldentry></qtimetadatafield>"
        for label, entry in (("question_type", "multiple_dropdowns_question"), ("points_possible", POINTS))
    )
    return (
        f'<item ident="{name}" title="{escape(version.title)}">'
        f"<itemmetadata><qtimetadata>{fields}</qtimetadata></itemmetadata>"
        f"<presentation>{_material(f'<div>{body}</div>', 'html')}{''.join(responses)}</presentation>"
        '<resprocessing><outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>'
        f"{''.join(shown + scored)}</resprocessing>{''.join(feedback)}</item>"
    )


def _material(text: str, kind: str = "plain") -> str:
    return f'<material><mattext texttype="text/{kind}">{escape(text, quote=False)}</mattext></material>'


def _condition(test: str, action: str) -> str:
    return f'<respcondition continue="Yes"><conditionvar>{test}</conditionvar>{action}</respcondition>'


def _display(ident: str) -> str:
    return f'<displayfeedback feedbacktype="Response" linkrefid="{ident}"/>'


def _feedback(ident: str, text: str, kind: str = "plain") -> str:
    return f'<itemfeedback ident="{ident}"><flow_mat>{_material(text, kind)}</flow_mat></itemfeedback>'
