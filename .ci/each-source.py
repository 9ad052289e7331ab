"""Usage: each-source.py tidy|aarch64 BUILD_DIR [PATTERN]

Runs clang-tidy on every source of a build, or compiles its vector sources for aarch64.
A source that is built several times, once for each instruction set, is taken once.
PATTERN, such as "*-absent.c", narrows the sources.
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PREPROCESSOR_FLAGS = ("-I", "-D", "-U", "-isystem", "-std=", "-pthread")
# At its usual depth, the path analyser alone would take longer than all the builds together.
SHALLOW = ("-Xclang", "-analyzer-config", "-Xclang", "max-nodes=10000")


def list_sources(build: Path) -> dict[Path, list[str]]:
    sources: dict[Path, list[str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = (build / entry["file"]).resolve()
        flags = [word for word in shlex.split(entry["command"]) if word.startswith(PREPROCESSOR_FLAGS)]
        if build not in path.parents and (path not in sources or "-DTW_ISA=baseline" in flags):
            sources[path] = flags
    return sources


def list_commands(job: str, build: Path, pattern: str) -> list[list[str]]:
    sources = {path: flags for path, flags in list_sources(build).items() if path.match(pattern)}
    if job == "tidy":
        largest_first = sorted(sources, key=lambda path: -path.stat().st_size)
        return [["clang-tidy", "--quiet", str(path), "--", *sources[path], *SHALLOW] for path in largest_first]
    compiler = ["clang", "--target=aarch64-linux-gnu", "-isystem/usr/aarch64-linux-gnu/include"]
    return [
        [*compiler, "-Werror", "-S", "-o", os.devnull, *flags, str(path)]
        for path, flags in sources.items()
        if "-DTW_ISA=baseline" in flags
    ]


def main(job: str, build: Path, pattern: str = "*") -> bool:
    def run(command: list[str]) -> bool:
        done = subprocess.run(command, cwd=build, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            print(done.stdout + done.stderr, flush=True)
        return done.returncode == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        outcomes = list(pool.map(run, list_commands(job, build, pattern)))
    print(f"{job}: {sum(outcomes)} of {len(outcomes)} sources are clean")
    return bool(outcomes) and all(outcomes)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1], Path(sys.argv[2]).resolve(), *sys.argv[3:]))
