"""Usage: count.py RESULTS_DIR

Adds up the checks and Meson test logs that .ci/run left. Exits with 1 if anything failed.
"""

import json
import sys
from collections import Counter
from pathlib import Path


def count_tap(text: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in text.splitlines():
        if line.startswith("not ok "):
            counts["failed"] += 1
        elif line.startswith("ok "):
            counts["skipped" if "# SKIP" in line else "passed"] += 1
    return counts


def count_program(result: str, output: str) -> Counter[str]:
    """A program that lists no cases is one case, and one that dies has failed once more."""
    counts = count_tap(output)
    if result not in ("OK", "SKIP", "EXPECTEDFAIL"):
        counts["failed"] = max(counts["failed"], 1)
    elif not counts:
        counts["skipped" if result == "SKIP" else "passed"] = 1
    return counts


def main(results: Path) -> bool:
    checks = (results / "checks.tap").read_text()
    total = count_tap(checks)
    for log in sorted(results.glob("*.json")):
        for line in log.read_text().splitlines():
            program = json.loads(line)
            counts = count_program(program["result"], program["stdout"])
            if counts["failed"]:
                print(f"not ok - {log.stem}: {program['name']}")
            total += counts
    for line in checks.splitlines():
        if line.startswith("not ok "):
            print(line)
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")
    return total["failed"] == 0


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])))
