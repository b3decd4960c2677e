// Feeds one format's readers, named by JITLENS_FUZZ_FORMAT. Unless JITLENS_FUZZ_STAGE is "read", a table and a
// chart then show what they made.
#include "readers/formats.h"
#include "readers/input/streams.h"
#include "readers/lines/line_driver.h"
#include "readers/load/group_parts.h"
#include "snapshot/format.h"

#include <jitlens/model/summary.h>
#include <jitlens/model/views.h>

namespace {

using namespace jitlens;

std::vector<FoundPart> readAll(std::string_view format, std::string_view bytes) {
    static const std::map<std::string_view, void (*)(Readers&)> formats = {
        {"hotspot", addHotSpotReaders},   {"text", addHotSpotTextReaders}, {"jfr", addJfrReaders},
        {"graal", addGraalReaders},       {"bgv", addGraalReaders},        {"g1", addG1Readers},
        {"systemds", addSystemDsReaders}, {"snapshot", addSnapshotReaders}};
    Readers readers;
    formats.at(format)(readers);
    MemoryStream stream(bytes);
    const LoadOptions options{.threads = 1, .blockBytes = 1024};
    Input input({"fuzz"}, stream, options);
    const auto whole =
        std::ranges::find_if(readers.files, [&input](const auto& reader) { return reader->recognises(input.head()); });
    if (whole != readers.files.end()) {
        (*whole)->read(input);
    } else {
        readLines(input, readers.lines);
    }
    std::vector<FoundPart> parts;
    const auto collect = [&parts](const auto& list) {
        for (const auto& reader : list) {
            for (RunPart& part : reader->finish()) {
                finishRun(part.run);
                parts.push_back({std::move(part), {}});
            }
        }
    };
    collect(readers.files);
    collect(readers.lines);
    return groupParts(std::move(parts));
}

/// All views for each input would leave little time for the readers.
void showSome(const LabelledRun& labelled, std::size_t choice) {
    summaryJson(labelled);
    const auto lookAt = [](const Table& table) {
        for (const Column& column : table.columns) {
            for (std::size_t row = 0; row < std::min<std::size_t>(table.rowCount, 3); ++row) {
                column.cell(row);
            }
        }
    };
    const TableView& table = views().tables.at(choice % views().tables.size());
    if (table.name != "bytecode" && table.name != "assembly") { // they read other files
        lookAt(table.make(*labelled.run, {}));
    }
    lookAt(chartData(views().charts.at(choice % views().charts.size()).make({&labelled, 1}, {})));
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::string format = qgetenv("JITLENS_FUZZ_FORMAT").toStdString();
    static const bool shows = qgetenv("JITLENS_FUZZ_STAGE") != "read";
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    try {
        // A snapshot's checksum would stop every mutation, so the fuzzer makes what lies inside it.
        std::vector<FoundPart> runs = readAll(format, format == "snapshot" ? snapshot::wrap(bytes) : bytes);
        if (shows && !runs.empty()) {
            showSome({std::make_shared<const Run>(std::move(runs.back().part.run)), "fuzz"}, size);
        }
    } catch (const Error&) { // a clear refusal is a right result
    } catch (const UsageError&) {
    }
    return 0;
}
