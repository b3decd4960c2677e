#pragma once

#include "readers/hotspot/tag_scanner.h"

#include <jitlens/model/jit_rows.h>

// What the tags of tasks and of events say in the same way.
namespace jitlens::hotspot {

/// The tier that a tag states; unknown if it has no `level`.
Tier statedTier(const TagScanner& tag);

/// How a tag names a compilation.
struct CompileRef {
    explicit CompileRef(const TagScanner& tag);
    bool isOsr() const { return kind == "osr"; }

    MaybeInt id;
    std::string_view kind; ///< empty for an ordinary one
};

/// From `code_cache` and `code_cache_full`.
CodeCacheReading codeCacheReading(const TagScanner& tag);

} // namespace jitlens::hotspot
