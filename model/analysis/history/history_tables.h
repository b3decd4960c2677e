#pragma once

#include <jitlens/model/table.h>

// The plain tables of a run: one row for each thing that the log holds.
namespace jitlens {

Table methodsTable(const Run& run, const Query& query);
Table compilationsTable(const Run& run, const Query& query);
Table phasesTable(const Run& run, const Query& query);
Table inliningTable(const Run& run, const Query& query);
Table deoptsTable(const Run& run, const Query& query);
Table diagnosticsTable(const Run& run, const Query& query);

} // namespace jitlens
