from tests.toolbox.sources.making import read, rows, said
from toolbox import read_source

STATEMENT = """<table>
<tr><td></td><td></td><td colspan="6">Year ended June 30,</td></tr>
<tr><td>(in millions)</td><td></td><td colspan="3">2023</td><td colspan="3">2022<sup>1</sup></td></tr>
<tr><td>Revenues:</td></tr>
<tr><td style="padding-left:12pt">Retail<sup>(2)</sup></td><td></td><td>$</td><td>1,310</td><td></td>
    <td>$</td><td>1,204</td><td></td></tr>
<tr><td>Net result</td><td></td><td></td><td>( 41</td><td>)</td><td></td><td>3.5</td><td>%</td></tr>
</table>"""
STATEMENT_ROWS = {
    "Revenues > Retail": {"Year ended June 30, / 2023": "$1,310", "Year ended June 30, / 2022": "$1,204"},
    "Net result": {"Year ended June 30, / 2023": "(41)", "Year ended June 30, / 2022": "3.5%"},
}
STORY = "".join(
    f"<p>The {place} bakery opened in the spring and has since sold more loaves than its owners had dared to hope, "
    "which they put down to the weather, the new bus route and a long run of good luck with their ovens.</p>"
    for place in ("Leeds", "York", "Hull", "Ripon")
)


def web_page(article):
    menu = "".join(f'<a href="/{word}">{word}</a> ' for word in ("Home", "Markets", "Newsletters"))
    return (
        f"<html><head><title>Bakeries rise again</title></head><body><nav>{menu}</nav><article>{article}</article>"
        "<footer>Cookie settings and terms of use</footer></body></html>"
    )


def test_a_web_page_is_its_main_text():
    source = read(web_page(f"<h2>The north</h2>{STORY}<p>Sales were best in 2016<sup>[4]</sup> by far.</p>"))
    assert (source.kind, source.title, source.language) == ("html", "Bakeries rise again", "en")
    assert said(source)[-1] == "Sales were best in 2016 by far."
    assert "Newsletters" not in source.text
    assert "Cookie" not in source.text


def test_a_table_in_a_web_page_keeps_its_spans():
    assert rows(read(web_page(STORY + STATEMENT))) == STATEMENT_ROWS


def test_a_filing_loses_nothing_but_what_is_hidden():
    source = read(
        '<html><body><div style="display:none">tagging</div><script>var x</script><p><b>RESULTS</b></p>'
        f"<div>Sales were as follows:</div>{STATEMENT}</body></html><p>Short note.</p>"
    )
    assert said(source) == ["RESULTS", "Sales were as follows:", "Short note."]
    assert rows(source) == STATEMENT_ROWS
    table = source.tables[0]
    assert (table.headings, table.lead_in, table.corner) == (("RESULTS",), "Sales were as follows:", "(in millions)")


def test_cells_that_span_rows_shift_no_heading():
    source = read(
        "<table><caption>Staff</caption><tr><th rowspan=2>Region</th><th rowspan=2>Total</th>"
        "<th colspan=2>Part-time</th>"
        "<tr><th>Men</th><th>Women</th></tr><tr><th>North</th><td>90</td><td>10</td><td>25</td></tr></table>"
    )
    assert rows(source) == {"North": {"Total": "90", "Part-time / Men": "10", "Part-time / Women": "25"}}
    assert source.tables[0].headings == ("Staff",)


def test_a_header_row_that_lacks_its_corner_cell():
    source = read("<table><tr><td>2023</td><td>2022</td></tr><tr><td>Sales</td><td>480</td><td>455</td></tr></table>")
    assert rows(source) == {"Sales": {"2023": "480", "2022": "455"}}


def test_tables_that_only_lay_out_text_are_prose():
    source = read(
        "<table><tr><td>•</td><td>Sales rose. Costs fell.</td></tr><tr><td>•</td><td>Debt was repaid.</td></tr></table>"
    )
    assert said(source) == ["Sales rose.", "Costs fell.", "Debt was repaid."]
    assert not source.tables


def test_a_declared_encoding_is_followed():
    page = '<html><meta charset="windows-1251"><p>Выручка выросла.</p></html>'
    assert said(read(page.encode("cp1251"))) == ["Выручка выросла."]


def test_results_published_on_a_site_keep_every_statement():
    source = read(web_page(STORY).replace("<footer>", f"<div class='related'>{STATEMENT * 3}</div><footer>"))
    assert len(source.tables) == 3
    assert "Newsletters" not in source.text


def test_tags_left_open_lose_no_text():
    assert said(read("<html><body>" + "<div><font>Sales rose." * 400 + "<p>The end."))[-1] == "The end."


def test_a_preformatted_table():
    source = read("<html><body><pre>          2023   2022\nRetail     480    455\nTrade       90     85</pre></body>")
    assert rows(source)["Trade"] == {"2023": "90", "2022": "85"}


def test_a_page_may_leave_out_its_head_and_body_tags():
    page = f"<!doctype html><title>Bakeries</title><nav><a href='/'>Home</a></nav><main>{STORY}</main>"
    assert "The Ripon bakery opened" in read_source(page.encode(), "page.html").text
