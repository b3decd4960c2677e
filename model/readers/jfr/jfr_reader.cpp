#include "readers/formats.h"
#include "readers/jfr/recording.h"
#include "readers/limits.h"

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

class JfrReader : public FileReader {
public:
    bool recognises(std::string_view head) const override { return head.starts_with(jfr::chunkMagic); }

    void read(Input& input) override {
        m_current = nullptr;
        std::unique_ptr<jfr::Chunk> chunk;
        while (const std::optional<jfr::ChunkHeader> header = readHeader(input)) {
            std::string bytes = readBody(input, *header);
            const bool cut = bytes.size() < header->size;
            chunk = std::make_unique<jfr::Chunk>(*header, std::move(bytes), std::move(chunk));
            if (chunk->hasTypes()) {
                m_current = &recordingOf(jfr::ProcessIdentity::of(*chunk), input);
                m_current->read(*chunk, input.source());
            }
            if (!header->finished) {
                diagnose(input, lostPart("the JVM was still writing the recording, so its last events are missing"));
            } else if (cut) {
                diagnose(input, lostPart("the recording is cut off, so its last events and some names are missing"));
            } else if (chunk->damaged() || !chunk->hasTypes()) {
                diagnose(input, lostPart("a chunk of the recording is damaged, so some events are missing"));
            }
        }
    }

    std::vector<RunPart> finish() override {
        std::ranges::stable_sort(m_recordings, {}, [](const auto& each) { return each->identity().origin; });
        std::vector<RunPart> parts;
        parts.reserve(m_recordings.size());
        for (const std::unique_ptr<jfr::Recording>& recording : m_recordings) {
            parts.push_back(recording->finish());
        }
        return parts;
    }

private:
    /// None at the end of what can be read.
    std::optional<jfr::ChunkHeader> readHeader(Input& input) {
        std::array<char, jfr::ChunkHeader::bytes> bytes{};
        const std::size_t count = input.read(bytes);
        if (count == 0) {
            return std::nullopt;
        }
        try {
            const jfr::ChunkHeader header = jfr::ChunkHeader::parse({bytes.data(), count});
            if (header.supported) {
                return header;
            }
            diagnose(input,
                     "this version of the JFR format is not supported; OpenJDK 8u262 and later write one that is");
        } catch (const jfr::Damaged&) {
            diagnose(input, lostPart("the header of a chunk is damaged, so the rest of the recording is missing"));
        }
        return std::nullopt;
    }

    /// The chunk with room for its header, so that offsets hold. The size of an unfinished one lags behind its file.
    static std::string readBody(Input& input, const jfr::ChunkHeader& header) {
        constexpr std::uint64_t step = 1U << 20U;
        const std::uint64_t size =
            header.finished && header.size != 0 ? header.size : std::numeric_limits<std::uint64_t>::max();
        std::string bytes(jfr::ChunkHeader::bytes, '\0');
        for (bool more = true; more && bytes.size() < size;) {
            const std::size_t had = bytes.size();
            if (had > limits::recordBytes) {
                input.refuse(absl::StrFormat("a chunk of the recording is longer than %d MiB, which is the limit",
                                             limits::recordBytes >> 20U));
            }
            bytes.resize(had + std::min(step, size - had));
            const std::size_t count = input.read(std::span(bytes).subspan(had));
            more = had + count == bytes.size();
            bytes.resize(had + count);
        }
        return bytes;
    }

    jfr::Recording& recordingOf(const jfr::ProcessIdentity& identity, const Input& input) {
        for (const std::unique_ptr<jfr::Recording>& recording : m_recordings) {
            if (recording->identity().sameProcessAs(identity)) {
                return *recording;
            }
        }
        if (m_recordings.size() == limits::runsPerInput) {
            input.refuse("holds more than " + formatCount(limits::runsPerInput, "run") + ", which is the limit");
        }
        return *m_recordings.emplace_back(std::make_unique<jfr::Recording>(identity));
    }

    void diagnose(const Input& input, Remark remark) {
        if (m_current == nullptr) {
            m_current = &recordingOf({}, input);
        }
        m_current->diagnose(input.source(), remark);
    }

    std::vector<std::unique_ptr<jfr::Recording>> m_recordings;
    jfr::Recording* m_current = nullptr;
};

} // namespace

void addJfrReaders(Readers& readers) {
    readers.files.push_back(std::make_unique<JfrReader>());
}

} // namespace jitlens
