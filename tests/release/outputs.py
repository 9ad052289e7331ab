"""Runs a release's list of command lines, and reads what they write into plain data."""

import ast
import csv
import json
import math
import os
import random
import re
import shlex
import shutil
import struct
import subprocess
import wave
from pathlib import Path

RATE = 8000
MOST_KEPT = 40


def write_wav(path, n_channels, samples):
    with wave.open(str(path), "wb") as file:
        file.setparams((n_channels, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"={len(samples)}h", *(round(32768 * x) for x in samples)))


def write_tones(path, channels):
    """One second of a (frequency, amplitude) tone a channel, with five harmonics and some noise."""
    noise = random.Random(1)
    harmonics = list(enumerate([1, 0.03, 0.02, 0.01, 0.006, 0.004], start=1))
    samples = [
        sum(amplitude * share * math.sin(2 * math.pi * order * frequency * n / RATE)
            for order, share in harmonics) + 0.001 * (noise.random() - 0.5)
        for n in range(RATE) for frequency, amplitude in channels
    ]
    write_wav(path, len(channels), samples)


def write_room(path):
    """One second of noise, and in the second channel the same noise 1 ms later, with an echo."""
    noise = random.Random(2)
    sent = [0.5 * (noise.random() - 0.5) for _ in range(RATE + 9)]
    write_wav(path, 2, [sample for n in range(RATE)
                        for sample in (sent[n + 9], 0.5 * sent[n + 1] + 0.2 * sent[n])])


def write_inputs(folder):
    """Every release's record depends on these. Add files, but never change one."""
    write_tones(folder / "stereo.wav", [(443, 0.5), (590, 0.4)])
    write_tones(folder / "panned.wav", [(443, 0.5), (443, 0.2)])
    (folder / "points.c64").write_bytes(struct.pack("<12f", *(math.cos(n * n) for n in range(12))))
    (folder / "text.wav").write_text("This is not audio.\n")
    write_room(folder / "room.wav")
    write_wav(folder / "calibrator.wav", 1,
              [0.1 * math.sin(2 * math.pi * 1000 * n / RATE) for n in range(2 * RATE)])
    (folder / "microphone.txt").write_text('"A microphone"\n100\t-1.5\n1000\t0\n4000\t2\n')
    shutil.copy(Path(__file__).parent / "1.0.0/benchmark.json", folder)


def list_commands(release):
    lines = (release / "commands.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def read_table(rows):
    header, *body = rows
    if any(len(row) != len(header) for row in body):
        raise ValueError(f"a row does not fit the header {header}")
    return {"columns": header,
            "cells": {name: [row[i] for row in body] for i, name in enumerate(header)}}


def read_csv(text):
    lines = text.splitlines()
    notes = [re.fullmatch(r"# (\w+)(?:: |,)(.*)", line) for line in lines]
    return {"notes": {note[1]: note[2] for note in notes if note},
            **read_table(list(csv.reader(line for line in lines if not line.startswith("#"))))}


def read_peaks(text):
    tables = [[line.split() for line in part.splitlines()] for part in text.split("\n\n")]
    return {"peaks": read_table(tables[0]), "distortion": read_table(tables[1])}


def read_bench_table(text):
    rows = [re.split(r" {2,}", line) for line in text.splitlines() if line]
    top = next(i for i, row in enumerate(rows) if row[0] == "")
    return {"columns": rows[top][1:], "rows": [row[0] for row in rows[top + 1:]]}


def read_transform(text):
    """Each number is taken out of the text, whose every other character is compared."""
    text = re.sub(r"(?m)^[ \d]{5}\.\d{8} \(s\)$", "TIME (s)", text)
    number = r"-?\d+\.\d{10}"
    return {"text": re.sub(number, "X", text), "points": re.findall(number, text)}


def read_npy(data):
    start = 10 + struct.unpack_from("<H", data, 8)[0]
    header = ast.literal_eval(data[10:start].decode())
    return {"magic": data[:8].hex(), **header, "shape": list(header["shape"]),
            "levels": [level for level, in struct.iter_unpack("<f", data[start:])]}


def read_picture(data):
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        kind, size = "png", struct.unpack_from(">II", data, 16)
    elif data.startswith(b"%PDF-"):
        kind, size = "pdf", re.search(rb"/MediaBox \[ 0 0 (\d+) (\d+) \]", data).groups()
    else:
        kind, size = "svg", re.search(rb'<svg [^>]*viewBox="0 0 (\d+) (\d+)"', data).groups()
    return {"picture": kind, "width": int(size[0]), "height": int(size[1])}


def read_wav(data):
    encoding, channels, rate = struct.unpack_from("<HHI", data, data.index(b"fmt ") + 8)
    n_bytes, = struct.unpack_from("<I", data, data.index(b"data") + 4)
    return {"encoding": encoding, "channels": channels, "rate": rate, "bytes": n_bytes}


def read_titles(text):
    """Of a table for people, only the columns' titles are kept."""
    return {"columns": text.splitlines()[0].split()}


TEXT_READERS = {
    "spectrum": read_csv,
    "bands": read_csv,
    "response": read_csv,
    "levels": read_titles,
    "distortion": read_titles,
    "peaks": read_peaks,
    "info": lambda text: dict(line.split(": ", 1) for line in text.splitlines()),
    "window": lambda text: {"coefficients": text.splitlines()},
    "devices": lambda text: {"first": text.split()[:2]},
    "bench": read_bench_table,
}


def read_output(words, suffix, data):
    if not data:
        return None
    if "--version" in words:
        return re.sub(r"\d+(\.\d+)+", "VERSION", data.decode())
    if {"-h", "--help", "help"} & set(words):
        return data.decode().split()[0]
    if suffix in (".png", ".svg", ".pdf"):
        return read_picture(data)
    if suffix == ".npy":
        return read_npy(data)
    if suffix == ".wav":
        return read_wav(data)
    if suffix == ".c64":
        return {"points": [part for part, in struct.iter_unpack("<f", data)]}
    if suffix == ".csv":
        return read_csv(data.decode())
    if suffix == ".json" or "--json" in words:
        return json.loads(data)
    return TEXT_READERS.get(words[1], read_transform)(data.decode())


def thin(value):
    """Of a long list, only its length and evenly spaced items are kept."""
    if isinstance(value, dict):
        return {name: thin(member) for name, member in value.items()}
    if isinstance(value, list) and len(value) > MOST_KEPT:
        return {"length": len(value), "sample": value[::len(value) // MOST_KEPT + 1]}
    return value


def run(line, programs, folder):
    """Runs one line of commands.txt in a folder that write_inputs() has filled."""
    command, _, stdin = line.removeprefix("? ").partition(" < ")
    words = shlex.split(command)
    done = subprocess.run(
        [programs[words[0]], *words[1:]], cwd=folder, capture_output=True, check=False,
        input=(folder / stdin).read_bytes() if stdin else b"",
        env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "", "GSETTINGS_BACKEND": "memory"})
    messages = done.stderr.decode().splitlines()
    says_why = bool(messages) and messages[-1].startswith(words[0] + ": ")
    if line.startswith("? "):
        return {"accepted": done.returncode == 0 or (done.returncode == 1 and says_why)}

    here = os.fsencode(folder.resolve()) + b"/"  # a microphone's file is named in full
    result = {"status": done.returncode, "says_why": says_why,
              "stdout": read_output(words, "", done.stdout.replace(here, b"")), "file": None}
    if messages and messages[0].startswith("Running "):
        result["stderr"] = re.sub(r"\(.*\)", "(DEVICE)", messages[0])
    for path in Path(folder).glob("out.*"):
        data = path.read_bytes().replace(here, b"")
        path.unlink()
        result["file"] = read_output(words, path.suffix, data)
    return thin(result)
