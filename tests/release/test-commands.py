#!/usr/bin/env python3
"""Usage: test-commands.py RELEASE_DIR PROGRAM

Replays a release's command lines for one program, and compares what they write with its record.
Members, "#" lines, warnings, contenders, lessons and columns after the last may be added. Nothing
may go or change.
"""

import functools
import json
import operator
import re
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
import outputs

# These follow the machine, the moment or the version, so only their types are compared.
VARYING = re.compile(r"(?!duration_s|delay_s)\w+_s|runs|limit_flops|bound|date|program|processor|cores"
                     r"|memory_bytes|system|(file\d_)?device(_name)?|name|warnings|reason|title"
                     r"|lesson|exercises")
LEVELS = r"ch\d+|mid|side|levels|level_dbfs"
TOLERANCES = {
    LEVELS: 0.01,
    r"thd_db|thd_n_db|snr_db|cents": 0.1,
    r"frequency_hz|highest_sidelobe_db": 0.01,
    r"first_null_bins|noise_bandwidth_bins|scalloping_db": 1e-4,
    r"points": 5e-5,
    r"height": 42,  # three lines of the caption, which wraps by the font and the device's name
    r"coefficients|error|dc|delay_s": 1e-6,
    r"real|imaginary": 5e-5,
    r"coherence|\w+_percent": 1e-3,
    r"\w+_(db|dbc|dbfs|dbtp|lufs|lu|deg)(_ch\d+)?|.+[_:]ch\d+|enob|calibration": 0.01,
}
FIXED_DECIMALS = re.compile(LEVELS + r"|thd_db|thd_n_db|snr_db|cents|duration_s")
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?(e[-+]\d+)?")


def kind_of(value):
    if isinstance(value, str) and NUMBER.fullmatch(value):
        return "number as text"
    return type(value).__name__


def is_same_value(name, old, new):
    # A whole number stays whole, since a typed reader refuses 8000.0.
    if kind_of(old) != kind_of(new) and (kind_of(old), kind_of(new)) != ("float", "int"):
        return False
    if VARYING.fullmatch(name):
        return True
    if kind_of(old) not in ("int", "float", "number as text"):
        return old == new
    if isinstance(old, str) and FIXED_DECIMALS.fullmatch(name):
        if len(old.partition(".")[2]) != len(new.partition(".")[2]):
            return False
    for names, tolerance in TOLERANCES.items():
        if re.fullmatch(names, name):
            return abs(float(old) - float(new)) <= tolerance
    return old == new if isinstance(old, str) else abs(old - new) <= 1e-9


def differences(old, new, path="", name=""):
    """`name` is the member or column that the values belong to."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, member in old.items():
            if key in new:
                yield from differences(member, new[key], f"{path}.{key}",
                                       name if key == "sample" else key)
            else:
                yield f"{path}.{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and name != "warnings":
        if name == "columns":
            new = new[:len(old)]
        elif name == "rows" and isinstance(old[0], str):  # the titles in the table of bench
            new = [title for title in new if title in old]
        elif name == "parts":
            new = [part for part in new if part["id"] in {part["id"] for part in old}]
        elif name == "devices":  # only the first, the CPU, is on every machine
            old, new = old[:1], new[:1]
        elif name == "unavailable":
            old = [{key: "str" for key in old[0]}] * len(new)
            new = [{key: kind_of(value) for key, value in entry.items()} for entry in new]
        if len(old) != len(new):
            yield f"{path} had {len(old)} items and has {len(new)}"
        for i, pair in enumerate(zip(old, new)):
            yield from differences(*pair, f"{path}[{i}]", name)
    elif not is_same_value(name, old, new):
        yield f"{path} was {old!r:.200} and is {new!r:.200}"


def read_record(release):
    """What the release wrote, with the right value in place of each that it got wrong."""
    record = json.loads((release / "outputs.json").read_text())
    corrections = release / "corrections.json"
    for line, values in json.loads(corrections.read_text())["values"].items() if corrections.exists() else []:
        for path, value in values.items():
            *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
            functools.reduce(operator.getitem, steps, record[line])[last] = value
    return record


def main(release, program):
    programs = {program.name: program.resolve()}
    record = read_record(release)
    lines = [line for line in outputs.list_commands(release)
             if line.removeprefix("? ").split()[0] == program.name]
    assert lines
    has_failed = False
    print(f"1..{len(lines)}")
    with tempfile.TemporaryDirectory() as folder:
        outputs.write_inputs(Path(folder))
        for number, line in enumerate(lines, start=1):
            try:
                faults = list(differences(record[line], outputs.run(line, programs, Path(folder))))
            except (ValueError, LookupError, AttributeError, StopIteration) as error:
                faults = [f"cannot be read: {error!r}"]
            print(f"{'not ok' if faults else 'ok'} {number} - {line}")
            for fault in faults[:10]:
                print(f"# {fault}")
            has_failed |= bool(faults)
    return has_failed


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
