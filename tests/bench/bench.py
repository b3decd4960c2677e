"""Times jitlens as whole processes beside a baseline in the same run, and lists the results worst first."""
import argparse
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from inputs import JAVA_HOME, Inputs

Command = list[str | Path]
SUITES = ("commands", "formats", "window", "views", "scale")
COMPILER_EVENTS = "jdk.Compilation,jdk.CompilerPhase,jdk.CompilerInlining,jdk.CompilationFailure,jdk.Deoptimization"


@dataclass(frozen=True)
class Result:
    what: str
    figure: str
    target: str = ""
    used: float = 0  # the share of what the target allows; above 1 is a miss
    ms: float = 0  # orders the results that have no target


def run_ms(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1000


def peak_mb(command: Command) -> float:
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.splitlines()[-1]) * 1024 / 1e6


def size_mb(path: Path) -> float:
    return path.stat().st_size / 1e6


class Bench:
    def __init__(self, build: Path, repeats: int) -> None:
        self.jitlens = build / "release/jitlens"
        self.window_bench = build / "release/window_bench"
        self.inputs = Inputs(build / "bench")
        self.out = build / "bench/out"
        self.out.mkdir(exist_ok=True)
        self.repeats = repeats

    def ms(self, command: Command) -> float:
        """The median, after one run that warms the page cache. A slow command is not repeated."""
        repeats = self.repeats if run_ms(command) < 2000 else 1
        return statistics.median(run_ms(command) for _ in range(repeats))

    def versus(self, what: str, arguments: Command, name: str, baseline_ms: float, times: float | None = None) -> Result:
        """`times` is how much faster than the baseline it must be; below 1, it may be slower."""
        ms = self.ms([self.jitlens, *arguments])
        figure = f"{ms:.0f} ms, {baseline_ms / ms:.2f}x the speed of {name} ({baseline_ms:.0f} ms)"
        return Result(what, figure, ms=ms) if times is None else Result(what, figure, f"{times:.2g}x", ms * times / baseline_ms)

    def memory(self, what: str, arguments: Command, path: Path, share: float) -> Result:
        peak, size = peak_mb([self.jitlens, *arguments]), size_mb(path)
        return Result(f"{what}: memory", f"{peak:.0f} MB, {peak / size:.2f} of {size:.0f} MB", f"{share}", peak / size / share)

    def large_logs(self) -> list[Path]:
        return [self.inputs.get(name) for name in ("large.log", "javac.log", "javadoc.log")]

    def commands(self) -> Iterator[Result]:
        for log in [*self.large_logs(), self.inputs.get("small.log")]:
            for result in self.commands_on(log):
                yield result if log in self.large_logs() else Result(result.what, result.figure)

    def commands_on(self, log: Path) -> Iterator[Result]:
        xmlwf = self.ms(["xmlwf", log])
        summary = self.ms([self.jitlens, "summary", log])
        screenshot: Command = [log, "--screenshot", self.out / "window.png"]
        snapshot = self.out / "run.jitlens"
        cases: list[tuple[str, Command, str, float, float | None]] = [
            ("summary", ["summary", log], "xmlwf", xmlwf, 10),
            ("summary", ["summary", log], "wc -l", self.ms(["wc", "-l", log]), None),
            ("chart timeline", ["chart", "timeline", log, "-o", self.out / "chart.png"], "xmlwf", xmlwf, 6),
            ("table inlining as CSV", ["table", "inlining", log, "--format", "csv"], "xmlwf", xmlwf, 4),
            ("window", screenshot, "xmlwf", xmlwf, 4),
            ("report", ["report", log, "-o", self.out / "report.html"], "summary", summary, 1 / 2),
            ("trace", ["trace", log, "-o", self.out / "trace.json"], "summary", summary, None),
            ("compare", ["compare", "--base", log, "--new", log], "two summaries", 2 * summary, 1 / 1.5),
            ("snapshot", ["snapshot", log, "-o", snapshot], "summary", summary, None),
            ("summary of its snapshot", ["summary", snapshot], "xmlwf", xmlwf, 20)]
        for what, *rest in cases:
            yield self.versus(f"{log.name}: {what}", *rest)
        shrunk = size_mb(log) / size_mb(snapshot)
        yield Result(f"{log.name}: snapshot size", f"{size_mb(snapshot):.2f} MB, 1/{shrunk:.0f} of the log", "1/40", 40 / shrunk)
        yield self.memory(f"{log.name}: summary", ["summary", log], log, 0.5)
        yield self.memory(f"{log.name}: window", screenshot, log, 1)

    def formats(self) -> Iterator[Result]:
        def beside(name: str, baseline: Command, times: float | None) -> Result:
            path = self.inputs.get(name)
            what = f"{name} ({size_mb(path):.0f} MB): summary"
            return self.versus(what, ["summary", path], Path(baseline[0]).name, self.ms([*baseline, path]), times)

        column_sum: Command = ["mawk", "{ sum += $5 } END { print sum }"]
        yield beside("metrics.csv", ["mawk", "-F;", "{ sum += $6 } END { print sum }"], 2)
        yield beside("gc.log", column_sum, 2)
        yield beside("systemds.txt", column_sum, 2)
        yield beside("text.txt", column_sum, 1)
        yield beside("compilations.txt", column_sum, None)
        yield beside("graphs.bgv", ["md5sum"], 1 / 3)
        yield beside("recording.jfr", [JAVA_HOME / "bin/jfr", "print", "--events", COMPILER_EVENTS], 5)
        yield beside("assembly.log", ["xmlwf"], 6)
        for name in ("metrics.csv", "gc.log", "systemds.txt"):
            yield self.memory(name, ["summary", self.inputs.get(name)], self.inputs.get(name), 1)
        packed = self.inputs.get("large.log.zst")
        in_turn = self.ms(["zstd", "-dc", packed]) + self.ms([self.jitlens, "summary", self.inputs.get("large.log")])
        yield self.versus("large.log.zst: summary", ["summary", packed], "unpacking, then loading", in_turn, 1)

    def window(self) -> Iterator[Result]:
        for log in [*self.large_logs(), *map(self.inputs.get, ("small.log", "tenfold.log", "metrics.csv", "gc.log"))]:
            steps: dict[str, list[float]] = {}
            for _ in range(3):
                for line in subprocess.run([self.window_bench, log], capture_output=True, text=True, check=True).stdout.splitlines():
                    figure, what = line.split("\t")
                    steps.setdefault(what, []).append(float(figure))
            for what, times in steps.items():
                ms = statistics.median(times)
                target = () if what.endswith("with javap") or log.name == "tenfold.log" else ("100 ms", ms / 100)
                yield Result(f"{log.name}: {what}", f"{ms:.0f} ms", *target, ms=ms)

    def names_of(self, command: str) -> list[str]:
        text = subprocess.run([self.jitlens, command, "--help"], capture_output=True, text=True, check=True).stdout
        return re.findall(r"^  ([a-z-]+) ", text[text.index(f"{command.title()}s:") : text.rindex("Examples:")], re.MULTILINE)

    def views(self) -> Iterator[Result]:
        for log in map(self.inputs.get, ("small.log", "javac.log", "tenfold.log")):
            summary = self.ms([self.jitlens, "summary", log])
            measure = run_ms if log.name == "tenfold.log" else self.ms
            views: dict[str, Command] = {}
            for name in self.names_of("table"):
                views[f"table {name}"] = ["--format", "csv", *(["--id", "9"] if name in ("bytecode", "assembly") else [])]
            for name in self.names_of("chart"):
                views[f"chart {name}"] = ["-o", self.out / "chart.png"]
            for view, options in views.items():
                ms = measure([self.jitlens, *view.split(), log, *options])
                yield Result(f"{log.name}: {view}", f"{ms:.0f} ms, {ms / summary:.1f} times summary's", ms=ms)

    def scale(self) -> Iterator[Result]:
        large, tenfold = self.inputs.get("large.log"), self.inputs.get("tenfold.log")
        commands: dict[str, Command] = {
            "summary": ["summary"],
            "table inlining": ["table", "inlining", "--format", "csv"],
            "chart timeline": ["chart", "timeline", "-o", self.out / "chart.png"],
            "report": ["report", "-o", self.out / "report.html"],
            "window": ["--screenshot", self.out / "window.png"]}
        for name, arguments in commands.items():
            for measure, unit in ((self.ms, "ms"), (peak_mb, "MB")):
                one, ten = (measure([self.jitlens, *arguments, log]) for log in (large, tenfold))
                figure = f"{ten:.0f} {unit}, {ten / one:.1f} times large.log's"
                yield Result(f"tenfold.log ({size_mb(tenfold):.0f} MB): {name}", figure, "11", ten / one / 11)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}; all by default")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_intermixed_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(unknown)}")
    bench = Bench(options.build, options.repeats)
    results: list[Result] = [result for suite in options.suites or SUITES for result in getattr(bench, suite)()]
    for result in sorted(results, key=lambda each: (each.used, each.ms), reverse=True):
        verdict = "" if not result.target else "MISS" if result.used > 1 else "ok"
        print(f"{verdict:4} {result.what:60} {result.figure:52} {result.target and 'target ' + result.target}")
    return 1 if any(result.used > 1 for result in results) else 0


if __name__ == "__main__":
    sys.exit(main())
