"""A benchmark of four invented carriers, from their pages to a deck. Usage: python run.py FOLDER"""

import csv
import json
import subprocess
import sys
from pathlib import Path

SOURCES = sorted(map(str, Path(__file__).with_name("sources").iterdir()))
LOCATION = "Where is the company based?"
DUTIES = "What are the responsibilities of the operations manager?"
SERVICES = "What services does the company offer?"
SERVICE_LINES = [
    "Road transport: trucks, haulage, delivery",
    "Warehousing: storage, inventory",
    "Customs: clearance, duties, tariffs",
]
PROPOSITIONS = ["Price: low cost, rates, discounts", "Speed: fast, same day", "Sustainability: emissions, renewable"]


def tieout(*arguments, stdin=""):
    command = ["tieout", *map(str, arguments)]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def batch(**requests):
    """Runs each request under its action's name. One process loads the models once for them all."""
    lines = (json.dumps({"id": action, "action": action, **request}) for action, request in requests.items())
    results = map(json.loads, tieout("batch", "-", stdin="\n".join(lines)).splitlines())
    return {result["id"]: result for result in results}


def column(grid, question):
    """A question's answers as notes, each with its firm and its quote."""
    cells = (cell for cell in grid["cells"] if cell["question"] == question)
    return [
        {"text": item["text"], "source": cell["title"], "evidence": item["evidence"]}
        for cell in cells
        for item in cell["items"]
    ]


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    results = batch(
        extract={"questions": [LOCATION, DUTIES, SERVICES], "sources": SOURCES},
        score={"categories": PROPOSITIONS, "sources": SOURCES},
    )
    for source in results["extract"]["unreadable"]:
        print(source["reason"], file=sys.stderr)
    duties, services = column(results["extract"], DUTIES), column(results["extract"], SERVICES)
    results |= batch(structure={"items": duties}, map={"items": services, "categories": SERVICE_LINES})
    (folder / "results.json").write_text(json.dumps(results, indent=2), encoding="utf-8")

    notes = folder / "responsibilities.csv"
    with notes.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("Source", "Note"), *((duty["source"], duty["text"]) for duty in duties)])
    print(tieout("slides", notes, "--out", folder / "responsibilities.pptx"))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else sys.exit(__doc__))
