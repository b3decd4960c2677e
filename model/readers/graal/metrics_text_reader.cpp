#include "readers/graal/metric_blocks.h"
#include "readers/graal/names.h"
#include "readers/input/text.h"

#include <array>

namespace jitlens::graal {
namespace {

bool isRule(std::string_view text, char mark) {
    return text.size() >= 4 && text.find_first_not_of(mark) == std::string_view::npos;
}

/// "METHOD [id:HASH compilation:NUMBER compilation_id:IDENTIFIER]"
std::optional<BlockHead> parseBlockTitle(std::string_view text) {
    const std::size_t open = text.rfind(" [id:");
    if (open == std::string_view::npos || !text.ends_with(']')) {
        return {};
    }
    BlockHead head{.method = text.substr(0, open)};
    std::string_view rest = text.substr(open + 5, text.size() - open - 6);
    if (!takeInteger<std::int64_t>(rest) || !takePrefix(rest, " compilation:")) {
        return {};
    }
    head.number = takeInteger<std::int64_t>(rest);
    if (!takePrefix(rest, " compilation_id:") || rest.empty()) {
        return {};
    }
    head.identifier = rest;
    return head;
}

/// Reads the text forms of MetricsFile and of JDK 9's method metrics: a title, a rule, and "name = value" rows.
class MetricsTextReader final : public PartReader<LineReader> {
public:
    using PartReader::PartReader;

    std::span<const std::string_view> markers() const override {
        static constexpr std::array<std::string_view, 3> texts{" compilation_id:", "HotSpotMethod<", "<DebugValues>"};
        return texts;
    }
    bool needsNextLine() const override { return m_state != State::Outside; }
    void beginFile(const SourceInfo& source) override { m_source = &source; }
    void endFile() override {
        m_blocks.reset();
        m_state = State::Outside;
    }

    bool read(const Line& line) override {
        const std::string_view text = trimmed(line.text);
        if (text == "<DebugValues>") {
            endFile();
            return false;
        }
        if (text.empty()) {
            return false;
        }
        if (m_state != State::Outside && readInBlock(text, line)) {
            return true;
        }
        m_state = State::Outside;
        if (std::optional<BlockHead> head = parseBlockTitle(text)) {
            head->offset = line.offset;
            blocksOf(formats::metricsFile, line).begin(*head);
            m_state = State::Rows;
            return true;
        }
        if (std::string_view title = text; takePrefix(title, "HotSpotMethod<") && title.ends_with(")>")) {
            m_method = title.substr(0, title.size() - 1);
            m_state = State::AfterMethodTitle;
        }
        return false;
    }

private:
    enum class State : std::uint8_t { Outside, AfterMethodTitle, BetweenCompilations, Rows };

    MetricBlocks& blocksOf(const Format& format, const Line& line) {
        if (!m_blocks || m_blocks->part().format != &format) {
            m_blocks.emplace(parts(), format, *m_source, line.offset);
        }
        return *m_blocks;
    }

    bool readInBlock(std::string_view text, const Line& line) {
        if (isRule(text, '~')) {
            const bool jdk9 = m_state != State::Rows || m_blocks->part().format == &formats::methodMetricsText;
            m_state = jdk9 ? State::BetweenCompilations : State::Rows;
            return true;
        }
        if (m_state == State::AfterMethodTitle || isRule(text, '#')) {
            return false;
        }
        if (readRow(text, line)) {
            return true;
        }
        // The rows after a torn one are still this block's.
        const bool torn = m_blocks && (line.cut || contains(text, "  ="));
        if (torn) {
            m_blocks->part().diagnose(line.cut ? cutRowMessage : damagedRowMessage, line.number);
        }
        return torn;
    }

    bool readRow(std::string_view text, const Line& line) {
        const std::size_t equals = text.rfind(" = ");
        if (equals == std::string_view::npos || line.cut) {
            return false;
        }
        const std::string_view name = trimmed(text.substr(0, equals));
        std::string_view rest = trimmed(text.substr(equals + 3));
        const MaybeLong value = takeInteger<std::int64_t>(rest);
        std::optional<Unit> unit = unitNamed(trimmed(rest));
        if (!value || !unit) {
            return false;
        }
        if (m_state == State::BetweenCompilations) {
            blocksOf(formats::methodMetricsText, line).begin({.method = m_method, .offset = line.offset});
            m_state = State::Rows;
        }
        if (m_blocks->part().format == &formats::methodMetricsText) {
            unit = methodMetricUnit(name, formats::methodMetricsText);
        } else if (unit == Unit::Count && isPaired(name)) {
            unit = Unit::Bytes;
        }
        m_blocks->add(name, static_cast<double>(*value), *unit);
        return true;
    }

    const SourceInfo* m_source = nullptr;
    std::optional<MetricBlocks> m_blocks;
    State m_state = State::Outside;
    std::string m_method;
};

} // namespace

std::unique_ptr<LineReader> makeMetricsTextReader(std::shared_ptr<Parts> parts) {
    return std::make_unique<MetricsTextReader>(std::move(parts));
}

} // namespace jitlens::graal
