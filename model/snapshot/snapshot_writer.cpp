#include "core/parallel.h"
#include "readers/limits.h"
#include "snapshot/format.h"
#include "snapshot/layout.h"

#include "core/equal_range.h"

#include <jitlens/model/error.h>
#include <jitlens/model/output.h>
#include <jitlens/model/snapshot.h>

#include <algorithm>

namespace jitlens::snapshot {
namespace {

struct PackedBlock {
    const TableLayout* table = nullptr;
    std::size_t first = 0;
    std::size_t rows = 0;
    std::vector<stored::Slice> slices;
    std::string frame;
};

void packBlock(const Run& run, const Extras& extras, PackedBlock& block) {
    std::vector<Word> words(block.rows);
    std::string bytes;
    std::uint16_t index = 0;
    for (const ColumnLayout& column : block.table->columns) {
        column.get(run, extras, block.first, words);
        if (std::ranges::any_of(words, [&column](Word word) { return word != column.defaultWord; })) {
            block.slices.push_back(pack(index, column.real, words, bytes));
        }
        ++index;
    }
    block.frame = compress(bytes);
}

class SnapshotWriter {
public:
    void add(const LabelledRun& labelled);
    std::string finish();

private:
    auto addBytes(std::string_view bytes) {
        if (m_builder.GetSize() + bytes.size() > limits::recordBytes) {
            throw Error("these runs are too large for one snapshot; save fewer at a time");
        }
        return m_builder.CreateVector(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }
    auto addName(std::string_view name) { return m_builder.CreateSharedString(name.data(), name.size()); }
    flatbuffers::Offset<stored::RowTable> addTable(const TableLayout& table, std::span<const PackedBlock> blocks);

    flatbuffers::FlatBufferBuilder m_builder;
    std::vector<flatbuffers::Offset<stored::SavedRun>> m_runs;
    std::uint64_t m_memory = 0;
};

void SnapshotWriter::add(const LabelledRun& labelled) {
    const Run& run = *labelled.run;
    Extras extras{.vm = {run.vm}};
    std::string text;
    for (std::size_t i = 0; i < run.strings.size(); ++i) {
        const std::string_view string = run.strings[StringId(i)];
        extras.strings.push_back({static_cast<std::uint32_t>(string.size())});
        text += string;
    }
    m_memory += text.size();

    std::vector<PackedBlock> blocks;
    for (const TableLayout& table : tableLayouts()) {
        const std::size_t rows = table.size(run, extras);
        m_memory += rows * table.rowBytes;
        for (std::size_t first = 0; first < rows; first += blockRows) {
            blocks.push_back({.table = &table, .first = first, .rows = std::min(blockRows, rows - first)});
        }
    }
    parallelFor(blocks.size() + 1, 0, [&](std::size_t job) {
        if (job == 0) {
            text = compress(text);
        } else {
            packBlock(run, extras, blocks[job - 1]);
        }
    });

    std::vector<flatbuffers::Offset<stored::RowTable>> tables;
    for (const TableLayout& table : tableLayouts()) {
        if (const auto own = equalRange(blocks, &table, &PackedBlock::table); !own.empty()) {
            tables.push_back(addTable(table, {own.begin(), own.end()}));
        }
    }
    const auto label = m_builder.CreateString(labelled.label);
    const auto textFrame = addBytes(text);
    m_runs.push_back(stored::CreateSavedRun(m_builder, label, static_cast<std::uint8_t>(labelled.group), textFrame,
                                            m_builder.CreateVector(tables)));
}

flatbuffers::Offset<stored::RowTable> SnapshotWriter::addTable(const TableLayout& table,
                                                               std::span<const PackedBlock> blocks) {
    std::vector<flatbuffers::Offset<stored::Block>> added;
    for (const PackedBlock& block : blocks) {
        const auto slices = m_builder.CreateVectorOfStructs(block.slices);
        added.push_back(
            stored::CreateBlock(m_builder, static_cast<std::uint32_t>(block.rows), slices, addBytes(block.frame)));
    }
    std::vector<flatbuffers::Offset<flatbuffers::String>> names;
    names.reserve(table.columns.size());
    for (const ColumnLayout& column : table.columns) {
        names.push_back(addName(column.name));
    }
    const auto name = addName(table.name);
    const auto columns = m_builder.CreateVector(names);
    return stored::CreateRowTable(m_builder, name, columns, m_builder.CreateVector(added));
}

std::string SnapshotWriter::finish() {
    m_builder.Finish(stored::CreateSnapshot(m_builder, m_builder.CreateVector(m_runs)));
    std::string file = wrap({reinterpret_cast<const char*>(m_builder.GetBufferPointer()), m_builder.GetSize()});
    if (m_memory > memoryLimit(file.size()) || m_runs.size() > limits::runsPerInput ||
        m_builder.GetSize() > limits::recordBytes) {
        throw Error("a snapshot of these runs would be past the limits for opening it; save fewer at a time");
    }
    return file;
}

} // namespace
} // namespace jitlens::snapshot

namespace jitlens {

std::string snapshotBytes(std::span<const LabelledRun> runs) {
    snapshot::SnapshotWriter writer;
    for (const LabelledRun& run : runs) {
        writer.add(run);
    }
    return writer.finish();
}

void saveSnapshot(const std::filesystem::path& path, std::span<const LabelledRun> runs) {
    writeFile(path, runs, [runs](const TextSink& sink) { sink(snapshotBytes(runs)); });
}

} // namespace jitlens
