"""How long 150 interview notes take to become a deck, from a cold start of the command. Run it on an idle machine.

usage: python -m benchmarks.deck [--runs N] [--keep FOLDER]

It prints the seconds of each run on each of three templates, and exits with 1 if a note is missing from a deck.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pptx

from tests.support import interviews, templates

TIEOUT = Path(sys.executable).with_name("tieout")
FIGURES = (
    "Head of Finance, Norvik: On-time delivery was 94% in 2021, 91% in 2022, 86% in 2023 and 82% in 2024",
    "Head of Finance, Norvik: Lead time in 2024: Leeds 5.1 weeks, Hull 3.8 weeks, Derby 3.2 weeks, Bristol 2.9 weeks",
)
NOTES = (*interviews.LINES, *FIGURES)


def seconds_to_build(notes: Path, template: Path, out: Path) -> float:
    """In a new home, so that nothing has been read beforehand."""
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        command = [TIEOUT, "slides", notes, "--template", template, "--out", out]
        subprocess.run(command, env=os.environ | {"TIEOUT_HOME": home}, check=True, capture_output=True)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the decks")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        notes = Path(scratch, "interviews.txt")
        notes.write_text("\n".join(NOTES), encoding="utf-8")
        for name, make in templates.TEMPLATES.items():
            template, out = Path(scratch, f"{name}-template.pptx"), Path(options.keep or scratch, f"{name}.pptx")
            template.write_bytes(make())
            times = ", ".join(f"{seconds_to_build(notes, template, out):.1f} s" for _ in range(options.runs))
            slides = pptx.Presentation(str(out)).slides
            spoken = "\n".join(each.notes_slide.notes_text_frame.text for each in slides if each.has_notes_slide)
            print(f"{name}: {len(NOTES)} notes, {len(slides)} slides, {times}")
            if missing := sum(note not in spoken for note in NOTES):
                sys.exit(f"{missing} notes are missing from {out.name}")


if __name__ == "__main__":
    main()
