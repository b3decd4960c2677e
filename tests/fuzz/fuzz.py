"""Runs libFuzzer on each reader, seeded from the test data. Usage: fuzz.py BUILD-FOLDER [SECONDS [FORMAT...]]"""
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data"
SNAPSHOT_HEADER_BYTES = 12

# For each format: its samples, and the longest input worth trying.
FORMATS: dict[str, tuple[str, int]] = {
    "hotspot": ("hotspot/**/*.zst", 16_000),
    "text": ("text/*", 6_000),
    "jfr": ("jfr/*", 260_000),
    "graal": ("graal/**/*.zst", 8_000),
    "bgv": ("graal/**/*.bgv.zst", 40_000),
    "g1": ("g1/**/*.zst", 6_000),
    "systemds": ("systemds/*", 6_000),
    "snapshot": ("snapshots/*.jitlens", 100_000),
}


def unpacked(path: Path) -> bytes:
    packed = path.read_bytes()[SNAPSHOT_HEADER_BYTES if path.suffix == ".jitlens" else 0 :]
    return subprocess.run(["zstd", "-dcf"], input=packed, capture_output=True, check=True).stdout


def seeds(name: str, sample: bytes, longest: int) -> list[bytes]:
    """Text is also seeded with its start joined to later stretches, as its sections lie far apart."""
    if name in ("jfr", "bgv", "snapshot") or len(sample) <= longest:
        return [sample[:longest]]
    starts = [sample.find(b"\n", len(sample) * tenth // 10) for tenth in (0, 2, 5, 8)]
    return [sample[:300] + sample[start : start + longest - 300] for start in starts]


def fuzz(build: Path, name: str, seconds: int) -> bool:
    pattern, longest = FORMATS[name]
    corpus = build / "corpus" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, path in enumerate(sorted(DATA.glob(pattern))):
        for part, seed in enumerate(seeds(name, unpacked(path), longest)):
            (corpus / f"seed-{number}-{part}").write_bytes(seed)
    log = build / f"{name}.log"
    with log.open("w") as output:
        done = subprocess.run(
            [build / "fuzz_readers", corpus, f"-max_total_time={seconds}", f"-max_len={longest}", "-timeout=20",
             f"-artifact_prefix={build}/{name}-"],
            env=os.environ | {"JITLENS_FUZZ_FORMAT": name}, stdout=output, stderr=output, check=False)
    print(f"{name}: {log.read_text(errors='replace').splitlines()[-1] if done.returncode == 0 else f'FAULT, see {log}'}", flush=True)
    return done.returncode == 0


def main() -> int:
    build = Path(sys.argv[1])
    seconds = int(sys.argv[2]) if len(sys.argv) > 2 else 300
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(lambda name: fuzz(build, name, seconds), sys.argv[3:] or FORMATS))) else 1


if __name__ == "__main__":
    sys.exit(main())
