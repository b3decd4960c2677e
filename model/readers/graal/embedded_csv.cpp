#include "readers/graal/embedded_csv.h"

#include "readers/graal/csv_shape.h"
#include "readers/graal/metric_blocks.h"
#include "readers/graal/names.h"
#include "readers/input/text.h"

#include <algorithm>

namespace jitlens::graal {
namespace {

class EmbeddedCsvReader final : public PartReader<LineReader> {
public:
    using PartReader::PartReader;

    /// The identifiers of methods and of stubs; the last is for stubs with any other.
    std::span<const std::string_view> markers() const override {
        static constexpr std::array<std::string_view, 4> texts{";HotSpotCompilation-", ";NO_DESCRIPTION;", ";LibGraal",
                                                               ";PhaseNodes_"};
        return texts;
    }
    bool needsNextLine() const override { return m_afterRow; }
    void beginFile(const SourceInfo& source) override { m_source = &source; }
    void endFile() override {
        m_blocks.reset();
        m_key.clear();
        m_afterRow = false;
    }

    bool read(const Line& line) override {
        m_row.split(trimmed(line.text), ';');
        m_afterRow = shapeOf(m_row) == CsvShape::MetricsFile;
        const auto inLine = [&line](std::string_view marker) { return contains(line.text, marker); };
        if (m_afterRow && (!line.cut || m_row.size() == 7)) {
            readRow(line.offset);
        } else if (m_blocks && std::ranges::any_of(markers(), inLine)) {
            m_blocks->part().diagnose(line.cut ? cutRowMessage : damagedRowMessage, line.number);
        }
        return m_afterRow;
    }

private:
    void readRow(std::uint64_t offset) {
        if (!m_blocks) {
            m_blocks.emplace(parts(), formats::metricsFile, *m_source, offset);
        }
        std::string key = std::string(m_row[0]).append(m_row[1]).append(";").append(m_row[2]).append(m_row[3]);
        if (key != m_key) {
            m_key = std::move(key);
            m_blocks->begin({m_row[0], m_row[3], parseInteger<std::int64_t>(m_row[2]), m_key, offset}, m_row[4]);
        }
        m_blocks->add(m_row[4], *parseCsvNumber(m_row[5]), *unitNamed(m_row[6]));
    }

    const SourceInfo* m_source = nullptr;
    std::optional<MetricBlocks> m_blocks;
    CsvRow m_row;
    std::string m_key;
    bool m_afterRow = false;
};

} // namespace

std::unique_ptr<LineReader> makeEmbeddedCsvReader(std::shared_ptr<Parts> parts) {
    return std::make_unique<EmbeddedCsvReader>(std::move(parts));
}

} // namespace jitlens::graal
