#include "readers/formats.h"
#include "readers/graal/embedded_csv.h"

namespace jitlens {

void addGraalReaders(Readers& readers) {
    const auto parts = std::make_shared<graal::Parts>();
    for (const auto make : {graal::makeGraphReader, graal::makeCsvReader}) {
        readers.files.push_back(make(parts));
    }
    for (const auto make : {graal::makeOptimizationLogReader, graal::makeMetricsTextReader, graal::makeTotalsTextReader,
                            graal::makeConsoleReader, graal::makeEmbeddedCsvReader}) {
        readers.lines.push_back(make(parts));
    }
}

} // namespace jitlens
