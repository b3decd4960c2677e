#pragma once

#include "core/run_builder.h"
#include "readers/input/input.h"

// A format is one or more readers. Each folder, archive or lone file gets a fresh set of them: they are given its files
// in the order of their names and then hand over their parts, which are grouped into runs and joined.
namespace jitlens {

/// What one reader found about one process.
struct RunPart {
    Run run; ///< not yet finished; it names at least one source
    /// Two parts of one kind never come from the same process, as with a second MetricsFile.
    std::string kind;
    /// Where two parts record the same thing, that of the one with more detail is kept. See `detail`.
    int detail = 0;
    /// Where it begins in its first source: parts that follow each other in one file are grouped by it.
    std::uint64_t offset = 0;
    /// Comes as many files of one process, so a sub-folder that holds nothing else joins the folder above it.
    bool joinsParentFolder = false;
    /// Set for a whole run that was saved under this label. It is joined to nothing.
    std::optional<std::string> savedLabel;
    RunGroup savedGroup = RunGroup::None;
};

/// Landmarks for `RunPart::detail`.
namespace detail {
inline constexpr int printedLines = 100;
inline constexpr int flightRecording = 200;
inline constexpr int compilationLog = 300;
} // namespace detail

class Reader {
public:
    virtual ~Reader() = default;

    /// Called once, after the last file. Parts of one kind come oldest first.
    virtual std::vector<RunPart> finish() = 0;
};

/// What a file's first bytes say about its run. It lets a folder of many runs be read one run at a time.
struct Preview {
    bool wholeRuns = false; ///< it joins no other file
    MaybeLong processId;
    MaybeLong startUnixMs;
};

/// Thrown for a file of which nothing can be used, with the cause alone. The other files of its folder are still read.
class UnusableFile : public Error {
public:
    using Error::Error;
};

/// Reads a format that begins a file, and mostly fills it.
class FileReader : public Reader {
public:
    /// `head` is the file's first bytes, up to `Input::headBytes`.
    virtual bool recognises(std::string_view head) const = 0;
    /// Damage is a diagnostic, and what came before it is kept. Throws UnusableFile, or Error for input past a limit.
    virtual void read(Input& input) = 0;
    /// The file just read, with only what is no part of this format left in it. Null if that is nothing.
    virtual std::unique_ptr<ByteStream> takeOtherText() { return nullptr; }

    /// Whether `preview` can tell of the file, though other text may stand above the format.
    virtual bool previews(std::string_view head) const { return recognises(head); }
    virtual Preview preview(std::string_view /*head*/) const { return {}; }
    /// Files that those read so far call for, with the process that each must preview as.
    virtual std::vector<std::pair<std::filesystem::path, MaybeLong>> wantedFiles() const { return {}; }
};

/// One line of text, without its line end, colour codes or a CI system's timestamp. The view lasts for the call.
struct Line {
    std::string_view text;
    std::int64_t number = 0; ///< from 1
    std::uint64_t offset = 0;
    bool cut = false; ///< the file ends here, with no line end
};

/// Reads a format that may share a file with others and with a program's own output.
class LineReader : public Reader {
public:
    /// Texts of which at least one is in every line that the reader could start on. Most output holds none of them, so
    /// the reader is spared it: it may get other lines too, but only these are promised.
    virtual std::span<const std::string_view> markers() const = 0;
    /// True while the reader is inside a block of its format, where it needs the next line whatever that holds.
    virtual bool needsNextLine() const { return false; }

    /// `source` lasts until `endFile` returns.
    virtual void beginFile(const SourceInfo& source) = 0;
    /// True if the line is of this format beyond doubt, which spares the other readers from looking at it.
    virtual bool read(const Line& line) = 0;
    virtual void endFile() {}
};

struct Readers {
    std::vector<std::unique_ptr<FileReader>> files;
    std::vector<std::unique_ptr<LineReader>> lines;
};

/// A fresh reader of every format.
Readers makeReaders();

} // namespace jitlens
