"""Make an exhibit, from the sidebar and from the command line."""

import json
from typing import get_args
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from addon.core.citing.confidential import set_alias
from addon.features.audit import store
from addon.features.exhibit import kept_exhibits
from addon.hosts.office.opening import open_office
from server.cli import main
from server.cli.exhibit import FORMS
from server.web.app import create_app
from tests.addon.features.audit.desk import Desk
from tests.addon.hosts.harness import Section
from tests.support import cards
from tests.support.model import workbook
from toolbox.generators.exhibits.exhibit import Form

YEARS = ["€m", "2020", "2021", "2022"]
REQUEST, CLAIM, FALSE = "Revenue by region, 2020 to 2022", "Iberia is growing fastest", "France is growing fastest"


def regions(iberia=161.3):
    rows = [["France", 201.5, 210.7, 226.1], ["Nordics", 133.8, 140.2, 151.9], ["Iberia", 70.2, 90.4, iberia]]
    total = ["Total revenue", *(round(sum(row[year] for row in rows), 1) for year in (1, 2, 3))]
    return workbook([YEARS, *rows, total], "Revenue by region")


def at_desk(office, file, host):
    desk = Desk(office, file, host, Section("Regions", [CLAIM, FALSE]))
    office.add_file(desk.document, "regions.xlsx", regions())
    return desk.click("home").press("Make an exhibit")


def done(desk):
    for position in range(len(desk.job.tasks)):
        desk.office.work.run_task(desk.job.id, position)
    return desk.press("Refresh")


def said(desk):
    return [block.text for block in desk.file.host().outline().blocks if block.kind != "notes"]


def test_a_request_is_pictured_in_another_form_under_another_title_and_inserted_once(office, pptx_harness):
    desk = done(at_desk(office, pptx_harness, "pptx").press("Make it", request=REQUEST))
    [first] = cards.images(desk.card)
    [second] = cards.images(desk.press("Bridge").press("Use this title").card)
    client = create_app(office.settings).test_client()
    pictures = {client.get(urlsplit(each).path).data for each in (first, second)}
    assert [each[:4] for each in pictures] == [b"\x89PNG"] * 2
    title = desk.text.splitlines()[0]
    assert (title in said(desk), kept_exhibits(desk.workspace)) == (False, {})

    insert = cards.press(desk.press("Insert…").card, "Insert")
    assert desk.click(*insert).click(*insert).reply.notification == "Already inserted. Nothing was added."
    [kept] = kept_exhibits(desk.workspace).values()
    assert (said(desk).count(title), kept.form, kept.titles[0].text) == (1, "bridge", title)
    desk.press("Back").press("Drop from the deck")
    assert kept_exhibits(desk.workspace) == {}


def test_a_table_is_chosen_from_a_list_and_kept_for_the_deck(office, docx_harness):
    desk = at_desk(office, docx_harness, "docx")
    done(desk.press("Choose a table", source=desk.workspace.sources.listed()[0].id))
    done(desk.press("Use it")).press("Keep for the deck")
    [kept] = kept_exhibits(desk.workspace).values()
    assert {"Iberia", "2022"} <= {name for each in kept.figures for name in (each.label, each.series)}


def test_missing_data_is_named_and_the_request_can_be_asked_again(office, pptx_harness):
    desk = at_desk(office, pptx_harness, "pptx").press("Make it", request="Headcount by plant")
    done(desk)
    assert ("lack the data" in desk.text, "eadcount" in desk.text, cards.images(desk.card)) == (True, True, [])
    assert "Headcount by plant" in json.dumps(desk.press("Ask again").card)


def test_the_nearest_figures_are_shown_under_their_own_name_when_asked_for(office, pptx_harness):
    desk = done(at_desk(office, pptx_harness, "pptx").press("Make it", request="Backlog by region"))
    assert "lack the data" in desk.text
    done(desk.press("Show the nearest"))
    assert ("nearest figures" in desk.text, "acklog" in desk.text, len(cards.images(desk.card))) == (True, False, 1)


def test_other_figures_are_one_click_away(office, pptx_harness):
    desk = done(at_desk(office, pptx_harness, "pptx").press("Make it", request="Revenue by region"))
    first = desk.text
    done(desk.press("Other figures"))
    assert ("nearest figures" in first, "nearest figures" in desk.text) == (False, True)
    assert first.splitlines()[0] != desk.text.splitlines()[0]


def test_a_grid_becomes_a_peer_exhibit_that_calls_a_confidential_source_by_its_alias(office, pptx_harness):
    desk = Desk(office, pptx_harness, "pptx", Section("Peers"))
    for name, revenue in (("Quayside", 410), ("Tern", 265), ("Marram", 120)):
        text = f"# {name} Annual Report 2022\n\nRevenue was ${revenue} million in 2022.\n"
        office.add_file(desk.document, f"{name}.md", text.encode())
    done(desk.click("grid_ask", questions="What was revenue in 2022?"))
    done(desk.press("Make an exhibit"))
    assert "Quayside" in desk.text
    set_alias(desk.workspace, desk.workspace.sources.listed()[0].id, "Client data")
    desk.press("Insert…").press("Insert")
    outline = pptx_harness.host().outline()
    texts = " ".join(each.text for each in (*outline.blocks, *outline.charts))
    assert ("Client data" in texts, "Tern" in texts, "Quayside" in texts) == (True, True, False)
    assert store.latest(desk.audit().workspace).findings == []


@pytest.mark.parametrize("host", ["docs", "slides", "docx", "pptx"])
def test_a_bare_line_is_given_its_figures_once_cited_and_tied(office, request, host):
    desk = at_desk(office, request.getfixturevalue(f"{host}_harness"), host)
    desk.selection = desk.file.highlight(CLAIM)
    assert "bear it out" in done(desk.press("Use the highlight")).text
    write = cards.press(desk.press("Add it…").card, "Write and cite")
    assert CLAIM in said(desk)
    assert desk.click(*write).click(*write).reply.notification == "Already there. Nothing was added."
    [line] = (each for each in said(desk) if CLAIM in each)
    assert line.startswith(f"{CLAIM}. ") and line.count("%") == 1
    report = store.latest(desk.audit().workspace)
    assert [check.verdict for statement, check in report.checked if statement.written_as] == ["supported"]
    assert [each.text for each in report.findings if each.kind == "stale"] == []


def test_checks_card_leads_to_the_figures_and_a_false_line_is_not_backed(office, docx_harness):
    desk = at_desk(office, docx_harness, "docx")
    desk.selection = desk.file.highlight(FALSE)
    done(done(desk.click("check")).press("Find its figures"))
    assert ("The sources say otherwise" in desk.text, "Add it…" in cards.labels(desk.card)) == (True, False)
    desk.press("Use instead…").press("Write and cite")
    assert not any(FALSE in each for each in said(desk))


@pytest.mark.parametrize("form", ["stacked", "shares", "bridge", "bars"])
def test_the_commands_build_audit_and_refresh_it_with_nothing_but_the_files(tmp_path, monkeypatch, models, form):
    def run(*arguments):
        result = CliRunner().invoke(main, [*arguments, "--json"])
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    def audit(file, source):
        result = run("audit", file, "--source", source)
        return [*result["findings"], *result["unconfirmed"]]

    monkeypatch.chdir(tmp_path)
    (tmp_path / "v1.xlsx").write_bytes(regions())
    (tmp_path / "v2.xlsx").write_bytes(regions(171.9))
    run("exhibit", REQUEST, "--source", "v1.xlsx", "--form", form, "--out", "a.pptx")
    assert audit("a.pptx", "v1.xlsx") == []

    listed = run("refresh", "a.pptx", "--from", "v1.xlsx", "--to", "v2.xlsx", "--out", "b.pptx")["listed"]
    run("exhibit", REQUEST, "--source", "v2.xlsx", "--form", form, "--out", "c.pptx")
    refreshed, rebuilt = (open_office((tmp_path / each).read_bytes(), each).outline() for each in ("b.pptx", "c.pptx"))
    assert {each.text for each in refreshed.charts} == {each.text for each in rebuilt.charts}
    assert {each["kind"] for each in listed} <= {"reread"}
    assert {each["group"] for each in audit("b.pptx", "v2.xlsx")} <= {"to_confirm"}


def test_a_slide_whose_names_have_numbers_in_them_audits_clean(tmp_path, monkeypatch, models):
    monkeypatch.chdir(tmp_path)
    rows = [["Age", "App users 2024"], ["18-34", "78%"], ["35-54", "56%"], ["55+", "21%"]]
    (tmp_path / "ages.xlsx").write_bytes(workbook(rows, "Survey"))
    made = CliRunner().invoke(main, ["exhibit", "App users by age", "-s", "ages.xlsx", "--out", "a.pptx", "--json"])
    assert "18-34 led 35-54 by 22pp" in made.stdout
    result = json.loads(CliRunner().invoke(main, ["audit", "a.pptx", "--source", "ages.xlsx", "--json"]).stdout)
    assert (result["findings"], result["unconfirmed"]) == ([], [])


def test_the_command_writes_no_file_when_the_data_is_missing(tmp_path, models):
    (source := tmp_path / "v1.xlsx").write_bytes(regions())
    result = CliRunner().invoke(
        main, ["exhibit", "Headcount by plant", "-s", str(source), "--out", f"{tmp_path}/a.pptx"]
    )
    assert (result.exit_code, "eadcount" in result.output, list(tmp_path.glob("*.pptx"))) == (1, True, [])


def test_the_command_offers_every_form():
    assert get_args(Form) == FORMS
