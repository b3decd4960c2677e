#include "readers/graal/echoed_output.h"

#include "readers/graal/parts.h"
#include "readers/input/streams.h"
#include "readers/lines/line_driver.h"

#include <algorithm>

namespace jitlens::graal {

bool mayPrint(const Run& run) {
    return std::ranges::any_of(run.flags, [&run](const auto& flag) {
        const std::string_view text = run.strings[flag.text];
        return text.starts_with("-Dgraal.") || text.starts_with("-Djdk.graal.");
    });
}

std::vector<RunPart> readEchoedOutput(std::string_view text, const Run& log, SourceId source) {
    if (text.empty()) {
        return {};
    }
    const auto parts = std::make_shared<Parts>();
    const std::array readers{makeMetricsTextReader(parts), makeTotalsTextReader(parts), makeConsoleReader(parts)};
    MemoryStream stream(text);
    const LoadOptions options{.threads = 1};
    Input input({std::string(log.strings[log.sources[source].name]), log.sourceLocations[source.index()]}, stream,
                options);
    readLines(input, readers);
    std::vector<RunPart> found = parts->finish();
    for (RunPart& part : found) {
        part.kind += " in a log";
        part.detail -= 1;
        part.run.vm.processId = log.vm.processId;
        for (Diagnostic& diagnostic : part.run.diagnostics) {
            diagnostic.firstLine = {}; // it would count the free text alone
        }
    }
    return found;
}

} // namespace jitlens::graal
