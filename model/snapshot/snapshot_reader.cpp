#include "readers/formats.h"
#include "readers/limits.h"
#include "snapshot/format.h"
#include "snapshot/run_decoder.h"

#include <QByteArrayView>

#include <absl/strings/str_format.h>

namespace jitlens::snapshot {
namespace {

std::string readWhole(Input& input) {
    std::string file;
    file.reserve(16U << 20U); // costs nothing until it is used
    std::string piece(Input::headBytes, '\0');
    while (const std::size_t size = input.read(piece)) {
        if (file.size() + size > limits::recordBytes) {
            input.refuse(absl::StrFormat("the snapshot is past the limit of %d MiB", limits::recordBytes >> 20U));
        }
        file.append(piece, 0, size);
    }
    return file;
}

const stored::Snapshot& verifiedRoot(const std::string& body, std::size_t fileBytes) {
    flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(body.data()), body.size());
    if (!stored::VerifySnapshotBuffer(verifier)) {
        throw Damage("its tables are malformed");
    }
    const stored::Snapshot& root = *stored::GetSnapshot(body.data());
    if (root.runs()->size() == 0 || root.runs()->size() > limits::runsPerInput) {
        throw Damage("it holds no run, or more than the limit");
    }
    std::uint64_t memory = 0;
    for (const stored::SavedRun* saved : *root.runs()) {
        memory += decodedSize(*saved);
        if (saved->group() > static_cast<std::uint8_t>(RunGroup::New) ||
            !QByteArrayView(saved->label()->c_str(), saved->label()->size()).isValidUtf8()) {
            throw Damage("a run's label or group is malformed");
        }
    }
    if (memory > memoryLimit(fileBytes)) {
        throw Damage("it would unpack to more than the limit for its size");
    }
    return root;
}

class SnapshotReader : public FileReader {
public:
    bool recognises(std::string_view head) const override {
        // Without the first byte, which a transfer as text changes: that deserves to be called damage.
        return head.substr(0, magic.size() + 2).find(magic.substr(1)) != std::string_view::npos &&
               static_cast<unsigned char>(head.front()) >= 0x80;
    }

    Preview preview(std::string_view /*head*/) const override { return {.wholeRuns = true}; }

    void read(Input& input) override {
        try {
            readRuns(input);
        } catch (const Damage& damage) {
            throw UnusableFile(std::string("the snapshot is damaged: ") + damage.what());
        }
    }

    std::vector<RunPart> finish() override { return std::move(m_parts); }

private:
    void readRuns(Input& input) {
        const std::string file = readWhole(input);
        if (!file.starts_with(magic)) {
            throw Damage("it was copied as text");
        }
        if (const std::uint16_t version = versionOf(file); version > formatVersion) {
            throw UnusableFile(
                absl::StrFormat("the snapshot is from a newer jitlens: its format is version %d, and this "
                                "one reads up to version %d",
                                version, formatVersion));
        }
        const std::string body = unwrap(file);
        std::vector<RunPart> parts;
        for (const stored::SavedRun* saved : *verifiedRoot(body, file.size()).runs()) {
            parts.push_back({.run = decodeRun(*saved, input.options()),
                             .kind = "snapshot",
                             .savedLabel = saved->label()->str(),
                             .savedGroup = static_cast<RunGroup>(saved->group())});
        }
        std::ranges::move(parts, std::back_inserter(m_parts));
    }

    std::vector<RunPart> m_parts;
};

} // namespace
} // namespace jitlens::snapshot

namespace jitlens {

void addSnapshotReaders(Readers& readers) {
    readers.files.push_back(std::make_unique<snapshot::SnapshotReader>());
}

} // namespace jitlens
