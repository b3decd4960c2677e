"""Makes the benchmark's inputs once: recordings of a real JVM where one is quick to make, else repeats of a sample."""
import os
import re
import shutil
import subprocess
import zipfile
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data"
LOGGING = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+LogCompilation"]
FORMAT_BYTES = 52_000_000
JAVA_HOME = next(Path("/usr/lib/jvm").glob("java-17-openjdk-*"))


def sample(name: str) -> bytes:
    return subprocess.run(["zstd", "-dc", DATA / name], capture_output=True, check=True).stdout


def renumbered(text: bytes, pattern: bytes, shifted: Callable[[bytes, int], bytes]) -> Iterator[bytes]:
    """Copies of the text without end, in each of which the pattern's one group has moved on."""
    pieces = re.split(pattern, text)
    originals = pieces[1::2]
    for copy in count():
        changed = {each: shifted(each, copy) for each in set(originals)}
        pieces[1::2] = [changed[each] for each in originals]
        yield b"".join(pieces)


def write_until_full(path: Path, copies: Iterator[bytes], head: bytes = b"") -> None:
    with path.open("wb") as out:
        out.write(head)
        while out.tell() < FORMAT_BYTES:
            out.write(next(copies))


class Inputs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def get(self, name: str) -> Path:
        """The file, which the method named like it makes if it is missing."""
        path = self.folder / name
        if not path.exists():
            print(f"making {name}", flush=True)
            partial = path.with_name("partial-" + name)
            getattr(self, "make_" + name.replace(".", "_"))(partial)
            partial.rename(path)
        return path

    def java(self, arguments: list[str], stdout: Path | None = None) -> None:
        with open(stdout or os.devnull, "wb") as out:
            subprocess.run([JAVA_HOME / "bin/java", *arguments], stdout=out, stderr=subprocess.DEVNULL, check=True)

    def big_log_program(self, rounds: int) -> list[str]:
        classes = self.folder / "classes"
        if not classes.exists():
            subprocess.run([JAVA_HOME / "bin/javac", "-d", classes, DATA / "workloads/BigLog.java"], check=True)
        return ["-XX:CompileThresholdScaling=0.1", "-cp", str(classes), "BigLog", str(rounds)]

    def make_small_log(self, path: Path) -> None:
        path.write_bytes(sample("hotspot/tour-jdk17.log.zst"))

    def make_large_log(self, path: Path) -> None:
        for rounds in count(24, 12):
            self.java([*LOGGING, f"-XX:LogFile={path}", *self.big_log_program(rounds)])
            if path.stat().st_size >= 100_000_000:
                return

    def make_large_log_zst(self, path: Path) -> None:
        subprocess.run(["zstd", "-qf", self.get("large.log"), "-o", path], check=True)

    def run_on_java_base(self, log: Path, options: list[str], tool: str, arguments: list[str]) -> None:
        """Records one of the JDK's tools at work on the sources of java.base."""
        work = self.folder / "work"
        with zipfile.ZipFile(JAVA_HOME / "lib/src.zip") as sources:
            names = [name for name in sources.namelist() if name.startswith("java.base/") and name.endswith(".java")]
            sources.extractall(work, names)
        (work / "files").write_text("\n".join(f'"{work / name}"' for name in names if "module-info" not in name))
        self.java([*LOGGING, f"-XX:LogFile={log}", "-Xmx3g", *options, "-m", tool,
                   "--patch-module", f"java.base={work / 'java.base'}", "-d", str(work / "out"), *arguments, f"@{work / 'files'}"])
        shutil.rmtree(work)

    def make_javac_log(self, path: Path) -> None:
        self.run_on_java_base(path, ["-XX:CompileThresholdScaling=0.1"], "jdk.compiler/com.sun.tools.javac.Main", ["-nowarn"])

    def make_javadoc_log(self, path: Path) -> None:
        """The one that the reader is not tuned on."""
        tags = [word for tag in ("apiNote", "implSpec", "implNote", "jls", "jvms", "revised") for word in ("-tag", tag)]
        self.run_on_java_base(path, ["-XX:CompileThresholdScaling=0.05"], "jdk.javadoc/jdk.javadoc.internal.tool.Main",
                              ["-quiet", "-Xdoclint:none", "--ignore-source-errors", "-use", *tags])

    def make_tenfold_log(self, path: Path) -> None:
        """The large log's events and tasks ten times over, with new compile ids, times and generated classes."""
        def shifted(found: bytes, copy: int) -> bytes:
            name, _, value = found.partition(b"='")
            if name == b"compile_id":
                return b"compile_id='%d" % (int(value) + copy * 100_000)
            return b"stamp='%.3f" % (float(value.replace(b",", b".")) + copy * 100) if value else b"Service%d" % copy

        text = self.get("large.log").read_bytes()
        events, events_end, tasks, tasks_end = (
            text.index(tag) for tag in (b"<writer ", b"<tty_done", b"<compilation_log", b"<hotspot_log_done"))
        with path.open("wb") as out:
            for before, start, end in ((0, events, events_end), (events_end, tasks, tasks_end)):
                out.write(text[before:start])
                copies = renumbered(text[start:end], rb"(compile_id='\d+|stamp='[\d.,]+|Service)", shifted)
                for _ in range(10):
                    out.write(next(copies))
            out.write(text[tasks_end:])

    def make_assembly_log(self, path: Path) -> None:
        self.java([*LOGGING, f"-XX:LogFile={path}", "-XX:+PrintAssembly", "-XX:-DisplayVMOutput", *self.big_log_program(1)])

    def make_text_txt(self, path: Path) -> None:
        self.java(["-XX:+UnlockDiagnosticVMOptions", "-XX:+PrintCompilation", "-XX:+PrintInlining", *self.big_log_program(40)], path)

    def make_compilations_txt(self, path: Path) -> None:
        self.java(["-XX:+PrintCompilation", *self.big_log_program(40)], path)

    def make_recording_jfr(self, path: Path) -> None:
        settings = DATA.parent.parent / "resources/jitlens.jfc"
        self.java([f"-XX:StartFlightRecording=filename={path},settings={settings}", *self.big_log_program(12)])

    def make_metrics_csv(self, path: Path) -> None:
        text = sample("graal/graalvm23/full/metrics.csv.zst")
        write_until_full(path, renumbered(text, rb"(?<=Compilation-)(\d+)", lambda found, copy: b"%d" % (int(found) + copy * 1000)))

    def make_graphs_bgv(self, path: Path) -> None:
        header_bytes = 6
        dump = sample("graal/graalvm23/dump/dumps/total-27.bgv.zst")
        write_until_full(path, (dump[header_bytes:] for _ in count()), dump[:header_bytes])

    def make_gc_log(self, path: Path) -> None:
        def shifted(found: bytes, copy: int) -> bytes:
            if found.startswith(b"GC"):
                return b"GC(%d" % (int(found[3:]) + copy * 1000)
            return b"[%.3fs" % (float(found[1:-1]) + copy * 100)

        text = sample("g1/compare/refine-default.log.zst")
        start = text.rindex(b"\n", 0, text.index(b"GC(0)")) + 1
        body = b"".join(line for line in text[start:].splitlines(keepends=True) if b"exit" not in line)
        write_until_full(path, renumbered(body, rb"(GC\(\d+|\[\d+\.\d+s)", shifted), text[:start])

    def make_systemds_txt(self, path: Path) -> None:
        line = b"27/01/02 17:13:%02d INFO script: iteration %d, objective = %.9f, gradient norm = %.9f\n"
        write_until_full(path, (line % (step % 60, step, 1e4 / step, step**-0.5) for step in count(1)))
        with path.open("ab") as out:
            out.write(sample("systemds/basic.txt.zst"))
