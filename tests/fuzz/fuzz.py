"""Runs libFuzzer on each reader, seeded from the test data. Usage: fuzz.py BUILD-FOLDER [SECONDS [FORMAT...]]"""
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jfr_seeds

DATA = Path(__file__).resolve().parent.parent / "data"
SNAPSHOT_HEADER_BYTES = 12

# For each format: its samples, and the longest input worth trying. The time for an input grows with its length.
FORMATS: dict[str, tuple[str, int]] = {
    "hotspot": ("hotspot/**/*.zst", 4_000),
    "text": ("text/*", 2_000),
    "jfr": ("jfr/*", 5_000),
    "graal": ("graal/**/*.zst", 2_000),
    "bgv": ("graal/**/*.bgv.zst", 12_000),
    "g1": ("g1/**/*.zst", 3_000),
    "systemds": ("systemds/*", 2_000),
    "snapshot": ("snapshots/*.jitlens", 28_000),
}
# ASan would take longer to note the stack of each allocation than a reader takes. Run a fault's input again to see them.
ASAN_OPTIONS = "malloc_context_size=0:quarantine_size_mb=64"


def unpacked(path: Path) -> bytes:
    packed = path.read_bytes()[SNAPSHOT_HEADER_BYTES if path.suffix == ".jitlens" else 0 :]
    return subprocess.run(["zstd", "-dcf"], input=packed, capture_output=True, check=True).stdout


def seeds(name: str, sample: bytes, longest: int) -> list[bytes]:
    """Text gives its start joined to many later stretches. libFuzzer drops those that reach nothing new."""
    if name == "jfr":
        return jfr_seeds.excerpts(sample)
    if name in ("bgv", "snapshot") or len(sample) <= longest:
        return [sample[:longest]]
    head = sample[: sample.rfind(b"\n", 0, 300) + 1]
    places = range(0, len(sample), max(longest // 2, len(sample) // 20))
    starts = {sample.find(mark, place) + 1 for place in places for mark in (b"\n", b"\n<task ")} - {0}
    return [sample[:longest]] + [(head + sample[start : start + longest])[:longest] for start in sorted(starts)]


def fuzz(build: Path, name: str, seconds: int) -> bool:
    pattern, longest = FORMATS[name]
    corpus = build / "corpus" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, path in enumerate(sorted(DATA.glob(pattern))):
        for part, seed in enumerate(seeds(name, unpacked(path), longest)):
            (corpus / f"seed-{number}-{part}").write_bytes(seed)
    # The views take far longer than the readers, so they join only at the end, on the inputs found by then.
    for stage, time in (("read", seconds - seconds // 6), ("show", seconds // 6)):
        log = build / f"{name}-{stage}.log"
        with log.open("w") as output:
            done = subprocess.run(
                [build / "fuzz_readers", corpus, f"-max_total_time={max(time, 1)}", f"-max_len={longest}", "-timeout=20",
                 "-entropic_scale_per_exec_time=1", f"-artifact_prefix={build}/{name}-"],
                env=os.environ | {"JITLENS_FUZZ_FORMAT": name, "JITLENS_FUZZ_STAGE": stage, "ASAN_OPTIONS": ASAN_OPTIONS},
                stdout=output, stderr=output, check=False)
        if done.returncode != 0:
            print(f"{name}, {stage}: FAULT, see {log}", flush=True)
            return False
        print(f"{name}, {stage}: {log.read_text(errors='replace').splitlines()[-1]}", flush=True)
    return True


def main() -> int:
    build = Path(sys.argv[1])
    seconds = int(sys.argv[2]) if len(sys.argv) > 2 else 300
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(lambda name: fuzz(build, name, seconds), sys.argv[3:] or FORMATS))) else 1


if __name__ == "__main__":
    sys.exit(main())
