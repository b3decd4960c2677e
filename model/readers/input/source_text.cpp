#include "readers/input/streams.h"
#include "readers/input/text.h"
#include "readers/input/unpack.h"
#include "readers/lines/clean_line.h"

namespace jitlens {
namespace {

std::string readStretch(const UnpackedFile& file, const SourceSpan& span) {
    std::string text(span.length, '\0');
    if (file.verbatim) {
        FileStream stream(file.input.source().location.path);
        stream.seek(span.offset);
        text.resize(stream.read(text));
        return text;
    }
    std::vector<char> skipped(256 << 10U);
    while (file.input.offset() < span.offset &&
           file.input.read({skipped.data(), std::min<std::size_t>(skipped.size(), span.offset - file.input.offset())}) >
               0) {
    }
    text.resize(file.input.read(text));
    return text;
}

/// As the JVM wrote it, whatever a terminal or a CI system added.
std::string withCleanLines(std::string_view text) {
    std::string clean;
    std::string scratch;
    while (!text.empty()) {
        const std::size_t before = text.size();
        const std::string_view line = takeUntil(text, '\n');
        clean.append(cleanLine(line, scratch)).append(line.size() < before ? "\n" : "");
    }
    return clean;
}

} // namespace

std::string readSourceText(const Run& run, const SourceSpan& span) {
    if (!span.source) {
        throw Error("The log holds no text for this.");
    }
    const std::string name(run.strings[run.sources[span.source].name]);
    const SourceLocation& location = run.sourceLocations[span.source.index()];
    if (location.path.empty()) {
        throw Error(run.origin == "-" ? "This run came from standard input, which cannot be read again. Open the log "
                                        "as a file to see its text."
                                      : "A snapshot holds no log text or machine code. Open " + name + " to see them.");
    }
    std::error_code missing;
    if (!std::filesystem::is_regular_file(location.path, missing)) {
        throw Error(name + " can no longer be read: it was moved or removed, or it was a pipe.");
    }
    std::string text;
    forEachUnpacked(location.path, {}, [&](const UnpackedFile& file) {
        if (file.input.source().location.archiveEntry != location.archiveEntry) {
            return true;
        }
        if (file.input.head().starts_with(location.firstBytes)) {
            text = readStretch(file, span);
        }
        return false;
    });
    if (text.size() != span.length) {
        throw Error(name + " was overwritten after it was opened. Open it again.");
    }
    return withCleanLines(text);
}

} // namespace jitlens
