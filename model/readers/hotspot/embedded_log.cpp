#include "readers/hotspot/embedded_log.h"

#include "readers/hotspot/safe_cut.h"
#include "readers/input/streams.h"
#include "readers/limits.h"

#include <absl/strings/str_format.h>

namespace jitlens::hotspot {
namespace {

class EmbeddedLogReader : public LineReader {
public:
    explicit EmbeddedLogReader(std::shared_ptr<FolderLogs> logs) : m_logs(std::move(logs)) {}

    std::span<const std::string_view> markers() const override {
        static constexpr std::array<std::string_view, 4> tags = {"<hotspot_log ", "<start_compile_thread ",
                                                                 "<task_queued ", "<task compile_id="};
        return tags;
    }
    bool needsNextLine() const override { return m_inLog; }
    void beginFile(const SourceInfo& source) override { m_source = &source; }

    bool read(const Line& line) override {
        if (m_inLog && !contains(line.text, "<hotspot_log ")) {
            // Makes up for what the line before was cleaned of, so that offsets stay the file's.
            m_text.append(line.offset - m_textEnd - 1, '\r').push_back('\n');
        } else if (isLogFile(line.text)) {
            endLog();
            beginLog(line);
        } else {
            return false;
        }
        m_text += line.text;
        m_textEnd = line.offset + line.text.size();
        m_lineEnded = !line.cut;
        if (contains(line.text, "</hotspot_log>")) {
            endLog();
        } else if (m_text.size() >= m_pieceBytes) {
            handOver(safeCut(m_text));
        }
        return true;
    }

    void endFile() override {
        endLog();
        m_file.reset();
    }

    /// The reader of whole files gives the parts.
    std::vector<RunPart> finish() override { return {}; }

private:
    static constexpr std::size_t leastPieceBytes = 4U << 20U;

    void beginLog(const Line& line) {
        if (!m_file) {
            m_file.emplace(m_logs->processes, *m_source);
        }
        m_file->moveTo(line.offset, line.number);
        m_logStart = line.offset;
        m_inLog = true;
    }

    void endLog() {
        if (std::exchange(m_inLog, false)) {
            m_text.append(m_lineEnded ? "\n" : "");
            handOver(m_text.size());
        }
    }

    void handOver(std::size_t length) {
        if (length == 0 && m_text.size() > limits::recordBytes) {
            throw Error(absl::StrFormat("%s: one compilation is longer than %d MiB, which is the limit", m_source->name,
                                        limits::recordBytes >> 20U));
        }
        if (length > 0) {
            const std::size_t known = m_logs->processes.size();
            MemoryStream stream(std::string_view(m_text).substr(0, length));
            const LoadOptions options;
            Input input(*m_source, stream, options);
            m_file->read(input);
            m_text.erase(0, length);
            if (m_logs->processes.size() > known) {
                m_logs->offsets[known] = m_logStart;
            }
        }
        m_pieceBytes = std::max(leastPieceBytes, m_text.size() + m_text.size() / 2);
    }

    std::shared_ptr<FolderLogs> m_logs;
    const SourceInfo* m_source = nullptr;
    std::optional<LogFile> m_file;
    bool m_inLog = false;
    std::uint64_t m_logStart = 0;
    std::string m_text;          ///< not yet handed over, without its last line end
    std::uint64_t m_textEnd = 0; ///< in the file
    bool m_lineEnded = false;
    std::size_t m_pieceBytes = leastPieceBytes;
};

} // namespace

std::unique_ptr<LineReader> makeEmbeddedLogReader(std::shared_ptr<FolderLogs> logs) {
    return std::make_unique<EmbeddedLogReader>(std::move(logs));
}

} // namespace jitlens::hotspot
