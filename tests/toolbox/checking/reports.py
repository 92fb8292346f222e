"""Sources about invented companies."""

from toolbox.sources.reading import read_source


def table(*rows):
    return (
        "<table>" + "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows) + "</table>"
    )


def html(name, *body):
    return read_source(f"<!doctype html><html><body>{''.join(body)}</body></html>".encode(), name)


def text(content, name="note.txt"):
    return read_source(content.encode(), name)


def annual_report():
    years = ("Year ended June 30,", "2024", "2023", "2022")
    return html(
        "report.html",
        "<h1>Larkspur Kettles Inc. Annual Report</h1>",
        "<p>Larkspur makes kettles and toasters. This report covers the fiscal year ended June 30, 2024.</p>",
        "<h2>Income statement</h2><p>Amounts are in millions, except per share.</p>",
        table(
            years,
            ("Net sales", "$6,708", "$5,990", "$5,200"),
            ("Cost of sales", "(2,831)", "(2,640)", "(2,350)"),
            ("Gross profit", "3,877", "3,350", "2,850"),
            ("Research and development", "431", "402", "377"),
            ("Marketing", "612", "655", "590"),
            ("Operating income (loss)", "905", "612", "(84)"),
            ("Adjusted operating income", "1,010", "700", "45"),
            ("Net income (loss)", "688", "455", "(120)"),
            ("Diluted earnings per share", "$3.44", "$2.27", "$(0.60)"),
        ),
        "<h2>Net sales by segment</h2><p>In millions:</p>",
        table(
            years,
            ("Kettles", "$4,100", "$3,800", "$3,400"),
            ("Toasters", "2,008", "1,700", "1,400"),
            ("Spares", "600", "490", "400"),
        ),
        "<h2>Toasters segment</h2><p>In millions:</p>",
        table(years, ("Net sales", "$2,008", "$1,700", "$1,400"), ("Operating income", "150", "160", "90")),
        "<h2>Balance sheet</h2><p>In thousands:</p>",
        table(
            ("", "June 30, 2024", "June 30, 2023"),
            ("Inventories", "$812,400", "$901,300"),
            ("Long-term debt", "1,250,000", "1,400,000"),
        ),
        "<h2>The year in brief</h2>",
        "<p>We opened 47 stores in fiscal 2024. Our repair club now has more than 3 million members.</p>",
        "<p>The effective tax rate for fiscal 2024 and fiscal 2023 was 21.4% and 24.9%, respectively.</p>",
        "<p>We bought a factory in Portugal in March. It makes heating elements for all of our kettles.</p>",
        "<p>We did not pay a dividend. Our main rival is Siemens.</p>",
        "<h2>Outlook</h2>",
        "<p>We expect capital expenditures of $300 million to $340 million in fiscal 2025.</p>",
        "<p>We plan to enter the Brazilian market.</p>",
    )
