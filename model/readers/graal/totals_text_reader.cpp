#include "readers/graal/csv.h"
#include "readers/graal/names.h"
#include "readers/graal/parts.h"
#include "readers/input/text.h"

#include <absl/container/flat_hash_set.h>

namespace jitlens::graal {
namespace {

/// "name=26", "name=280.7 ms" or "name=1585936 bytes"
std::optional<TotalRow> parseAssignment(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos || equals == 0) {
        return {};
    }
    std::string_view rest = trimmedFront(text.substr(equals + 1));
    const Maybe<double> value = takeReal(rest);
    const std::optional<Unit> unit = unitNamed(trimmed(rest));
    if (!value || !unit) {
        return {};
    }
    return TotalRow{.metric = trimmed(text.substr(0, equals)), .value = *value, .unit = *unit};
}

/// Reads the run-wide values that are printed at exit: aggregated metrics, and JDK 9's DebugValues.
class TotalsTextReader final : public PartReader<LineReader> {
public:
    using PartReader::PartReader;

    std::span<const std::string_view> markers() const override {
        static constexpr std::array<std::string_view, 3> texts{"++ Aggregated Metrics", "<DebugValues>", "|-> "};
        return texts;
    }
    bool needsNextLine() const override { return m_state != State::Outside || m_afterTreeLine; }
    void beginFile(const SourceInfo& source) override { m_source = &source; }
    void endFile() override {
        endBlock(false);
        m_aggregated = nullptr;
        m_isolates.clear();
        m_values = nullptr;
        m_path.clear();
        m_afterTreeLine = false;
    }

    bool read(const Line& line) override {
        std::string_view text = trimmed(line.text);
        // A tree in a file of its own has no end marker, and half of its bytes come before the arrows.
        if (std::exchange(m_afterTreeLine, false) && line.cut && line.text.starts_with("    ") &&
            std::string_view("|->").starts_with(text)) {
            values(line).diagnose(cutRowMessage, line.number);
            return true;
        }
        if (takePrefix(text, "++ Aggregated Metrics") && text.ends_with("++")) {
            beginAggregated(text, line);
            return true;
        }
        if (text == "<DebugValues>") {
            endBlock(false);
            m_state = State::DebugValues;
            m_values = nullptr;
            m_offset = line.offset;
            return false; // the reader of method metrics needs it too
        }
        if (m_state == State::Aggregated) {
            return readAggregated(text, line);
        }
        if (takePrefix(text, "|-> ")) {
            return readTreeLine(text, line);
        }
        return m_state == State::DebugValues && readInDebugValues(text, line);
    }

private:
    enum class State : std::uint8_t { Outside, Aggregated, DebugValues };

    void endBlock(bool closed) {
        Part* part = m_state == State::Aggregated ? m_aggregated : m_values;
        if (m_state != State::Outside && !closed && part != nullptr) {
            part->diagnose(lostPart("The run's metrics end early, so some are missing"));
        }
        m_state = State::Outside;
    }

    void beginAggregated(std::string_view isolate, const Line& line) {
        endBlock(false);
        if (m_aggregated == nullptr) {
            m_aggregated = &parts().addOrJoinIsolates(formats::aggregatedText, *m_source, line.offset);
        } else if (m_isolates.contains(std::string(isolate))) {
            m_aggregated = &parts().add(formats::aggregatedText, *m_source, line.offset);
            m_isolates.clear();
        }
        m_isolates.emplace(isolate);
        m_state = State::Aggregated;
    }

    bool readAggregated(std::string_view text, const Line& line) {
        if (text.starts_with("-- Aggregated Metrics")) {
            endBlock(true);
            return true;
        }
        const std::optional<TotalRow> row = parseAssignment(text);
        if (row && !line.cut) {
            m_aggregated->addTotal({}, row->metric, row->value, row->unit);
        } else if (!line.cut && contains(text, "=")) {
            m_aggregated->diagnose(damagedRowMessage, line.number);
        }
        return row.has_value();
    }

    Part& values(const Line& line) {
        if (m_values == nullptr) {
            const bool marked = m_state == State::DebugValues;
            m_values = &parts().add(formats::debugValues, *m_source, marked ? m_offset : line.offset);
            m_path.clear();
        }
        return *m_values;
    }

    bool readTreeLine(std::string_view text, const Line& line) {
        const std::size_t level = line.text.find("|-> ") / 4;
        // Other programs draw trees in this way too: with no marker around it, only Graal's own roots start one.
        const bool root = level == 0 && (text == "Global" || text == "Summary" || contains(text, "CompilerThread"));
        if (m_state != State::DebugValues && m_values == nullptr && !root) {
            return false;
        }
        Part& part = values(line);
        m_afterTreeLine = true;
        part.checkDepth(level);
        const std::optional<TotalRow> row = parseAssignment(text);
        if (line.cut || level > m_path.size() || (!row && contains(text, "="))) {
            part.diagnose(line.cut ? cutRowMessage : damagedRowMessage, line.number);
            return true;
        }
        m_path.resize(level);
        const ScopeId parent = m_path.empty() ? ScopeId() : m_path.back();
        if (row) {
            part.addTotal(parent, row->metric, row->value, row->unit);
        } else {
            m_path.push_back(level == 0 && text == "Summary" ? ScopeId() : part.builder.scope(parent, text));
        }
        return true;
    }

    bool readInDebugValues(std::string_view text, const Line& line) {
        if (text == "</DebugValues>" || text.starts_with("####")) {
            // Method metrics follow the values, and say for themselves if they are empty.
            if (text.starts_with('<')) {
                values(line);
            }
            endBlock(true);
            m_values = nullptr;
            return true;
        }
        m_row.split(text, ';');
        const std::optional<TotalRow> row = TotalRow::parse(m_row, true);
        if (row && !line.cut) {
            values(line).addTotal(values(line).scopeAt(row->scope), row->metric, row->value, row->unit);
        }
        return row.has_value();
    }

    const SourceInfo* m_source = nullptr;
    State m_state = State::Outside;
    Part* m_aggregated = nullptr;
    absl::flat_hash_set<std::string> m_isolates; ///< that have printed into `m_aggregated`
    Part* m_values = nullptr;
    std::uint64_t m_offset = 0;
    std::vector<ScopeId> m_path;
    bool m_afterTreeLine = false;
    CsvRow m_row;
};

} // namespace

std::unique_ptr<LineReader> makeTotalsTextReader(std::shared_ptr<Parts> parts) {
    return std::make_unique<TotalsTextReader>(std::move(parts));
}

} // namespace jitlens::graal
