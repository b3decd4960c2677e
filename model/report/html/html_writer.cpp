#include <jitlens/model/sharing.h>
#include <jitlens/version.h>

#include <QString>

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

// The policy makes the browser itself refuse scripts and every request.
constexpr std::string_view pageOpening = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="only light">
<style>
body { margin: 0; background: #f3f5f8; color: #1f2328; font: 15px/1.45 system-ui, sans-serif; }
header, main, footer { max-width: 1000px; margin: 0 auto; padding: 0 20px; }
header { padding-top: 28px; }
footer { padding-block: 16px 32px; }
h1 { margin: 0 0 6px; font-size: 28px; }
h2 { margin: 36px 0 6px; font-size: 21px; }
h3 { margin: 4px 0 8px; font-size: 15px; }
h1, h2, p, nav { overflow-wrap: anywhere; }
p, footer, dt { color: #57606a; }
p { margin: 3px 0; }
nav a { display: inline-block; margin: 4px 16px 0 0; color: #1b62a0; }
dl { display: grid; grid-template-columns: repeat(auto-fill, minmax(145px, 1fr)); gap: 10px; margin: 16px 0; }
dl div, figure, article { background: #fff; border: 1px solid #dde1e6; border-radius: 8px; }
dl div { padding: 9px 13px; }
dt, article p, footer { font-size: 13px; }
dd { margin: 0; font-size: 21px; font-weight: 600; }
figure, article { margin: 14px 0; overflow-x: auto; break-inside: avoid; }
article { padding: 12px 16px; }
svg { display: block; width: 100%; min-width: 640px; height: auto; }
table { width: 100%; margin-bottom: 6px; border-collapse: collapse; font-size: 13px; }
th, td { padding: 5px 8px; text-align: left; vertical-align: top; }
th { color: #57606a; font-weight: 600; vertical-align: bottom; }
td, tbody tr:first-child { border-top: 1px solid #e8ebef; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number { white-space: nowrap; }
.phrase { min-width: 9em; }
.method { min-width: 15em; overflow-wrap: anywhere; }
.method span { color: #6e7781; }
.cost { min-width: 7em; background: linear-gradient(#cfe3f5, #cfe3f5) 0 5px / var(--share) 19px no-repeat; }
.headline { width: 100%; font-weight: 600; overflow-wrap: anywhere; }
tr.prose td { padding-top: 0; border: 0; overflow-wrap: anywhere; }
tr.prose b { color: #57606a; }
@media print { body { background: #fff; } nav { display: none; } }
</style>
)";

std::string escaped(std::string_view text) {
    // Through QString, which also replaces what is not UTF-8.
    return QString::fromStdString(printable(text)).toHtmlEscaped().toStdString();
}

std::string element(std::string_view tag, std::string_view text, std::string_view help = {}) {
    const std::string tip = help.empty() ? "" : " title=\"" + escaped(help) + "\"";
    return absl::StrFormat("<%s%s>%s</%s>", tag, tip, escaped(text), tag);
}

std::string paragraphs(const std::vector<std::string>& lines) {
    std::string html;
    for (const std::string& line : lines) {
        html += element("p", line) + "\n";
    }
    return html;
}

/// A column with something in it, and what its cells need to know of each other.
struct ShownColumn {
    const Column* column = nullptr;
    std::vector<Cell> cells;
    bool numeric = true;
    double largest = 0;
};

std::vector<ShownColumn> shownColumns(const Table& table) {
    std::vector<ShownColumn> columns;
    for (const Column& column : table.columns) {
        ShownColumn shown{&column};
        for (std::size_t row = 0; column.style != ColumnStyle::Hidden && row < table.rowCount; ++row) {
            const Cell& cell = shown.cells.emplace_back(column.cell(row));
            shown.numeric = shown.numeric && (!cell.recorded() || cell.number());
            shown.largest = std::max(shown.largest, cell.number().value_or(0));
        }
        if (std::ranges::any_of(shown.cells, &Cell::recorded)) {
            columns.push_back(std::move(shown));
        }
    }
    return columns;
}

/// With its package paler than the rest.
std::string methodHtml(std::string_view name) {
    const std::size_t member = name.substr(0, name.find('(')).rfind('.');
    const std::size_t simple = member == std::string_view::npos ? 0 : name.substr(0, member).rfind('.') + 1;
    return (simple > 0 ? element("span", name.substr(0, simple)) + "<wbr>" : "") + escaped(name.substr(simple));
}

std::string cellHtml(const ShownColumn& shown, std::size_t row, int depth) {
    const Cell& cell = shown.cells[row];
    const std::string text = displayText(cell, shown.column->unit);
    if (shown.column->style == ColumnStyle::Cost && shown.largest > 0) {
        const double share = std::max(cell.number().value_or(0), 0.0) / shown.largest * 100;
        return absl::StrFormat(R"(<td class="number cost" style="--share:%.1f%%">%s</td>)", share, escaped(text));
    }
    const std::string indent = depth > 0 ? absl::StrFormat(R"( style="padding-left:%dpx")", 8 + 16 * depth) : "";
    if (shown.column->style == ColumnStyle::Prose) {
        return R"(<td class="headline">)" + escaped(text) + "</td>";
    }
    if (shown.column->style == ColumnStyle::Method && cell.recorded()) {
        return absl::StrFormat(R"(<td class="method"%s>%s</td>)", indent, methodHtml(text));
    }
    const char* style = shown.numeric ? R"( class="number")" : text.size() > 16 ? R"( class="phrase")" : "";
    return absl::StrFormat("<td%s%s>%s</td>", style, indent, escaped(text));
}

// Sentences get lines of their own beneath their row, as a column would be too narrow for them.
std::string tableHtml(const Table& table) {
    std::vector<ShownColumn> columns = shownColumns(table);
    const auto sentences = std::stable_partition(columns.begin(), columns.end(), [](const ShownColumn& shown) {
        return shown.column->style != ColumnStyle::Prose;
    });
    // With little else in the row, the first sentence is its headline.
    const bool headlined = sentences != columns.end() && sentences - columns.begin() <= 1;
    const std::span plain(columns.begin(), sentences + (headlined ? 1 : 0));
    const std::span prose = std::span(columns).subspan(plain.size());
    std::string html = "<table><thead><tr>";
    for (const ShownColumn& shown : plain) {
        html += absl::StrFormat(R"(<th%s title="%s">%s</th>)", shown.numeric ? R"( class="number")" : "",
                                escaped(shown.column->help), escaped(shown.column->title));
    }
    html += "</tr></thead><tbody>\n";
    for (std::size_t row = 0; row < table.rowCount; ++row) {
        html += "<tr>";
        for (const ShownColumn& shown : plain) {
            html += cellHtml(shown, row, table.depth && &shown == plain.data() ? table.depth(row) : 0);
        }
        html += "</tr>\n";
        for (const ShownColumn& shown : prose) {
            if (shown.cells[row].recorded()) {
                html += absl::StrFormat("<tr class=\"prose\">%s<td colspan=\"%d\">%s %s</td></tr>\n",
                                        plain.size() > 1 ? "<td></td>" : "", std::max<std::size_t>(plain.size(), 2) - 1,
                                        element("b", shown.column->title + ":"),
                                        escaped(displayText(shown.cells[row], shown.column->unit)));
            }
        }
    }
    return html + "</tbody></table>";
}

std::string articleHtml(const Table& table) {
    std::string html = "<article>" + element("h3", table.title) + (table.rowCount > 0 ? tableHtml(table) : "");
    if (!table.note.empty()) {
        html += element("p", table.note);
    }
    if (table.notRecorded) {
        html += "<p>" + escaped(table.notRecorded->sentence) + " " + element("code", table.notRecorded->flags) + "</p>";
    }
    return html + "</article>\n";
}

std::string figuresHtml(const std::vector<ReportFigure>& figures) {
    std::string html;
    for (const ReportFigure& figure : figures) {
        html += "<div>" + element("dt", figure.title, figure.help) + element("dd", figure.value) + "</div>\n";
    }
    return html.empty() ? html : "<dl>" + html + "</dl>\n";
}

std::string navigationHtml(const Report& report) {
    std::string html;
    for (std::size_t index = 0; index < report.sections.size(); ++index) {
        html += absl::StrFormat(R"(<a href="#part-%d">%s</a>)", index + 1, escaped(report.sections[index].title));
    }
    return report.sections.size() > 1 ? "<nav>" + html + "</nav>" : "";
}

} // namespace

void writeHtml(const Report& report, const std::function<std::string(const Chart&)>& drawSvg, const TextSink& sink) {
    sink(pageOpening);
    sink(element("title", "jitlens report: " + report.title) + "</head>\n<body><header>" + element("h1", report.title) +
         paragraphs(report.lines) + navigationHtml(report) + "</header><main>\n");
    for (std::size_t index = 0; index < report.sections.size(); ++index) {
        const ReportSection& section = report.sections[index];
        sink(absl::StrFormat("<section id=\"part-%d\">%s\n%s%s", index + 1,
                             report.sections.size() > 1 ? element("h2", section.title) : "", paragraphs(section.lines),
                             figuresHtml(section.figures)));
        for (const std::variant<Table, Chart>& part : section.parts) {
            const Chart* chart = std::get_if<Chart>(&part);
            sink(chart != nullptr ? "<figure>" + drawSvg(*chart) + "</figure>\n" : articleHtml(std::get<Table>(part)));
        }
        sink("</section>\n");
    }
    sink("</main><footer>Made with jitlens " JITLENS_VERSION
         ". A dash stands for a figure that the logs do not record.</footer></body></html>\n");
}

} // namespace jitlens
