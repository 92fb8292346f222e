"""What the cards of Map and Score share."""

from collections.abc import Sequence

from addon.cards.home import FOOTER
from addon.cards.widgets import RED, Json, bold, button, buttons, card, coloured, field, link, paragraph, quiet, section
from addon.wording import doing
from addon.workspace import Job, Workspace
from toolbox.generators.mapper.categories import Category

FIELD = "categories"
HOME = button("Home", "home", "BORDERLESS")


def typed_as(categories: Sequence[Category]) -> str:
    return "\n".join(category.text for category in categories)


def categories_field(typed: str) -> Json:
    hint = "One a line. Describing it helps, as in “Price: cost, discounts”."
    return field(FIELD, "Categories", hint, multiline=True, value=typed)


def downloads(workspace: Workspace, action: str) -> Json:
    forms = {"Download .xlsx": "xlsx", "CSV": "csv"}
    return buttons(*(link(label, workspace.link("matrix", action, form)) for label, form in forms.items()))


def unfinished(job: Job, heading: str, refresh: str, edit: str) -> Json:
    """`refresh` and `edit` name the clicks that show the result and the form."""
    if job.finished:
        told = [coloured(bold("It did not finish"), RED), job.failure.message if job.failure else "It was stopped."]
        return card(section(paragraph(*told), buttons(button("Try again", edit, "FILLED"), HOME)), footer=FOOTER)
    return card(
        section(
            paragraph(bold(heading), doing(job.activity) or "Waiting its turn"),
            paragraph(quiet("You can keep working. It carries on even if you close the sidebar.")),
            buttons(button("Refresh", refresh, "FILLED"), HOME),
        ),
        footer=FOOTER,
    )
