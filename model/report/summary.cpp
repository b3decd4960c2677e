#include <jitlens/model/output.h>
#include <jitlens/model/summary.h>
#include <jitlens/model/totals.h>

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

std::string jsonOf(const Cell& cell) {
    std::string text;
    appendJson(text, cell);
    return text;
}

template <class Items, class TextOf>
std::string joinedText(const Items& items, std::string_view separator, TextOf textOf) {
    std::string text;
    for (const auto& item : items) {
        text.append(text.empty() ? "" : separator).append(textOf(item));
    }
    return text;
}

std::string_view sourceName(const Run& run, SourceId source) {
    return source ? run.strings[run.sources[source].name] : std::string_view();
}

} // namespace

std::string describe(const Run& run, const Diagnostic& diagnostic) {
    std::string text(sourceName(run, diagnostic.source));
    if (diagnostic.firstLine) {
        absl::StrAppendFormat(&text, "%sline %d", text.empty() ? "" : ", ", *diagnostic.firstLine);
    }
    text.append(text.empty() ? "" : ": ").append(run.strings[diagnostic.message]);
    return diagnostic.count > 1 ? text + " (" + formatCount(diagnostic.count, "time") + ")" : text;
}

std::string describeVm(const Run& run) {
    return absl::StrFormat("%s%s%s", run.strings[run.vm.name], run.vm.name && run.vm.version ? " " : "",
                           run.strings[run.vm.version]);
}

std::string summaryText(const LabelledRun& labelled) {
    const Run& run = *labelled.run;
    std::string out = printable(labelled.label) + '\n';
    const auto line = [&out](std::string_view title, std::string_view value) {
        if (!value.empty()) {
            absl::StrAppendFormat(&out, "  %-22s %s\n", title, printable(value));
        }
    };
    constexpr std::size_t listedSources = 6;
    line("VM", describeVm(run));
    line("Main class", run.strings[run.vm.mainClass]);
    line("Flags", joinedText(run.flags, " ", [&run](const VmFlag& flag) { return run.strings[flag.text]; }));
    line("Sources",
         run.sources.size() > listedSources
             ? formatCount(static_cast<std::int64_t>(run.sources.size()), "file")
             : joinedText(run.sources, ", ", [&run](const Source& source) { return run.strings[source.name]; }));
    for (const Total& total : run.index<Totals>().all()) {
        line(total.title, total.value ? formatQuantity(*total.value, total.unit) : "");
    }
    return out;
}

std::string summaryJson(const LabelledRun& labelled) {
    const Run& run = *labelled.run;
    const auto text = [&run](StringId id) { return jsonOf(run.strings[id]); };
    const std::string vm = absl::StrFormat(
        R"({"name": %s, "version": %s, "main_class": %s, "process_id": %s, "start_unix_ms": %s, "uptime_ms": %s, "flags": [%s]})",
        text(run.vm.name), text(run.vm.version), text(run.vm.mainClass), jsonOf(run.vm.processId),
        jsonOf(run.vm.startUnixMs), jsonOf(run.vm.uptime),
        joinedText(run.flags, ", ", [&](const VmFlag& flag) { return text(flag.text); }));
    const std::string totals = joinedText(run.index<Totals>().all(), ", ", [](const Total& total) {
        return jsonOf(total.key) + ": " + jsonOf(total.value);
    });
    const std::string diagnostics = joinedText(run.diagnostics, ", ", [&](const Diagnostic& each) {
        return absl::StrFormat(R"({"source": %s, "message": %s, "count": %d, "first_line": %s, "flags": %s})",
                               jsonOf(sourceName(run, each.source)), text(each.message), each.count,
                               jsonOf(each.firstLine), text(each.flags));
    });
    return absl::StrFormat(
        "{\"label\": %s,\n \"sources\": [%s],\n \"vm\": %s,\n \"totals\": {%s},\n \"diagnostics\": [%s]}",
        jsonOf(labelled.label), joinedText(run.sources, ", ", [&](const Source& source) { return text(source.name); }),
        vm, totals, diagnostics);
}

} // namespace jitlens
