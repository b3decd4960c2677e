#include <jitlens/model/output.h>

#include "core/parallel.h"
#include "report/cell_text.h"

#include <algorithm>

namespace jitlens {
namespace {

/// Formats pieces of the table side by side, and sends them to the sink in order.
template <class AppendRow>
void writeRows(std::size_t count, const TextSink& sink, AppendRow appendRow) {
    constexpr std::size_t pieceRows = 512;
    std::array<std::string, 16> pieces;
    for (std::size_t first = 0; first < count; first += pieces.size() * pieceRows) {
        const std::size_t used = std::min(pieces.size(), (count - first + pieceRows - 1) / pieceRows);
        parallelFor(used, 0, [&](std::size_t piece) {
            std::string out = std::move(pieces.at(piece)); // neighbours would share a cache line
            out.clear();
            const std::size_t begin = first + piece * pieceRows;
            for (std::size_t row = begin; row < std::min(begin + pieceRows, count); ++row) {
                appendRow(out, row);
            }
            pieces.at(piece) = std::move(out);
        });
        std::for_each_n(pieces.begin(), used, sink);
    }
}

std::size_t characterCount(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
}

/// Columns padded to one width, for a terminal.
class TextLayout {
public:
    explicit TextLayout(const Table& table) : m_table(table), m_columns(table.columns.size()) {
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            m_columns[column].width = characterCount(table.columns[column].key);
            bool hasText = false;
            for (std::size_t row = 0; row < table.rowCount && !hasText; ++row) {
                hasText = !table.columns[column].cell(row).text().empty();
            }
            m_columns[column].alignsLeft = hasText;
            if (table.depth && hasText && !m_treeColumn && table.columns[column].style != ColumnStyle::Hidden) {
                m_treeColumn = column;
            }
            for (std::size_t row = 0; row < table.rowCount; ++row) {
                m_columns[column].width = std::max(m_columns[column].width, characterCount(textAt(row, column)));
            }
            // One long name must not push every row off the screen.
            m_columns[column].width = std::min<std::size_t>(m_columns[column].width, 72);
        }
    }

    void appendHeader(std::string& out) const {
        appendLine(out, [this](std::size_t column) { return m_table.columns[column].key; });
    }
    void appendRow(std::string& out, std::size_t row) const {
        appendLine(out, [this, row](std::size_t column) { return textAt(row, column); });
    }

private:
    struct Layout {
        std::size_t width = 0;
        bool alignsLeft = false;
    };

    std::string textAt(std::size_t row, std::size_t column) const {
        const Cell cell = m_table.columns[column].cell(row);
        std::string text(column == m_treeColumn ? 2 * static_cast<std::size_t>(std::max(0, m_table.depth(row))) : 0,
                         ' ');
        if (!appendLiteral(text, cell)) {
            text += cell.text().empty() ? "-" : printable(cell.text());
        }
        return text;
    }

    template <class TextOf>
    void appendLine(std::string& out, TextOf textOf) const {
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            const std::string text = textOf(column);
            const Layout& layout = m_columns[column];
            const std::size_t padding = layout.width - std::min(layout.width, characterCount(text));
            out.append(layout.alignsLeft ? 0 : padding, ' ').append(text);
            if (column + 1 < m_columns.size()) {
                out.append(2 + (layout.alignsLeft ? padding : 0), ' ');
            }
        }
        out += '\n';
    }

    const Table& m_table;
    std::vector<Layout> m_columns;
    std::optional<std::size_t> m_treeColumn;
};

void writeText(const Table& table, std::optional<std::string_view> runLabel, bool first, const TextSink& sink) {
    const TextLayout layout(table);
    std::string header = first ? "" : "\n";
    if (runLabel) {
        header += "run: " + printable(*runLabel) + '\n';
    }
    layout.appendHeader(header);
    sink(header);
    writeRows(table.rowCount, sink, [&layout](std::string& out, std::size_t row) { layout.appendRow(out, row); });
}

void writeCsv(const Table& table, std::optional<std::string_view> runLabel, bool first, const TextSink& sink) {
    if (first) {
        std::string header = runLabel ? "run," : "";
        for (const Column& column : table.columns) {
            appendCsv(header, column.key);
            header += &column == &table.columns.back() ? '\n' : ',';
        }
        sink(header);
    }
    std::string start;
    if (runLabel) {
        appendCsv(start, *runLabel);
        start += ',';
    }
    writeRows(table.rowCount, sink, [&](std::string& out, std::size_t row) {
        out += start;
        for (const Column& column : table.columns) {
            appendCsv(out, column.cell(row));
            out += ',';
        }
        out.back() = '\n';
    });
}

void writeJson(const Table& table, std::optional<std::string_view> runLabel, bool first, const TextSink& sink) {
    std::string start = "{";
    if (runLabel) {
        start += "\"run\": ";
        appendJsonString(start, *runLabel);
    }
    std::vector<std::string> keys;
    for (const Column& column : table.columns) {
        std::string& key = keys.emplace_back(keys.empty() && !runLabel ? "" : ", ");
        appendJsonString(key, column.key);
        key += ": ";
    }
    writeRows(table.rowCount, sink, [&](std::string& out, std::size_t row) {
        out.append(first && row == 0 ? "[\n" : ",\n").append(start);
        for (std::size_t column = 0; column < keys.size(); ++column) {
            appendJson(out.append(keys[column]), table.columns[column].cell(row));
        }
        out += '}';
    });
}

} // namespace

TableWriter::TableWriter(TableFormat format, TextSink sink) : m_format(format), m_sink(std::move(sink)) {}

void TableWriter::write(const Table& table, std::optional<std::string_view> runLabel) {
    switch (m_format) {
    case TableFormat::Text: writeText(table, runLabel, !m_wroteTable, m_sink); break;
    case TableFormat::Csv: writeCsv(table, runLabel, !m_wroteTable, m_sink); break;
    case TableFormat::Json: writeJson(table, runLabel, !m_wroteRow, m_sink); break;
    }
    m_wroteTable = true;
    m_wroteRow = m_wroteRow || table.rowCount > 0;
}

void TableWriter::finish() {
    if (m_format == TableFormat::Json) {
        m_sink(m_wroteRow ? "\n]\n" : "[]\n");
    }
}

} // namespace jitlens
