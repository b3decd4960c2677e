#include "support/support.h"

#include "core/run_schema.h"
#include "readers/input/unpack.h"
#include "report/cell_text.h"

#include <jitlens/model/method_names.h>
#include <jitlens/model/totals.h>
#include <jitlens/model/views.h>

namespace jitlens::test {
namespace {

RunPtr onlyRun(const std::vector<LabelledRun>& runs) {
    if (runs.size() != 1) {
        throw std::runtime_error("expected one run, got " + std::to_string(runs.size()));
    }
    return runs.front().run;
}

std::string textOf(const Cell& cell) {
    std::string text(cell.text());
    return appendLiteral(text, cell) || !text.empty() ? text : "-";
}

template <class Value>
std::string fieldText(const Run& run, Value value) {
    if constexpr (std::is_same_v<Value, StringId>) {
        return std::string(run.strings[value]);
    } else if constexpr (std::is_enum_v<Value>) {
        return std::to_string(static_cast<int>(value));
    } else if constexpr (requires { value.index(); }) {
        return value ? std::to_string(value.index()) : "-";
    } else {
        return textOf(value);
    }
}

} // namespace

std::string sampleText(std::string_view name) {
    std::string text;
    forEachUnpacked(samplePath(name), {}, [&text](const UnpackedFile& file) {
        std::vector<char> block(1 << 16U);
        while (const std::size_t count = file.input.read(block)) {
            text.append(block.data(), count);
        }
        return true;
    });
    return text;
}

const Run& sampleRun(std::string_view name) {
    static std::map<std::string, RunPtr> loaded;
    RunPtr& run = loaded[std::string(name)];
    run = run ? run : onlyRun(loadRuns(samplePath(name)));
    return *run;
}

std::vector<LabelledRun> loadText(std::string_view content, const LoadOptions& options) {
    return loadRuns(TempFolder().write("input.log", content), options);
}

RunPtr runOf(std::string_view content, const LoadOptions& options) {
    return onlyRun(loadText(content, options));
}

CompilationId compilationOf(const Run& run, std::int32_t compileId) {
    const std::vector<CompilationId> found = selectCompilations(run, {.compileId = compileId});
    if (found.empty()) {
        throw std::runtime_error("no compilation " + std::to_string(compileId));
    }
    return found.front();
}

Maybe<double> totalOf(const Run& run, std::string_view key) {
    const Total* total = run.index<Totals>().find(key);
    if (total == nullptr) {
        throw std::runtime_error("no total " + std::string(key));
    }
    return total->value;
}

std::vector<std::string> diagnosticsOf(const Run& run) {
    std::vector<std::string> messages;
    for (const Diagnostic& diagnostic : run.diagnostics) {
        messages.emplace_back(run.strings[diagnostic.message]);
    }
    return messages;
}

std::vector<std::string> rowsOf(const Table& table, const std::vector<std::string_view>& keys) {
    std::vector<Column> columns = keys.empty() ? table.columns : std::vector<Column>();
    for (const std::string_view key : keys) {
        const auto found = std::ranges::find(table.columns, key, &Column::key);
        if (found == table.columns.end()) {
            throw std::runtime_error("no column " + std::string(key));
        }
        columns.push_back(*found);
    }
    std::vector<std::string> rows(table.rowCount);
    for (std::size_t row = 0; row < table.rowCount; ++row) {
        for (const Column& column : columns) {
            rows[row].append(&column == &columns.front() ? "" : "|").append(textOf(column.cell(row)));
        }
    }
    return rows;
}

std::vector<std::string> viewRows(std::string_view name, const Run& run, const std::vector<std::string_view>& keys,
                                  const Query& query) {
    return rowsOf(tableView(name).make(run, query), keys);
}

std::string dumpOf(const Run& run) {
    std::string out;
    const auto dumpRow = [&]<class Row>(std::string_view table, const Row& row) {
        out += table;
        schema::forEach(schema::fields<Row>, [&](const auto& field) {
            out.append(" ").append(field.name).append("=").append(fieldText(run, field.of(row)));
        });
        out += '\n';
    };
    dumpRow("vm", run.vm);
    schema::forEach(schema::tables, [&](const auto& table) {
        for (const auto& row : table.of(run)) {
            if (table.name != "sources") {
                dumpRow(table.name, row);
            }
        }
    });
    return out;
}

} // namespace jitlens::test
