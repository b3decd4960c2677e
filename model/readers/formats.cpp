#include "readers/formats.h"

namespace jitlens {

Readers makeReaders() {
    Readers readers;
    for (const auto add : {addSnapshotReaders, addJfrReaders, addHotSpotReaders, addG1Readers, addGraalReaders,
                           addHotSpotTextReaders, addSystemDsReaders}) {
        add(readers);
    }
    return readers;
}

} // namespace jitlens
