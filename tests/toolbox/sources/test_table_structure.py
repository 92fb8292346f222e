"""Statistics, crosstabs, models and downloads: every figure gets its own label and headings."""

import pytest

from tests.toolbox.sources.making import read, rows
from tests.toolbox.sources.making_office import saved, workbook
from toolbox.sources.reading import read_source


def page(*lines):
    return read(f"<!doctype html><table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>")


def sheet(*lines):
    return read(saved(workbook(Sheet1=list(lines))))


def percent(*values):
    return [(value / 100, "0%") for value in values]


def test_a_first_row_of_figures_in_header_cells_is_a_row():
    source = page("<th>Port<th>Calls<th>Share", "<th>All ports<th>1,250<th>100.0", "<th>Hull<td>250<td>20.0")
    assert rows(source) == {
        "All ports": {"Calls": "1,250", "Share": "100.0"},
        "Hull": {"Calls": "250", "Share": "20.0"},
    }


def test_numbers_head_columns_that_nothing_else_tells_apart():
    source = page("<th><th colspan=2>Bedrooms", "<th>Town<th>1<th>2", "<th>Hull<td>450<td>610")
    assert rows(source) == {"Hull": {"Bedrooms / 1": "450", "Bedrooms / 2": "610"}}
    book = workbook(Sheet1=[[None, "Flats", None, "Houses"], [None, 1, 2, 1, 2], ["Hull", 450, 610, 500, 700]])
    for cells in ("B1:C1", "D1:E1"):
        book.active.merge_cells(cells)
    assert rows(read(saved(book)))["Hull"]["Houses / 2"] == "700"


@pytest.mark.parametrize("unit", ["number", "weeks"])
def test_a_row_of_units_replaces_only_the_units(unit):
    source = page(
        "<th><th colspan=2>Crew",
        "<th><th>Deck<th>Engine",
        f"<th><th colspan=2>{unit}",
        "<th>Leave<td>12<td>14",
        "<th><td colspan=2>percent",
        "<th>Trained<td>61<td>75",
    )
    assert rows(source)["Trained"] == {"Crew / Deck / percent": "61", "Crew / Engine / percent": "75"}


def test_a_price_basis_is_no_period_and_a_unit_is_not_joined_to_its_heading():
    source = sheet(
        [None, 2022, 2023],
        [None, "current $", "current $"],
        ["Sales", 5, 6],
        [None, "constant 2015 $", "number"],
        ["Real", 3, 4],
    )
    assert rows(source)["Real"] == {"2022 / constant 2015 $": "3", "2023 / number": "4"}
    assert rows(sheet([None, "Staff"], [None, "number"], ["Hull", 5])) == {"Hull": {"Staff / number": "5"}}


def test_a_long_title_heads_its_table_and_a_long_note_does_not():
    title = "Share of ferry passengers who travelled with a car, by route, age group and season of travel, 2019 to 2023"
    table = [["Route", "Share"], ["North", 41]]
    assert sheet([title], [], *table).tables[0].headings == (title,)
    assert sheet([f"Note: {title}"], [], *table).tables[0].headings == ()


def test_a_crosstab_keeps_its_banner_past_percentages_and_significance_letters():
    source = sheet(
        [None, None, "Sex", None, "Age"],
        [None, "Total", "Men", "Women", "16-44", "45+"],
        [None, None, "(A)", "(B)", "(C)", "(D)"],
        ["Bus", 300, 100, 200, 180, 120],
        [None, *percent(30, 20, 40, 36, 24)],
        [None, None, None, "A", "D"],
        ["Tram", 150, 80, 70, 60, 90],
        [None, *percent(15, 16, 14, 12, 18)],
    )
    [table] = source.tables
    assert [row.label for row in table.rows] == ["Bus", "Bus", "Tram", "Tram"]
    assert rows(source)["Tram"] == {
        "Total": "15%",
        "Sex / Men (A)": "16%",
        "Sex / Women (B)": "14%",
        "Age / 16-44 (C)": "12%",
        "Age / 45+ (D)": "18%",
    }


def test_bands_head_columns_and_name_rows_but_ranges_under_headings_are_figures():
    assert rows(read("Mode,All,16-44,45+\nBus,30,36,24\nTram,15,12,18"))["Bus"] == {
        "All": "30",
        "16-44": "36",
        "45+": "24",
    }
    assert list(rows(sheet([None, None, "Men", "Women"], ["Age", "16 to 44", 5, 6], [None, "45 to 64", 7, 8]))) == [
        "Age > 16 to 44",
        "Age > 45 to 64",
    ]
    assert rows(read("Item,Hull,York\nGuidance,10-12,14-16\nActual,11,15"))["Guidance"] == {
        "Hull": "10-12",
        "York": "14-16",
    }


@pytest.mark.parametrize("corner", [None, "Discount rate", 7.5])
@pytest.mark.parametrize("above", [[], [[None, "Low", "Mid", "High"], ["NPV", 1, 7.5, 9], []]])
def test_a_two_way_table_has_figures_for_headings_and_labels(corner, above):
    source = sheet(
        *above,
        ["NPV by rate and price"],
        [corner, *percent(-5, 0, 5)],
        [*percent(7), 2.5, 9.5, 15.5],
        [*percent(8), 1.5, 7.5, 13.5],
    )
    assert rows(source)["8%"] == {"-5%": "1.5", "0%": "7.5", "5%": "13.5"}


def test_a_withheld_figure_neither_names_its_row_nor_joins_its_neighbour():
    source = sheet([None, "Men", "Women"], ["Hull", "x", 6], ["York", 7, "x"], ["Bath", 8, 9])
    assert rows(source)["Hull"] == {"Men": "x", "Women": "6"}
    assert rows(source)["York"] == {"Men": "7", "Women": "x"}


def test_a_lettered_year_and_a_confidence_level_are_headings():
    assert rows(sheet(["Sector", 2014, 2015, "2016b"], ["Farms", 1, 5, 6]))["Farms"]["2016b"] == "6"
    source = sheet(["Trait", "95% confidence interval"], ["Health"], ["Sleep"], ["Nights"], ["Poor", 3.5])
    assert source.tables[0].rows[0].cells[0].headings == ("95% confidence interval",)


def test_a_group_indented_under_a_row_of_figures_is_part_of_it():
    source = sheet([None, "Staff"], ["Ferries", 90], ["  By deck"], ["    Upper", 40])
    assert list(rows(source)) == ["Ferries", "Ferries > By deck > Upper"]


@pytest.mark.parametrize("odd", [":", "2014", ""])
@pytest.mark.parametrize("place", [0, 2])
def test_a_long_download_keeps_each_key_under_its_heading(odd, place):
    values = ["5.5", "6.5", "7.5", "8.5"]
    values[place] = odd
    lines = [f"Malta,F,15-24,{2020 + at},{value}" for at, value in enumerate(values)]
    source = read("\n".join(["geo,sex,age,year,value", *lines]))
    assert [len(table.rows) for table in source.tables] == [4]
    assert rows(source) == {"Malta": {"sex": "F", "age": "15-24", "year": "2023", "value": "8.5"}}


@pytest.mark.parametrize(("comma", "first"), [(", ", "5.5"), (",", "#DIV/0!")])
def test_a_download_may_have_spaces_after_its_commas_or_open_with_an_error(comma, first):
    lines = ["year,quarter,route,measure,value", f"2024,Q1,Arran,Fares,{first}", "2024,Q2,Arran,Fares,6.5"]
    [table] = read_source("\n".join([*lines, "2024,Q3,Bute,Fares,7.5"]).replace(",", comma).encode(), "a.csv").tables
    assert [(row.cells[-1].headings, row.cells[-1].text) for row in table.rows[1:]] == [
        (("value",), "6.5"),
        (("value",), "7.5"),
    ]


def test_the_rows_of_a_long_download_share_their_equal_cells():
    source = read("geo,unit,year,value\n" + "".join(f"Area {at},Tonnes,2020,{at}.5\n" for at in range(500)))
    assert len({id(cell) for row in source.tables[0].rows for cell in row.cells}) == 502


def test_a_download_may_have_numbered_keys_and_open_with_withheld_values():
    lines = [f"Malta,Men,{2015 + at},{value}" for at, value in enumerate([*":::::", "5.5", "6.5", "7.5"])]
    assert [len(table.rows) for table in read("\n".join(["geo,sex,year,value", *lines])).tables] == [8]
    source = read("geo,sex,uom_id,value\nMalta,Men,81,5.5\nItaly,Men,81,6.5")
    assert rows(source)["Italy"] == {"sex": "Men", "uom_id": "81", "value": "6.5"}


def test_bands_down_the_side_are_labels():
    source = page("<th>Age<th>Riders", "<th>16 to 44<th>66.1", "<th>45+<td>60.3")
    assert rows(source) == {"16 to 44": {"Riders": "66.1"}, "45+": {"Riders": "60.3"}}


def test_an_empty_row_does_not_part_a_spanning_heading_from_those_under_it():
    book = workbook(Sheet1=[["Port", "Calls", "Wait"], [], [None, None, "from", "to"], ["Hull", 40, 2.5, 3.5]])
    book.active.merge_cells("C1:D1")
    assert rows(read(saved(book))) == {"Hull": {"Calls": "40", "Wait / from": "2.5", "Wait / to": "3.5"}}


def test_a_sign_in_a_column_of_units_leaves_the_figure_under_its_heading():
    (table,) = read_source(b"Line,Unit,Low,High\nMembers,thousands,180,420\nFee,$,49,59\n", "plan.csv").tables
    assert [(cell.text, cell.headings) for cell in table.rows[1].cells] == [("$49", ("Low",)), ("59", ("High",))]


def test_a_row_of_years_that_answers_when_is_no_header():
    (table,) = read_source(b"Line,Base,Upside\nNPV,6.5,31.5\nPayback year,2033,2031\nIRR,9%,21%\n", "plan.csv").tables
    assert [row.cells[0].headings for row in table.rows] == [("Base",)] * 3
