#include "snapshot/run_decoder.h"

#include "core/parallel.h"
#include "readers/input/text.h"
#include "readers/limits.h"
#include "snapshot/format.h"
#include "snapshot/layout.h"

#include <jitlens/model/error.h>

#include <QByteArrayView>

#include <algorithm>

namespace jitlens::snapshot {
namespace {

std::string_view bytesOf(const flatbuffers::Vector<std::uint8_t>* bytes) {
    return {reinterpret_cast<const char*>(bytes->data()), bytes->size()};
}

std::string_view textOf(const flatbuffers::String* text) {
    return {text->c_str(), text->size()};
}

/// A table of the file that this version knows.
struct KnownTable {
    const TableLayout* layout = nullptr;
    const stored::RowTable* saved = nullptr;
    std::size_t rows = 0;
};

std::vector<KnownTable> knownTables(const stored::SavedRun& saved) {
    std::vector<KnownTable> tables;
    const std::span<const TableLayout> layouts = tableLayouts();
    for (const stored::RowTable* table : *saved.tables()) {
        const auto layout = std::ranges::find(layouts, textOf(table->name()), &TableLayout::name);
        if (layout == layouts.end()) {
            continue;
        }
        if (std::ranges::count(tables, &*layout, &KnownTable::layout) != 0) {
            throw Damage("a table occurs twice");
        }
        std::size_t rows = 0;
        for (const stored::Block* block : *table->blocks()) {
            rows += block->rows();
            if (block->rows() > blockRows || rows > std::numeric_limits<std::int32_t>::max()) {
                throw Damage("a table has too many rows");
            }
        }
        tables.push_back({&*layout, table, rows});
    }
    return tables;
}

bool stores(const std::vector<KnownTable>& tables, std::string_view tableName, std::string_view columnName) {
    return std::ranges::any_of(tables, [&](const KnownTable& table) {
        const auto& columns = *table.saved->columns();
        return table.layout->name == tableName && std::any_of(columns.begin(), columns.end(), [&](const auto* name) {
                   return textOf(name) == columnName;
               });
    });
}

/// Release 0.1.0 stored no gaps. These are the words in which it reported them.
void restoreGaps(Run& run) {
    for (Diagnostic& diagnostic : run.diagnostics) {
        const auto says = [&](std::string_view words) { return contains(run.strings[diagnostic.message], words); };
        constexpr std::array lost = {"ends early",
                                     "end early",
                                     "cut off",
                                     "events are missing",
                                     "recording is missing",
                                     "dropped events",
                                     "cover only the rest",
                                     "start of the log is lost",
                                     "ends inside an inlining tree"};
        diagnostic.gap = std::ranges::any_of(lost, says) ? Gap::LostPart
                         : says("hid most compilations") ? Gap::HiddenCompilations
                                                         : Gap::None;
    }
}

class RunDecoder {
public:
    explicit RunDecoder(const stored::SavedRun& saved) : m_saved(saved), m_tables(knownTables(saved)) {}

    Run decode(const LoadOptions& options);

private:
    struct BlockJob {
        const KnownTable* table = nullptr;
        const stored::Block* block = nullptr;
        std::size_t first = 0;
    };

    std::vector<BlockJob> blockJobs() const;
    void decodeBlock(const BlockJob& job);
    Word highestWord(const ColumnLayout& column) const;
    void addStrings(std::string_view text);

    const stored::SavedRun& m_saved;
    std::vector<KnownTable> m_tables;
    Run m_run;
    Extras m_extras;
};

Run RunDecoder::decode(const LoadOptions& options) {
    std::ranges::stable_sort(m_tables, std::greater(),
                             [](const KnownTable& table) { return table.rows * table.layout->rowBytes; });
    std::string text(decompressedSize(bytesOf(m_saved.text())), '\0');
    parallelFor(m_tables.size() + 1, options.threads, [&](std::size_t job) {
        if (job < m_tables.size()) {
            m_tables[job].layout->resize(m_run, m_extras, m_tables[job].rows);
        } else {
            decompress(bytesOf(m_saved.text()), text);
        }
    });
    const std::vector<BlockJob> jobs = blockJobs();
    parallelFor(jobs.size(), options.threads, [&](std::size_t job) {
        if (options.stop.stop_requested()) {
            throw Cancelled();
        }
        decodeBlock(jobs[job]);
    });
    if (m_extras.vm.size() != 1) {
        throw Damage("a run does not describe one VM");
    }
    m_run.vm = m_extras.vm.front();
    parallelFor(2, options.threads, [&](std::size_t job) { job == 0 ? verifyStructure(m_run) : addStrings(text); });
    if (!stores(m_tables, "diagnostics", "gap")) {
        restoreGaps(m_run);
    }
    return std::move(m_run);
}

std::vector<RunDecoder::BlockJob> RunDecoder::blockJobs() const {
    std::vector<BlockJob> jobs;
    for (const KnownTable& table : m_tables) {
        std::size_t first = 0;
        for (const stored::Block* block : *table.saved->blocks()) {
            jobs.push_back({&table, block, first});
            first += block->rows();
        }
    }
    return jobs;
}

void RunDecoder::decodeBlock(const BlockJob& job) {
    constexpr std::size_t mostPlanes = 1024;
    const std::size_t rows = job.block->rows();
    std::size_t planeCount = 0;
    for (const stored::Slice* slice : *job.block->slices()) {
        planeCount += slice->planes();
        if (planeCount > mostPlanes || slice->column() >= job.table->saved->columns()->size()) {
            throw Damage("a block does not fit its table");
        }
    }
    thread_local std::vector<char> bytes;
    thread_local std::vector<Word> words;
    bytes.resize(planeCount * rows);
    words.resize(rows);
    decompress(bytesOf(job.block->data()), bytes);

    const std::vector<ColumnLayout>& columns = job.table->layout->columns;
    const char* planes = bytes.data();
    for (const stored::Slice* slice : *job.block->slices()) {
        const std::string_view name = textOf(job.table->saved->columns()->Get(slice->column()));
        if (const auto column = std::ranges::find(columns, name, &ColumnLayout::name); column != columns.end()) {
            unpack(*slice, column->real, planes, words);
            if (column->set(m_run, m_extras, job.first, words) > highestWord(*column)) {
                throw Damage(std::string(job.table->layout->name) + "." + std::string(name) + " is out of range");
            }
        }
        planes += slice->planes() * rows;
    }
}

Word RunDecoder::highestWord(const ColumnLayout& column) const {
    if (column.target.empty()) {
        return column.highest;
    }
    const auto target =
        std::ranges::find(m_tables, column.target, [](const KnownTable& table) { return table.layout->name; });
    return target == m_tables.end() ? 0 : target->rows;
}

void RunDecoder::addStrings(std::string_view text) {
    const auto continuesCharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    if (!QByteArrayView(text).isValidUtf8()) {
        throw Damage("its text is not UTF-8");
    }
    for (const Extras::StringLength length : m_extras.strings) {
        if (length.bytes > text.size() || (!text.empty() && continuesCharacter(text.front()))) {
            throw Damage("a string does not fit its text");
        }
        m_run.strings.add(text.substr(0, length.bytes));
        text.remove_prefix(length.bytes);
    }
}

} // namespace

std::uint64_t decodedSize(const stored::SavedRun& saved) {
    std::uint64_t bytes = std::min<std::uint64_t>(decompressedSize(bytesOf(saved.text())), limits::unpackedBytes + 1);
    for (const KnownTable& table : knownTables(saved)) {
        bytes += table.rows * table.layout->rowBytes;
    }
    return bytes;
}

Run decodeRun(const stored::SavedRun& saved, const LoadOptions& options) {
    return RunDecoder(saved).decode(options);
}

} // namespace jitlens::snapshot
