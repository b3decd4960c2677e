#include "readers/hotspot/common_attributes.h"

namespace jitlens::hotspot {

Tier statedTier(const TagScanner& tag) {
    const int level = tag.integer("level").valueOr(0);
    return level >= 1 && level <= 4 ? static_cast<Tier>(level) : Tier::Unknown;
}

CompileRef::CompileRef(const TagScanner& tag)
    : id(tag.integer("compile_id")), kind(tag.isNext("compile_kind") ? tag.text("compile_kind") : "") {}

CodeCacheReading codeCacheReading(const TagScanner& tag) {
    return {.at = tag.stamp(),
            .freeBytes = parseInteger<std::int64_t>(tag.text("free_code_cache")),
            .nmethods = tag.integer("nmethods")};
}

} // namespace jitlens::hotspot
