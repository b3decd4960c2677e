#include "readers/formats.h"
#include "readers/hotspot/log_file.h"

namespace jitlens {
namespace {

/// Reads -XX:+LogCompilation: main logs, and the thread files of a JVM that has not merged them.
class HotSpotReader : public FileReader {
public:
    bool recognises(std::string_view head) const override { return hotspot::isLogFile(head); }
    Preview preview(std::string_view head) const override { return hotspot::previewLogFile(head); }
    void read(Input& input) override { hotspot::LogFile(m_processes, input.source()).read(input); }

    std::vector<std::pair<std::filesystem::path, MaybeLong>> wantedFiles() const override {
        std::vector<std::pair<std::filesystem::path, MaybeLong>> wanted;
        for (const auto& log : m_processes) {
            for (std::filesystem::path& path : hotspot::missingThreadFiles(*log)) {
                wanted.emplace_back(std::move(path), log->run().vm.processId);
            }
        }
        return wanted;
    }

    std::vector<RunPart> finish() override {
        std::vector<RunPart> parts;
        for (const auto& log : std::exchange(m_processes, {})) {
            parts.push_back(std::move(*log).finish());
        }
        return parts;
    }

private:
    hotspot::ProcessLogs m_processes;
};

} // namespace

void addHotSpotReaders(Readers& readers) {
    readers.files.push_back(std::make_unique<HotSpotReader>());
}

} // namespace jitlens
