import io

import pytest
from reportlab.platypus import SimpleDocTemplate, Table

from tests.toolbox.sources.making import WIDTH, Pdf, read, rows, said

PERIODS = [("Three Months Ended", 275, 402), ("Six Months Ended", 415, 542)]


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("align", ["left", "centre", "right"])
def test_a_spanning_heading_reaches_the_columns_under_it(ruled, align):
    pdf = Pdf().spans(*PERIODS, ruled=ruled, align=align).row("(in millions)", "2023", "2022", "2023", "2022")
    source = pdf.row("Revenue", "480", "455", "930", "902").row("Profit", "41", "(7)", "80", "12").read()
    assert rows(source)["Profit"] == {
        "Three Months Ended / 2023": "41",
        "Three Months Ended / 2022": "(7)",
        "Six Months Ended / 2023": "80",
        "Six Months Ended / 2022": "12",
    }
    assert source.tables[0].corner == "(in millions)"


def test_a_rule_limits_a_heading_to_its_own_columns():
    pdf = Pdf().spans(("Europe", 275, 472), ruled=True).row("", "Shops", "Online", "Trade", "Group")
    source = pdf.row("Revenue", "10", "20", "30", "95").row("Profit", "1", "2", "3", "9").read()
    assert rows(source)["Profit"] == {
        "Europe / Shops": "1",
        "Europe / Online": "2",
        "Europe / Trade": "3",
        "Group": "9",
    }


def test_a_year_centred_over_three_columns_heads_all_of_them():
    at = (250, 305, 360, 430, 485, 540)
    pdf = Pdf().spans(("2023", 225, 360), ("2022", 405, 540)).row("", *["Gross", "Tax", "Net"] * 2, at=at)
    source = pdf.row("Gains", "100", "(20)", "80", "50", "(10)", "40", at=at).read()
    assert list(rows(source)["Gains"]) == [
        f"{year} / {part}" for year in (2023, 2022) for part in ("Gross", "Tax", "Net")
    ]


def test_a_wrapped_heading_stays_over_its_own_column():
    pdf = Pdf().row("", "", "Organic", "").row("", "Sales", "growth", "Margin")
    source = pdf.row("Retail", "480", "4.1%", "12.0%").row("Trade", "210", "2.2%", "8.5%").read()
    assert rows(source)["Trade"] == {"Sales": "210", "Organic growth": "2.2%", "Margin": "8.5%"}


def test_blank_cells_and_empty_columns_shift_nothing():
    pdf = Pdf().row("", "2024", "2023", "2022", "2021")
    source = pdf.row("Disposals", "", "", "12", "").row("Grants", "", "5", "", "7").read()
    assert rows(source) == {"Disposals": {"2022": "12"}, "Grants": {"2023": "5", "2021": "7"}}


def test_signs_that_stand_apart_join_their_figures():
    pdf = Pdf().row("", "2023", "2022", "Change")
    for text, x in [("$", 280), (")", 333), ("$", 350), ("%", 476)]:
        pdf.put(text, x)
    pdf.row("Net result", "(1,234", "560", "12.5").put("pts", 476)
    source = pdf.row("Margin", "—", "n/a", "1.2").read()
    assert rows(source) == {
        "Net result": {"2023": "$(1,234)", "2022": "$560", "Change": "12.5%"},
        "Margin": {"2023": "—", "2022": "n/a", "Change": "1.2 pts"},
    }


def test_footnote_marks_never_fuse_with_years_labels_or_figures():
    pdf = Pdf().row("", "H1 2017", "H1 2016^1^").row("Revenue^(2)^", "480^3^", "455").row("Profit", "41", "38")
    source = pdf.skip(8).line("^1^ Restated for the sale of the bakeries.").read()
    assert rows(source)["Revenue"] == {"H1 2017": "480", "H1 2016": "455"}
    assert said(source) == ["(1) Restated for the sale of the bakeries."]


def test_a_european_statement_with_notes_units_and_spaced_thousands():
    pdf = Pdf().row("", "", "2023", "2022").row("", "Note", "€m", "€m")
    source = pdf.row("Revenue", "3", "11 189,5", "10 402,0").row("Tax", "", "-1 020,3", "-980,1").read()
    assert rows(source) == {
        "Revenue": {"Note": "3", "2023 €m": "11 189,5", "2022 €m": "10 402,0"},
        "Tax": {"2023 €m": "-1 020,3", "2022 €m": "-980,1"},
    }


def test_wrapped_labels_are_joined_wherever_their_figures_are_set():
    pdf = Pdf().row("", "2023", "2022").row("Purchases of property, plant and")
    pdf.row("equipment", "(90)", "(80)", indent=8)
    pdf.row("Cash paid for businesses, net of", "(15)", "(4)").row("cash acquired", indent=8)
    pdf.put("Proceeds from the sale of the Northern")
    pdf.skip(6).row("", "33", "2").skip(-8).row("Bakeries division")
    assert list(rows(pdf.row("Other", "1", "1").read())) == [
        "Purchases of property, plant and equipment",
        "Cash paid for businesses, net of cash acquired",
        "Proceeds from the sale of the Northern Bakeries division",
        "Other",
    ]


@pytest.mark.parametrize("indent", [0, 10])
def test_a_group_of_rows_ends_at_its_total(indent):
    pdf = Pdf().row("", "2023", "2022").row("Revenues:")
    pdf.row("Europe", "300", "280", indent=indent).row("Asia", "180", "175", indent=indent)
    source = pdf.row("Total revenues", "480", "455").row("Interest", "9", "8").read()
    assert list(rows(source)) == ["Revenues > Europe", "Revenues > Asia", "Revenues > Total revenues", "Interest"]


def test_a_segment_holds_its_rows_until_the_next_segment():
    pdf = Pdf().row("", "2023", "2022")
    for segment in ("Retail", "Trade"):
        pdf.row(segment, bold=True).row("Sales", "300", "280").row("of which online", "30", "20", indent=10)
        pdf.row("Profit", "31", "28")
    assert list(rows(pdf.read()))[2:] == [
        "Retail > Profit",
        "Trade > Sales",
        "Trade > Sales > of which online",
        "Trade > Profit",
    ]


def test_a_new_period_in_mid_table_replaces_the_old_and_keeps_the_columns():
    pdf = Pdf().spans(("Year ended June 30, 2023", 275, 472), ruled=True).row("", "Retail", "Trade", "Total")
    pdf.row("Sales", "300", "180", "480").spans(("Year ended June 30, 2022", 275, 472), ruled=True)
    first, second = pdf.row("Sales", "280", "175", "455").row("Profit", "1", "2", "3").read().tables
    assert first.rows[0].cells[1].headings == ("Year ended June 30, 2023", "Trade")
    assert second.rows[0].cells[1].headings == ("Year ended June 30, 2022", "Trade")


@pytest.mark.parametrize("header_repeats", [True, False])
def test_a_table_that_runs_over_a_page_keeps_its_headings_and_lead_in(header_repeats):
    pdf = Pdf().heading("Costs").paragraph("Costs by kind were as follows (in thousands):")
    pdf.row("", "2023", "2022").row("Wages", "120", "110").row("Rent", "40", "38").page()
    if header_repeats:
        pdf.row("", "2023", "2022")
    source = pdf.row("Power", "12", "9").row("Freight", "7", "6").read()
    last = source.tables[-1]
    assert rows(source)["Freight"] == {"2023": "7", "2022": "6"}
    assert (last.rows[-1].page, last.headings) == (2, ("Costs",))
    assert last.lead_in == "Costs by kind were as follows (in thousands):"


def test_a_table_without_a_header_borrows_none_from_an_earlier_one():
    pdf = Pdf().row("", "2023", "2022").row("Wages", "120", "110").row("Rent", "40", "38").skip(8)
    pdf.paragraph("The leases of the two depots fall due as follows:").row("Leeds", "5", "6").row("Hull", "7", "8")
    assert [cell.headings for cell in pdf.read().tables[1].rows[0].cells] == [(), ()]


def test_a_centred_title_between_two_tables_is_no_column_heading():
    pdf = Pdf()
    for title in ("Income Statement", "Balance Sheet"):
        pdf.line(title, 295, align="centre", bold=True).line("(In thousands)", 295, align="centre").skip(6)
        pdf.row("", "", "2023", "2022", "2021").row(f"{title} total", "", "5", "6", "7").row(
            "Other", "", "1", "2", "3"
        ).skip(10)
    table = pdf.read().tables[1]
    assert (table.headings, table.lead_in) == (("Balance Sheet",), "(In thousands)")
    assert table.rows[0].cells[0].headings == ("2023",)


def test_guidance_in_words_and_ranges():
    at = (380, 540)
    pdf = Pdf().row("", "Prior outlook", "New outlook", at=at, bold=True)
    pdf.row("Sales", "about $1.9 billion", "$2.0 billion to $2.1 billion", at=at)
    source = pdf.row("Growth", "4% to 5%", "no change", at=at).row("Openings", "25-30", "30", at=at).read()
    assert rows(source) == {
        "Sales": {"Prior outlook": "about $1.9 billion", "New outlook": "$2.0 billion to $2.1 billion"},
        "Growth": {"Prior outlook": "4% to 5%", "New outlook": "no change"},
        "Openings": {"Prior outlook": "25-30", "New outlook": "30"},
    }


def test_a_boxed_table_with_merged_cells():
    cells = [
        ["", "Volume", "", "", "Price"],
        ["", "Shops", "Online", "Trade", "Mix"],
        ["Tea", "1", "2", "3", "4"],
        ["Jam", "5", "", "7", "8"],
    ]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("SPAN", (1, 0), (3, 0))]
    file = io.BytesIO()
    SimpleDocTemplate(file).build([Table(cells, colWidths=80, style=style)])
    assert rows(read(file.getvalue()))["Jam"] == {"Volume / Shops": "5", "Volume / Trade": "7", "Price / Mix": "8"}


def test_a_table_printed_sideways():
    pdf = Pdf()
    pdf.canvas.translate(WIDTH, 0)
    pdf.canvas.rotate(90)
    source = pdf.skip(300).spans(*PERIODS, ruled=True).row("", *["2023", "2022"] * 2).row("Sales", *"1234").read()
    assert rows(source)["Sales"]["Six Months Ended / 2023"] == "3"


def test_the_scale_given_for_a_whole_part_reaches_its_tables():
    pdf = Pdf().heading("Item 7. Review of the Year (amounts in millions)").paragraph("It was a quiet year for all.")
    source = pdf.heading("Sales").row("", "2023", "2022").row("Retail", "5", "6").row("Trade", "7", "8").read()
    assert source.tables[0].lead_in == "(amounts in millions)"


def test_a_table_of_all_segments_is_not_under_the_last_one():
    pdf, segments = Pdf().heading("Segments", 14), ("Retail", "Trade", "Online")
    for segment in segments:
        pdf.heading(segment).paragraph(f"The {segment} business had a quiet year.")
    pdf.row("", "2023", "2022")
    for segment in segments:
        pdf.row(segment, "5", "6")
    assert pdf.read().tables[0].headings == ("Segments",)


def test_a_row_of_ratios_is_not_a_new_header():
    pdf = Pdf().row("", "2023", "2022").row("Cash", "5", "6").row("Current ratio", "1.4:1", "1.6:1")
    assert rows(pdf.row("Stock", "7", "8").read())["Stock"] == {"2023": "7", "2022": "8"}


def test_numbered_paragraphs_are_not_a_table():
    pdf = Pdf()
    for number in ("10.1*", "10.2*", "10.3*"):
        pdf.put(number)
        pdf.paragraph("A lease of the shop in the old town and of the yard behind it, as it was made", "in May.", x=110)
    source = pdf.read()
    assert not source.tables
    assert sum("lease of the shop" in text for text in said(source)) == 3
