#!/usr/bin/env python3
"""Usage: record.py BUILD_DIR RELEASE_DIR

Records what a build writes and stores, for the tests to replay against later builds. RELEASE_DIR
must hold commands.txt, with command lines for what no earlier release had.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
import outputs

SCHEMA = "org.twiddle.Twiddle"
SETTINGS = {
    "window-width": "1111", "window-height": "777", "window-maximized": "true",
    "recent-files": r"[b'/music/Gr\303\274\303\237e, take 2.flac', b'/music/latin-1 \351.wav']",
    "size": "'1000'", "algorithm": "'dft'", "backend": "'cpu'", "window": "'blackman-harris'",
    "beta": "'8.6'", "overlap": "'62.5'", "average": "'max'", "scale": "'dbfs/hz'",
    "smoothing": "'1/6'", "frequency-axis": "'log'", "min-level": "'-110'", "max-level": "'-3.5'",
    "settings-version": "2", "learn-progress": "(1, ['circle', 'sum'])", "method": "'reassigned'",
    "colours": "'grey'", "weighting": "'a'", "fraction": "'12'", "calibration": "'113.5'",
    "unit": "'dB re 1 µPa'", "microphone": "b'microphone.txt'",
}
BENCHMARK = ("bench stereo.wav --workload redraw -N 64,256 -a tuned "
             "--threads 2 --repeats 5 --budget 30 --json")


def capture(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def check_flags_are_used(lines, programs):
    commands = re.findall(r"(?m)^  (\w+) ", capture(programs["twiddle-cli"], "--help"))
    for start in [["twiddle"]] + [["twiddle-cli", command] for command in commands]:
        text = capture(programs[start[0]], *start[1:], "--help")
        flags = set(re.findall(r"(?m)(?:^  |^  -\w, )(--[\w-]+)", text))
        flags |= set(re.findall(r"(?m)^  (-\w),", text))
        for words in (re.split("[ =]", line.removeprefix("? ")) for line in lines):
            if words[:len(start)] == start:
                flags -= set(words)
        if flags:
            sys.exit(f"No line of commands.txt gives {' '.join(start)} these: {sorted(flags)}")


def record_settings(build, folder):
    environment = {**os.environ, "GSETTINGS_BACKEND": "keyfile", "XDG_CONFIG_HOME": str(folder)}

    def gsettings(verb, *words):
        return capture("gsettings", "--schemadir", build / "data", verb, SCHEMA, *words,
                       env=environment)

    for key in gsettings("list-keys").split():
        default = gsettings("get", key)
        gsettings("set", key, SETTINGS.get(key, default))
        if gsettings("get", key) == default:
            sys.exit(f"SETTINGS needs a value for {key} other than its default.")
    return (folder / "glib-2.0/settings/keyfile").read_text()


def main(build, release):
    programs = {"twiddle-cli": build / "src/cli/twiddle-cli", "twiddle": build / "src/ui/twiddle"}
    lines = outputs.list_commands(release)
    check_flags_are_used([line for pinned in release.parent.glob("*/commands.txt")
                          for line in outputs.list_commands(pinned.parent)], programs)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        outputs.write_inputs(folder)
        entries = [f"{json.dumps(line)}:\n  {json.dumps(outputs.run(line, programs, folder))}"
                   for line in lines]
        (release / "outputs.json").write_text("{\n" + ",\n".join(entries) + "\n}\n")
        shutil.copy(folder / "microphone.txt", release)
        (release / "settings.ini").write_text(record_settings(build, folder))
        (release / "benchmark.json").write_text(
            capture(programs["twiddle-cli"], *BENCHMARK.split(), cwd=folder))
    capture(build / "tests/release/write-saved-files", cwd=release)
    deck = release / "deck.json"
    deck.write_text(json.dumps(json.loads(deck.read_text())).replace('{"part"', '\n{"part"') + "\n")
    (release / "window.txt").write_text(
        capture(Path(__file__).parent / "../ui/with-display", build / "tests/release/test-window",
                "--describe", env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
