#include "readers/graal/csv_shape.h"
#include "readers/graal/metric_blocks.h"
#include "readers/graal/names.h"
#include "readers/input/text.h"
#include "readers/lines/clean_line.h"
#include "readers/lines/line_blocks.h"
#include "readers/lines/quick_text.h"

#include <algorithm>

namespace jitlens::graal {
namespace {

/// Nearly every row starts like the one before it and names the metric that came next in the last block. Such a row
/// takes three comparisons and a number, with no splitting and no look-up.
class RowPredictor {
public:
    /// `line` has its line end, and `name` and `value` point into it.
    void learn(std::string_view line, std::string_view name, std::string_view value, MetricId metric) {
        const auto nameAt = static_cast<std::size_t>(name.data() - line.data());
        const auto valueAt = static_cast<std::size_t>(value.data() - line.data());
        m_prefix = line.substr(0, nameAt);
        m_rows.resize(std::max<std::size_t>(m_rows.size(), metric.index() + 1));
        m_rows[metric.index()].beforeValue = line.substr(nameAt, valueAt - nameAt);
        m_rows[metric.index()].afterValue = line.substr(valueAt + value.size());
        if (m_last) {
            m_rows[m_last.index()].next = metric;
        }
        m_last = metric;
    }
    void pause() { m_last = {}; }
    void forget() { *this = {}; }

    /// False if the line is not the expected row.
    bool read(std::string_view line, MetricBlocks& blocks) {
        const MetricId metric = m_last ? m_rows[m_last.index()].next : MetricId();
        std::string_view rest = line;
        if (!metric || !takePrefix(rest, m_prefix) || !takePrefix(rest, m_rows[metric.index()].beforeValue)) {
            return false;
        }
        constexpr std::size_t mostDigits = 18;
        std::uint64_t value = 0;
        const std::size_t digits = takeDigits(rest, value);
        if (digits == 0 || digits > mostDigits || rest != m_rows[metric.index()].afterValue) {
            return false;
        }
        blocks.add(metric, static_cast<double>(value));
        m_last = metric;
        return true;
    }

private:
    struct Row {
        std::string beforeValue;
        std::string afterValue;
        MetricId next;
    };
    std::string m_prefix;
    std::vector<Row> m_rows; ///< by metric
    MetricId m_last;
};

bool liesIn(std::string_view part, std::string_view whole) {
    return std::less_equal()(whole.data(), part.data()) &&
           std::less_equal()(part.data() + part.size(), whole.data() + whole.size());
}

class CsvFile {
public:
    CsvFile(Parts& parts, Input& input, CsvLayout layout) : m_input(input), m_layout(layout) {
        const SourceInfo& source = input.source();
        switch (layout.shape) {
        case CsvShape::MetricsFile: m_blocks.emplace(parts, formats::metricsFile, source, 0); break;
        case CsvShape::MethodMetrics: m_blocks.emplace(parts, formats::methodMetricsCsv, source, 0); break;
        case CsvShape::DebugValues: m_totals = &parts.add(formats::debugValues, source); break;
        default: m_totals = &parts.addOrJoinIsolates(formats::aggregatedCsv, source);
        }
    }

    void read() {
        reserveValues();
        forEachLineBlock(m_input, MarkerSieve({}), nullptr, [this](const LineBlock& block) { readBlock(block); });
    }

private:
    Part& part() { return m_blocks ? m_blocks->part() : *m_totals; }

    /// Growing would copy the values and hold them twice. Room that stays unused is never touched.
    void reserveValues() {
        constexpr std::uintmax_t shortRowBytes = 64;
        constexpr std::uintmax_t mostRows = 16U << 20U;
        std::error_code unknown;
        const std::uintmax_t size = std::filesystem::file_size(m_input.source().location.path, unknown);
        if (m_blocks && !unknown && m_input.source().location.archiveEntry.empty() &&
            part().run().metricValues.empty()) {
            part().run().metricValues.reserve(std::min(size / shortRowBytes, mostRows));
        }
    }

    void readBlock(const LineBlock& block) {
        for (std::size_t index = 0; index < block.lineCount(); ++index) {
            ++m_lineNumber;
            const std::string_view line = block.text.substr(block.startOf(index), block.line(index).size() + 1);
            if (!m_blocks || !m_predictor.read(line, *m_blocks)) {
                readLine(line, block.offset + block.startOf(index));
            }
        }
    }

    /// `line` has its line end.
    void readLine(std::string_view line, std::uint64_t offset) {
        const std::string_view text = trimmed(cleanLine(line.substr(0, line.find('\n')), m_scratch));
        m_row.split(text, m_layout.separator);
        if (m_row.size() == 0) {
            return;
        }
        const bool fits = shapeOf(m_row) == m_layout.shape;
        if (!line.ends_with('\n') && !(fits && isWhole(text))) {
            part().diagnose(cutRowMessage, m_lineNumber);
        } else if (fits && m_blocks) {
            readBlockRow(line, offset);
        } else if (fits) {
            const TotalRow row = *TotalRow::parse(m_row, m_layout.shape == CsvShape::DebugValues);
            m_totals->addTotal(m_totals->scopeAt(row.scope), row.metric, row.value, row.unit);
        } else if (m_pastTitle || !couldBeTitle(text)) {
            part().diagnose(damagedRowMessage, m_lineNumber);
        }
        m_pastTitle = m_pastTitle || fits;
    }

    /// A title or a header has no number and no unit among its fields.
    bool couldBeTitle(std::string_view text) const {
        for (std::size_t field = 1; field < m_row.size(); ++field) {
            if (parseCsvNumber(m_row[field]) || unitNamed(m_row[field])) {
                return false;
            }
        }
        return m_row.size() == 1 || !text.ends_with(m_layout.separator);
    }

    /// Whether a row without a line end shows that nothing of its value or its unit is missing.
    bool isWhole(std::string_view text) const {
        const std::string_view last = m_row[m_row.size() - 1];
        return unitNamed(last) || text.ends_with('"') ||
               (text.ends_with(m_layout.separator) && !isPaired(m_row[m_row.size() - 2]));
    }

    void readBlockRow(std::string_view line, std::uint64_t offset) {
        const bool jdk9 = m_layout.shape == CsvShape::MethodMetrics;
        const std::string_view name = m_row[4];
        const Part* before = &part();
        m_nextKey.clear();
        for (std::size_t field = 0; field < 4; ++field) {
            m_nextKey.append(m_row[field]).push_back('\n');
        }
        if (m_nextKey != m_key) {
            m_key.swap(m_nextKey);
            m_predictor.pause();
            m_blocks->begin({m_row[0], jdk9 ? "" : m_row[3], parseInteger<std::int64_t>(m_row[2]), m_key, offset},
                            name);
        }
        if (contains(m_row[5], "E")) {
            part().diagnose("A spreadsheet has rounded large values to a few digits", m_lineNumber);
        }
        const Unit unit = jdk9 ? methodMetricUnit(name, formats::methodMetricsCsv) : *unitNamed(m_row[6]);
        const MetricId metric = m_blocks->add(name, *parseCsvNumber(m_row[5]), unit);
        if (&part() != before) {
            m_predictor.forget();
        }
        if (metric && line.ends_with('\n') && liesIn(name, line) && liesIn(m_row[5], line)) {
            m_predictor.learn(line, name, m_row[5], metric);
        } else {
            m_predictor.pause();
        }
    }

    Input& m_input;
    CsvLayout m_layout;
    std::optional<MetricBlocks> m_blocks;
    Part* m_totals = nullptr;
    RowPredictor m_predictor;
    CsvRow m_row;
    std::string m_key;
    std::string m_nextKey;
    std::string m_scratch;
    std::int64_t m_lineNumber = 0;
    bool m_pastTitle = false;
};

class CsvReader final : public PartReader<FileReader> {
public:
    using PartReader::PartReader;

    bool recognises(std::string_view head) const override { return detectCsvLayout(head).has_value(); }
    void read(Input& input) override {
        if (const std::optional<CsvLayout> layout = detectCsvLayout(input.head())) {
            CsvFile(parts(), input, *layout).read();
        }
    }
};

} // namespace

std::unique_ptr<FileReader> makeCsvReader(std::shared_ptr<Parts> parts) {
    return std::make_unique<CsvReader>(std::move(parts));
}

} // namespace jitlens::graal
