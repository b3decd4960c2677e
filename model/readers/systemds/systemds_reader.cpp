#include "readers/formats.h"
#include "readers/input/text.h"
#include "readers/lines/run_limit.h"
#include "readers/systemds/stats_block.h"

namespace jitlens::systemds {
namespace {

constexpr std::string_view heading = "SystemDS Statistics:";
constexpr std::string_view oldHeading = "SystemML Statistics:";
constexpr std::string_view workersHeading = "SystemDS Federated Statistics:";
constexpr std::string_view hittersHeading = "Heavy hitter instructions";
constexpr std::string_view elapsedLabel = "Total elapsed time:";
constexpr std::string_view executionLabel = "Total execution time:";
constexpr std::string_view processLabel = "DMLScript: Process id:";
constexpr std::string_view errorHeading = "An Error Occurred :";
constexpr auto statsMarkers =
    std::to_array<std::string_view>({heading, oldHeading, workersHeading, hittersHeading, elapsedLabel, executionLabel,
                                     processLabel, errorHeading, "Cache hits (Mem", "HOP DAGs recompile"});

/// A block has no end marker. It is over after this many lines that are not known to be its own.
constexpr int foreignLinesInBlock = 40;
/// SystemDS has about a hundred labels.
constexpr std::size_t labelsInSection = 500;

/// Such a line is the program's, and no folder may enter a run.
bool mayNameFolder(const LabelledLine& line) {
    const auto hasSlash = [](std::string_view text) { return text.find_first_of("/\\") != std::string_view::npos; };
    const bool onlyFigures = line.value.find_first_not_of("0123456789.,/() \tsec") == std::string_view::npos;
    return hasSlash(line.label.substr(0, line.label.find('('))) || (hasSlash(line.value) && !onlyFigures);
}

/// Whether the last line of a file, which has no line end, can be seen to be whole.
bool endsProperly(const LabelledLine& line) {
    const bool isTime = contains(line.label, "time");
    return line.value.ends_with('.') && (!isTime || contains(line.value, "sec"));
}

class StatsReader : public LineReader {
public:
    std::span<const std::string_view> markers() const override { return statsMarkers; }
    bool needsNextLine() const override { return m_block && m_foreignLines < foreignLinesInBlock; }
    void beginFile(const SourceInfo& source) override { m_source = &source; }

    void endFile() override {
        closeBlock();
        m_processId = {};
    }

    bool read(const Line& line) override {
        if (trimmed(line.text).empty()) {
            return false;
        }
        const bool taken = readHeading(line) || readInBlock(line);
        m_foreignLines = taken ? 0 : std::min(m_foreignLines + 1, foreignLinesInBlock);
        return taken && m_block && m_block->hasHeading;
    }

    std::vector<RunPart> finish() override { return std::move(m_parts); }

private:
    bool readHeading(const Line& line) {
        const std::string_view text = trimmed(line.text);
        if (text.ends_with(heading) || text.ends_with(oldHeading)) {
            openBlock(line);
            m_block->hasHeading = true;
            return true;
        }
        if (text.ends_with(workersHeading) && m_block && !m_block->workers) {
            m_block->workers.emplace();
            m_unproven.clear();
            m_inTable = false;
            return true;
        }
        if (const std::size_t at = text.find(processLabel); at != std::string_view::npos) {
            closeBlock();
            std::string_view id = trimmed(text.substr(at + processLabel.size()));
            m_processId = takeInteger<std::int64_t>(id);
        } else if (text.starts_with(errorHeading) && needsNextLine()) {
            m_block->problems.emplace_back("The script ended with an error, so it did only part of its work",
                                           line.number);
            closeBlock();
        }
        return false;
    }

    bool readInBlock(Line line) {
        // Pasted or forwarded output has the same width of margin on each line, such as "> " or "[java] ".
        const std::size_t first = std::min(line.text.find(elapsedLabel), line.text.find(executionLabel));
        const bool hasMargin = first != std::string_view::npos && !trimmed(line.text.substr(0, first)).empty();
        const std::size_t margin = first == std::string_view::npos ? m_margin : hasMargin ? first : 0;
        line.text.remove_prefix(std::min(margin, line.text.size()));
        if (trimmed(line.text).empty()) {
            return false;
        }
        const bool taken = readTable(line) || readFigure(line);
        if (taken) {
            m_margin = margin;
        }
        return taken;
    }

    bool readTable(const Line& line) {
        const std::string_view text = trimmed(line.text);
        if (text.starts_with(hittersHeading)) {
            if (!needsNextLine() || m_block->lastSection().hitters) {
                openBlock(line);
            }
            acceptUnproven();
            m_block->lastSection().hitters.emplace();
            m_inTable = true;
            return true;
        }
        // Tables of n-grams and the like follow under headings of their own, with rows that look the same.
        m_inTable = m_inTable && needsNextLine() && !text.ends_with(':');
        if (!m_inTable) {
            return false;
        }
        const HitterTable::Outcome outcome = m_block->lastSection().hitters->read(line.text, line.cut);
        if (outcome == HitterTable::Outcome::Damaged) {
            noteDamage(line);
        }
        return outcome != HitterTable::Outcome::Foreign;
    }

    bool readFigure(const Line& line) {
        const std::optional<LabelledLine> labelled = splitLabel(line.text);
        if (!labelled) {
            return false;
        }
        if (!isKnownLabel(labelled->label)) {
            if (needsNextLine() && !m_block->lastSection().hitters && !mayNameFolder(*labelled)) {
                m_unproven.emplace_back(labelled->label, labelled->value);
            }
            return false;
        }
        if (beginsAnotherBlock(labelled->label)) {
            openBlock(line);
        }
        acceptUnproven();
        if ((line.cut && !endsProperly(*labelled)) || !addFigures(*labelled)) {
            noteDamage(line);
        }
        return true;
    }

    bool beginsAnotherBlock(std::string_view label) {
        if (!needsNextLine()) {
            return true;
        }
        const Section& section = m_block->lastSection();
        if (m_block->workers) {
            return label == "Total elapsed time" || label == "Total execution time";
        }
        return section.hitters || std::ranges::find(section.labels, label) != section.labels.end() ||
               (label == "Total elapsed time" && !section.labels.empty());
    }

    /// False for a line that should hold numbers and does not.
    bool addFigures(const LabelledLine& line) {
        Section& section = m_block->lastSection();
        if (section.labels.size() == labelsInSection ||
            std::ranges::find(section.labels, line.label) != section.labels.end()) {
            return true;
        }
        std::vector<Figure> figures = parseFigures(line);
        if (line.label.starts_with("HOP DAGs") || line.label.starts_with("Total ")) {
            const std::size_t expected = line.label.ends_with("(PRED, SB)") ? 2 : 1;
            if (isKnownLabel(line.label) && figures.size() != expected) {
                section.labels.emplace_back(line.label);
                return false;
            }
        }
        if (figures.empty() && !line.value.empty() && !mayNameFolder(line)) {
            figures.push_back({.name = std::string(line.label), .unit = Unit::None, .text = std::string(line.value)});
        }
        section.labels.emplace_back(line.label);
        section.figures.insert(section.figures.end(), figures.begin(), figures.end());
        return true;
    }

    /// Lines with unknown labels belong to the block once one of its own lines has followed them.
    void acceptUnproven() {
        for (const auto& [label, value] : m_unproven) {
            addFigures({label, value});
        }
        m_unproven.clear();
    }

    void noteDamage(const Line& line) {
        m_block->problems.emplace_back(line.cut ? "The statistics end in the middle of a line, which was left out"
                                                : "A line of the statistics is damaged and was left out",
                                       line.number);
    }

    void openBlock(const Line& line) {
        closeBlock();
        m_block = StatsBlock{.offset = line.offset, .processId = m_processId};
        m_foreignLines = 0;
    }

    void closeBlock() {
        if (m_block && m_block->isSystemDs()) {
            requireRoomForRun(m_parts.size(), *m_source);
            m_parts.push_back(makeRunPart(*m_block, *m_source));
            m_processId = {};
        }
        m_block.reset();
        m_unproven.clear();
        m_inTable = false;
        m_margin = 0;
    }

    const SourceInfo* m_source = nullptr;
    std::vector<RunPart> m_parts;
    std::optional<StatsBlock> m_block;
    std::vector<std::pair<std::string, std::string>> m_unproven;
    MaybeLong m_processId; ///< for the next block
    std::size_t m_margin = 0;
    int m_foreignLines = 0;
    bool m_inTable = false;
};

} // namespace
} // namespace jitlens::systemds

namespace jitlens {

void addSystemDsReaders(Readers& readers) {
    readers.lines.push_back(std::make_unique<systemds::StatsReader>());
}

} // namespace jitlens
