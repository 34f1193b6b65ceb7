"""A practice link for a class, and homework for the course site, both on the teacher's own story."""

from normnorm import ui
from normnorm.core.practice import story
from normnorm.homework.files import FORMATS, VERSIONS, download
from normnorm.parts.known import Known
from normnorm.parts.what_if.practice import Practice
from normnorm.parts.what_if.preview import preview
from normnorm.ui.markup import Later

HALF_SET = "Only one of the prior mean and the prior SD is set. The other comes from your data until you set it."


def for_teachers(known: Known, practice: Practice) -> None:
    page = known.page
    with page.at("below"), page.expander("For teachers: practice links and homework"):
        with page.group("pair"):
            with page.group():
                _scenario(known, practice)
            with page.group():
                page.add(ui.h2("Practice"), practice.own)
                with page.group("row ends"):
                    page.add(practice.seed, practice.number)
                for_students = Later({"tab": "practice", "seen": False})
                page.add(ui.button("Copy a practice link", data_share="copy", data_with=for_students))
                page.say("Everyone with the link gets the same problems. It holds none of your answers.", quiet=True)

        page.add(ui.h2("Homework"))
        page.say("To set homework, first set both the prior mean and the prior SD.", show=known.prior.in_part)
        page.say("Homework needs one sample, so first join the batches.", show=practice.omits_batches)
        with page.when(~known.prior.in_part & ~practice.omits_batches):
            _homework(known, practice)


def _scenario(known: Known, practice: Practice) -> None:
    page, scene = known.page, practice.scene
    page.add(ui.h2("Your scenario"))
    page.say(f"{known.caption}. ", ui.link("Change it on Explore", "explore", show=~page.demonstrating))
    page.add(practice.batches_notice(), show=practice.omits_batches)
    page.add(ui.note(HALF_SET), show=known.prior.in_part & ~known.unset)
    with page.when(page.demonstrating):
        page.say("These numbers came with the practice link, and the other pages do not change them.", quiet=True)
        taken: dict[str, ui.Value] = {"example": "own", **known.controls, "name": known.given_name, "unit": known.unit}
        taken |= {"story": scene, "own": practice.own}
        with page.group("row"):
            page.add(
                ui.button("Use them on all pages", taken), ui.button("Use the other pages' numbers", practice.unassign)
            )
    page.add(scene)
    typed = story.typed_numbers(ui, scene, known.values, ui.replace)
    page.add(ui.note(page.in_notation(ui.live(story.about_typed(typed)))), show=typed != "")
    page.add(ui.note(story.UNKNOWN_NAME), show=story.has_unknown_name(scene, ui.replace))
    page.say(
        f"Each problem keeps the prior mean and the credibility, and varies both SDs, n and ȳ so that both prior and "
        f"data matter. Your story can quote a problem's own numbers: {story.LISTED}.",
        quiet=True,
    )


def _homework(known: Known, practice: Practice) -> None:
    page = known.page
    with page.group("row ends"):
        known.naming()
        versions = page.number_input("versions", "Versions", 30, VERSIONS, kind="view", linked=False)
    preview(known, practice.scene, practice.seed, versions)
    page.needs_app("Setting homework")
    with page.when(page.server != "none"):
        with page.group("row ends"):
            formats = {key: format.title for key, format in FORMATS.items()}
            format = page.selectbox("format", "Homework for", formats, linked=False)
            scenario = {**known.controls, "name": known.given_name, "unit": known.unit, "story": practice.scene}
            page.download(
                "Set this as homework", download, format=format, versions=versions, seed=practice.seed, **scenario
            )
        how = {
            "moodle": "Import the file into the question bank, and add a random question from its category.",
            "canvas": "Import it as a QTI .zip file. Each student gets a random version, and answers from menus.",
            "csv": "The file has a row for each version, with its problem and its answers.",
        }
        page.say(ui.pick(format, how), quiet=True)
