#include <jitlens/model/compare.h>

#include "core/equal_range.h"

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

/// How many rows of each list are shown unless all are asked for. A pull request comment has room for 65,536 bytes.
constexpr std::size_t shownWithCause = 25;
constexpr std::size_t shownNeutral = 15;
constexpr std::size_t shownUnstable = 5;
constexpr std::size_t shownLabels = 6;

struct Section {
    std::string_view title;
    std::span<const Change> shown;
    std::size_t count = 0;
    bool folded = false;
};

std::vector<Section> sectionsOf(const Comparison& comparison, bool everything) {
    std::vector<Section> sections;
    const auto add = [&](std::string_view title, std::span<const Change> changes, std::size_t most) {
        if (!changes.empty()) {
            sections.push_back({title, changes.first(everything ? changes.size() : std::min(most, changes.size())),
                                changes.size(), most != shownWithCause});
        }
    };
    const auto with = [&comparison](Direction direction) {
        return equalRange(comparison.changes, direction, &Change::direction);
    };
    add("Worse", with(Direction::Worse), shownWithCause);
    add("Better", with(Direction::Better), shownWithCause);
    add("Neutral: in every run, with no known cause", with(Direction::Neutral), shownNeutral);
    add("Unstable: differs within a side, or seen on one side only", comparison.unstable, shownUnstable);
    return sections;
}

std::string labelList(std::span<const LabelledRun> runs) {
    std::string text;
    for (const LabelledRun& run : runs.first(std::min(runs.size(), shownLabels))) {
        text.append(text.empty() ? "" : ", ").append(run.label);
    }
    return runs.size() > shownLabels ? absl::StrFormat("%s and %d more", text, runs.size() - shownLabels) : text;
}

std::string whereOf(const Change& change) {
    return change.method + (change.bci ? absl::StrFormat(" @%d", *change.bci) : "") +
           (change.callee.empty() ? "" : " -> " + change.callee);
}

std::string restOf(const Section& section) {
    return absl::StrFormat("and %d more (--all lists them)", section.count - section.shown.size());
}

Table totalsForPeople(const Comparison& comparison) {
    Table table = totalsTable(comparison);
    std::erase_if(table.columns, [&table](const Column& column) {
        bool filled = false;
        for (std::size_t row = 0; row < table.rowCount; ++row) {
            filled = filled || column.cell(row).recorded();
        }
        return column.style == ColumnStyle::Hidden || !filled;
    });
    for (Column& column : table.columns) {
        column.key = column.title;
    }
    return table;
}

void writeText(const Comparison& comparison, const GateResult& gate, bool everything, const TextSink& sink) {
    const auto line = [&sink](const std::string& text) { sink(printable(text) + "\n"); };
    line("base: " + labelList(comparison.base));
    line("new:  " + labelList(comparison.next));
    line("");
    TableWriter totals(TableFormat::Text, sink);
    totals.write(totalsForPeople(comparison));
    totals.finish();
    for (const Section& section : sectionsOf(comparison, everything)) {
        line("");
        line(absl::StrFormat("%s (%d)", section.title, section.count));
        for (const Change& change : section.shown) {
            line(absl::StrFormat("  %s: %s", nameOf(change.kind),
                                 change.method.empty() ? change.explanation : whereOf(change)));
            if (!change.method.empty()) {
                line("      base: " + change.base + "; new: " + change.next);
                line("      " + change.explanation);
            }
        }
        if (section.shown.size() < section.count) {
            line("  " + restOf(section));
        }
    }
    line("");
    std::ranges::for_each(comparison.notes, line);
    for (const LimitCheck& limit : gate.limits) {
        line(limit.explanation);
    }
    line(headline(comparison));
}

/// Text that stays text in Markdown, also in a table, and mentions nobody.
std::string markdownText(std::string_view text) {
    std::string out;
    for (const char each : printable(text)) {
        if (std::string_view("\\`*_[]<>|~$&!#@").find(each) != std::string_view::npos) {
            out += '\\';
        }
        out += each;
        if (each == '@') {
            out += "&#8203;";
        }
    }
    return out;
}

/// A name as code, where nothing but a backtick or a table's bar could end it.
std::string markdownCode(std::string_view text) {
    return text.find_first_of("`|") == std::string_view::npos && !text.empty() ? "`" + printable(text) + "`"
                                                                               : markdownText(text);
}

void writeMarkdownTotals(const Table& table, const TextSink& sink) {
    std::string head = "|";
    std::string rule = "|";
    for (const Column& column : table.columns) {
        head += " " + column.title + " |";
        rule += rule.size() == 1 ? "---|" : "--:|";
    }
    sink(head + "\n" + rule + "\n");
    for (std::size_t row = 0; row < table.rowCount; ++row) {
        std::string text = "|";
        for (const Column& column : table.columns) {
            text += " " + markdownText(displayText(column.cell(row), column.unit)) + " |";
        }
        sink(text + "\n");
    }
}

void writeMarkdownSection(const Section& section, const TextSink& sink) {
    sink(section.folded ? absl::StrFormat("\n<details><summary>%s (%d)</summary>\n\n", section.title, section.count)
                        : absl::StrFormat("\n### %s (%d)\n\n", section.title, section.count));
    sink("| Change | Where | Base | New | Why |\n|---|---|---|---|---|\n");
    for (const Change& change : section.shown) {
        sink(absl::StrFormat("| %s | %s | %s | %s | %s |\n", nameOf(change.kind), markdownCode(whereOf(change)),
                             markdownText(change.base), markdownText(change.next), markdownText(change.explanation)));
    }
    if (section.shown.size() < section.count) {
        sink("\n" + restOf(section) + "\n");
    }
    if (section.folded) {
        sink("\n</details>\n");
    }
}

void writeMarkdown(const Comparison& comparison, const GateResult& gate, bool everything, const TextSink& sink) {
    sink(absl::StrFormat("## JIT comparison\n\n**%s**\n\n- Base: %s\n- New: %s\n", headline(comparison),
                         markdownText(labelList(comparison.base)), markdownText(labelList(comparison.next))));
    for (const LimitCheck& limit : gate.limits) {
        sink(
            absl::StrFormat("- %s%s\n", limit.exceeded ? "**Limit exceeded:** " : "", markdownText(limit.explanation)));
    }
    for (const std::string& note : comparison.notes) {
        sink("- " + markdownText(note) + "\n");
    }
    sink("\n");
    writeMarkdownTotals(totalsForPeople(comparison), sink);
    for (const Section& section : sectionsOf(comparison, everything)) {
        writeMarkdownSection(section, sink);
    }
}

/// A member of the top object whose value is an array, with an element to a line.
void writeJsonArray(std::string_view name, std::size_t count,
                    const std::function<void(std::string&, std::size_t)>& appendElement, const TextSink& sink) {
    constexpr std::size_t pieceBytes = 64 << 10U;
    std::string out = absl::StrFormat(",\n  \"%s\": [", name);
    for (std::size_t i = 0; i < count; ++i) {
        out += i == 0 ? "\n    " : ",\n    ";
        appendElement(out, i);
        if (out.size() > pieceBytes) {
            sink(out);
            out.clear();
        }
    }
    sink(out + (count == 0 ? "]" : "\n  ]"));
}

void writeJsonRows(std::string_view name, Table table, const TextSink& sink) {
    std::erase_if(table.columns, [](const Column& column) { return column.key.ends_with("_text"); });
    const auto appendRow = [&table](std::string& out, std::size_t row) {
        for (const Column& column : table.columns) {
            out.append(&column == table.columns.data() ? "{\"" : ", \"").append(column.key).append("\": ");
            appendJson(out, column.cell(row));
        }
        out += '}';
    };
    writeJsonArray(name, table.rowCount, appendRow, sink);
}

void writeJson(const Comparison& comparison, const GateResult& gate, const TextSink& sink) {
    std::string start = "{\n  \"summary\": ";
    appendJsonString(start, headline(comparison));
    sink(start);
    for (const auto* side : {&comparison.base, &comparison.next}) {
        writeJsonArray(
            side == &comparison.base ? "base" : "new", side->size(),
            [side](std::string& out, std::size_t i) { appendJsonString(out, (*side)[i].label); }, sink);
    }
    writeJsonArray(
        "notes", comparison.notes.size(),
        [&comparison](std::string& out, std::size_t i) { appendJsonString(out, comparison.notes[i]); }, sink);
    writeJsonRows("limits",
                  TableBuilder<LimitCheck>("Limits", gate.limits)
                      .column("total", "Total", &LimitCheck::total)
                      .column("exceeded", "Exceeded", &LimitCheck::exceeded)
                      .column("explanation", "Explanation", &LimitCheck::explanation)
                      .build(),
                  sink);
    writeJsonRows("totals", totalsTable(comparison), sink);
    writeJsonRows("changes", changesTable(comparison), sink);
    writeJsonRows("unstable", unstableTable(comparison), sink);
    sink("\n}\n");
}

} // namespace

void writeComparison(const Comparison& comparison, const GateResult& gate, ComparisonFormat format, bool everything,
                     const TextSink& sink) {
    switch (format) {
    case ComparisonFormat::Text: return writeText(comparison, gate, everything, sink);
    case ComparisonFormat::Markdown: return writeMarkdown(comparison, gate, everything, sink);
    case ComparisonFormat::Json: return writeJson(comparison, gate, sink);
    }
}

} // namespace jitlens
