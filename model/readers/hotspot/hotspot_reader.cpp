#include "readers/formats.h"
#include "readers/graal/echoed_output.h"
#include "readers/hotspot/embedded_log.h"

namespace jitlens {
namespace {

/// Whether more than the XML declaration stands above a main log. That may be the text of another format.
bool hasTextAbove(std::string_view head) {
    const std::string_view above = head.substr(0, head.find("<hotspot_log "));
    return !hotspot::isLogFile(above) && std::ranges::count(trimmedFront(above), '\n') > 1;
}

/// Reads -XX:+LogCompilation: main logs, and the thread files of a JVM that has not merged them.
class HotSpotReader : public FileReader {
public:
    explicit HotSpotReader(std::shared_ptr<hotspot::FolderLogs> logs) : m_logs(std::move(logs)) {}

    bool recognises(std::string_view head) const override { return hotspot::isLogFile(head) && !hasTextAbove(head); }
    bool previews(std::string_view head) const override { return hotspot::isLogFile(head); }
    Preview preview(std::string_view head) const override { return hotspot::previewLogFile(head); }
    void read(Input& input) override {
        hotspot::LogFile file(m_logs->processes, input.source());
        file.read(input);
        m_otherText = file.takeOtherText();
        m_logs->offsets.insert(file.logStarts().begin(), file.logStarts().end());
    }
    std::unique_ptr<ByteStream> takeOtherText() override {
        return m_otherText.isWorthReading() ? std::make_unique<hotspot::OtherText>(std::exchange(m_otherText, {}))
                                            : nullptr;
    }

    std::vector<std::pair<std::filesystem::path, MaybeLong>> wantedFiles() const override {
        std::vector<std::pair<std::filesystem::path, MaybeLong>> wanted;
        for (const auto& log : m_logs->processes) {
            for (std::filesystem::path& path : hotspot::missingThreadFiles(*log)) {
                wanted.emplace_back(std::move(path), log->run().vm.processId);
            }
        }
        return wanted;
    }

    std::vector<RunPart> finish() override {
        std::vector<RunPart> parts;
        std::size_t index = 0;
        for (const auto& log : std::exchange(m_logs->processes, {})) {
            std::vector<RunPart> own = graal::readEchoedOutput(log->graalOutput, log->run(), log->mainLog);
            own.insert(own.begin(), std::move(*log).finish());
            for (RunPart& part : own) {
                part.offset = m_logs->offsets[index];
                parts.push_back(std::move(part));
            }
            ++index;
        }
        return parts;
    }

private:
    std::shared_ptr<hotspot::FolderLogs> m_logs;
    hotspot::OtherText m_otherText;
};

} // namespace

void addHotSpotReaders(Readers& readers) {
    const auto logs = std::make_shared<hotspot::FolderLogs>();
    readers.files.push_back(std::make_unique<HotSpotReader>(logs));
    readers.lines.push_back(hotspot::makeEmbeddedLogReader(logs));
}

} // namespace jitlens
