from tests.toolbox.sources.making import Pdf, read, said
from toolbox.sources.reading import read_source

FULL_LINE = "The group opened eleven shops in the north during the year, and it closed two of the older"


def headings_of(source, words):
    return next(passage.headings for passage in source.passages if words in passage.text)


def test_lines_become_sentences_in_paragraphs():
    pdf = Pdf().paragraph(FULL_LINE, "ones. Sales rose 4.5% to $480 million.").paragraph("Costs fell.")
    first, second, third = pdf.read().passages
    assert (first.text, second.text) == (f"{FULL_LINE} ones.", "Sales rose 4.5% to $480 million.")
    assert first.paragraph == second.paragraph != third.paragraph


def test_a_word_broken_at_a_line_end_is_mended_and_a_compound_is_kept():
    pdf = Pdf().paragraph(
        f"{FULL_LINE} ware-", f"houses. {FULL_LINE} long-", "term lets. All long-term lets were reviewed."
    )
    text = " ".join(said(pdf.read()))
    assert "older warehouses." in text
    assert "older long-term lets." in text


def test_a_sentence_runs_over_a_page_past_the_header_and_footer():
    pdf = Pdf()
    for number, place in enumerate(["Leeds", "York", "Hull", "Ripon"], 1):
        pdf.skip(-40).line("Harbour Foods annual review").skip(40)
        if number > 1:
            pdf.paragraph(f"ones near {place}. Trade in {place} was brisk.")
        pdf.paragraph(FULL_LINE.replace("the north", place)).skip(600).line(f"Page {number} of 4").page()
    source = pdf.read()
    carried = next(passage for passage in source.passages if passage.text.endswith("of the older ones near Hull."))
    assert carried.page == 2
    assert next(passage.page for passage in source.passages if "Trade in Hull" in passage.text) == 3
    assert "Page" not in source.text
    assert source.text.count("annual review") == 1
    assert source.page_count == 4


def test_two_columns_are_read_one_after_the_other():
    left = [
        "Sales in the shops rose by four per cent in the year,",
        "helped by the warm summer and by the opening of",
        "the new market hall in the middle of the old town,",
        "which drew more visitors than had been planned for.",
    ]
    right = [
        "Sales to the trade fell by two per cent in the year,",
        "because two of the largest hotel customers chose",
        "to bake their own bread rather than to buy it in,",
        "and a third closed for most of the winter season.",
    ]
    pdf = Pdf().heading("A review of the year in each of the two businesses of the group and their markets", 12)
    for one, other in zip(left, right, strict=True):
        pdf.put(one)
        pdf.line(other, 310)
    source = pdf.read()
    assert said(source)[1:] == [" ".join(left), " ".join(right)]
    assert not source.tables


def test_each_bullet_is_a_passage():
    pdf = Pdf().paragraph("Highlights of the year include:")
    for text in ("sales of $480 million", "eleven new shops"):
        pdf.put("•")
        pdf.line(text, 75)
    source = pdf.read()
    assert said(source)[1:] == ["sales of $480 million", "eleven new shops"]
    assert not source.tables


def test_a_footnote_mark_leaves_a_sentence_whole():
    source = Pdf().paragraph("Margins in 2016^1^ were the best since 2009^(2)(3)^, on 400 m^2^ of floor.").read()
    assert said(source) == ["Margins in 2016 were the best since 2009, on 400 m2 of floor."]


def test_a_passage_knows_its_segment_and_subheading_and_no_stale_one():
    pdf = Pdf().heading("Segments", 14).heading("Retail", 12).heading("Revenues").paragraph("Revenues rose 5% in all.")
    pdf.heading("Trade", 12).paragraph("Revenues fell 2% in all.").heading("Funding", 14).paragraph("Debt was repaid.")
    source = pdf.read()
    assert headings_of(source, "rose 5%") == ("Segments", "Retail", "Revenues")
    assert headings_of(source, "fell 2%") == ("Segments", "Trade")
    assert headings_of(source, "Debt") == ("Funding",)


def test_segments_set_in_the_style_of_their_subheadings():
    pdf = Pdf()
    for segment, change in (("Retail", "rose"), ("Trade", "fell")):
        pdf.heading(segment).heading("Market").paragraph("It was calm.").heading("Revenues").paragraph(
            f"They {change}."
        )
    source = pdf.read()
    assert headings_of(source, "rose") == ("Retail", "Revenues")
    assert headings_of(source, "fell") == ("Trade", "Revenues")


def test_a_run_in_heading_covers_only_its_paragraph():
    pdf = Pdf()
    pdf.paragraph("Sales rose 5% in the year.", x=pdf.put("Europe.", bold=True) + 3).paragraph("Group debt fell.")
    source = pdf.read()
    assert (headings_of(source, "Sales rose"), headings_of(source, "Group debt")) == (("Europe",), ())


def test_a_watermark_is_not_read_into_the_text():
    pdf = Pdf().paragraph(FULL_LINE, "ones.")
    pdf.canvas.rotate(45)
    pdf.canvas.drawString(600, 400, "DRAFT")
    assert said(pdf.read()) == [f"{FULL_LINE} ones."]


def test_the_title_of_a_filing_comes_from_its_cover():
    pdf = Pdf("0000012345-23-000007").heading("FORM 10-K", 14).paragraph("For the fiscal year ended December 31, 2022")
    pdf.heading("Harbour Foods Inc.", 18).paragraph("(Exact name of registrant as specified in its charter)")
    assert pdf.read().title == "Harbour Foods Inc. Form 10-K 2022"


def test_a_title_is_the_stated_one_then_the_printed_one_then_the_file_name():
    def title(stated, printed):
        pdf = Pdf(stated).heading(printed, 16).paragraph(FULL_LINE, "ones.")
        return read(pdf.data(), "files/review.pdf").title

    assert title("Annual Review 2023", "Our Year") == "Annual Review 2023"
    assert title("Microsoft Word - final_v3.docx", "Our Year") == "Our Year"
    assert title("untitled", "") == "review.pdf"


def test_a_long_read_reports_its_progress():
    pdf, steps = Pdf(), []
    for number in range(25):
        pdf.paragraph(f"Shop {'I' * number} did well.").page()
    read_source(pdf.data(), "long.pdf", progress=lambda step, done=0, total=0: steps.append((done, total)))
    assert steps == [(0, 25), (10, 25), (20, 25)]


def slide():
    pdf = Pdf()
    pdf.canvas.setPageSize((960, 540))
    return pdf.skip(260).heading("The year in brief", 24).skip(20)


def test_the_text_boxes_of_a_slide_are_read_one_at_a_time():
    pdf = slide()
    for x, segment, change in ((50, "Retail", "rose 5%"), (400, "Trade", "fell 2%")):
        pdf.line(segment, x, bold=True).paragraph(f"• Revenue {change} as prices and", "volumes moved", x=x).skip(-46)
    source = pdf.read()
    assert headings_of(source, "Revenue fell 2% as prices and volumes moved") == ("The year in brief", "Trade")
    assert not source.tables


def test_a_headline_figure_keeps_its_caption():
    pdf = slide()
    for x, figure, caption in ((50, "€730m", "Group revenue"), (400, "11.4%", "Operating margin")):
        pdf.line(figure, x, size=30).skip(10).line(caption, x).skip(-34)
    assert said(pdf.read())[1:] == ["€730m Group revenue", "11.4% Operating margin"]


def test_commentary_beside_a_table_stays_out_of_it():
    pdf = slide().row("", "2023", "2022").row("Retail", "480", "457").row("Trade", "210", "214").skip(-42)
    source = pdf.paragraph("• Retail gained 2 points of share", "• Trade lost €9m of orders", x=500).read()
    assert [[cell.text for cell in row.cells] for row in source.tables[0].rows] == [["480", "457"], ["210", "214"]]
    assert said(source)[-1] == "Trade lost €9m of orders"


def test_list_items_know_their_depth():
    pdf = Pdf().paragraph("We offer these.").line("• Repairs").line("– Descaling.", 70).line("2) Spares are sold.")
    assert [(p.role, p.depth) for p in pdf.read().passages] == [("prose", 0), ("item", 0), ("item", 1), ("item", 0)]


def test_a_total_that_ends_each_page_is_no_footer():
    pdf = Pdf()
    for place, shops, cafes in (("Leeds", 310, 140), ("York", 220, 150)):
        pdf.heading(f"Outlets in {place}").row("", "2024")
        pdf.row(f"{place} shops", str(shops)).row(f"{place} cafes", str(cafes)).row("Total", str(shops + cafes)).page()
    text = pdf.read().text
    assert "450" in text
    assert "370" in text
