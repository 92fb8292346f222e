"""How often claims with a given `support` were true.

usage: python benchmarks/calibration.py ANSWERS.jsonl RESULTS.jsonl [ANSWERS.jsonl RESULTS.jsonl ...]
"""

import json
import sys
from collections import defaultdict
from pathlib import Path


def lines(path: str) -> list[dict[str, object]]:
    return [json.loads(line) for line in Path(path).read_text().split("\n") if line.strip()]


def main(paths: list[str]) -> None:
    bands: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    for answers, results in zip(paths[::2], paths[1::2], strict=True):
        is_true = {answer["id"]: answer["label"] == "supported" for answer in lines(answers)}
        for result in lines(results):
            support = float(str(result.get("support", 0)))
            bands[min(int(support * 5), 4)].append((support, is_true[result["id"]]))
    print("support    claims  mean  true")
    for band, cases in sorted(bands.items()):
        mean, true = (sum(column) / len(cases) for column in zip(*cases, strict=True))
        print(f"{band / 5:.1f}-{(band + 1) / 5:.1f}  {len(cases):8}  {mean:.2f}  {true:.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
