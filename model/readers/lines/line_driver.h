#pragma once

#include "readers/reader.h"

namespace jitlens {

/// Streams a text file past the readers, from `beginFile` to `endFile`. Lines end in LF, CRLF or a lone CR. A line goes
/// first to the readers that need it, then to those with a marker in it, until one claims it. A binary file gives no
/// lines. Throws Error for a line past `limits::lineBytes`.
void readLines(Input& input, std::span<const std::unique_ptr<LineReader>> readers);

} // namespace jitlens
