#pragma once

#include "readers/reader.h"

// The list of formats. Each adds fresh readers of its own.
namespace jitlens {

void addSnapshotReaders(Readers& readers);
void addHotSpotReaders(Readers& readers);
void addHotSpotTextReaders(Readers& readers);
void addJfrReaders(Readers& readers);
void addGraalReaders(Readers& readers);
void addG1Readers(Readers& readers);
void addSystemDsReaders(Readers& readers);

} // namespace jitlens
