#pragma once

#include "readers/hotspot_text/printed_lines.h"

namespace jitlens {

/// The methods of one process. Text gives no parameters, so only their sizes tell overloads apart.
class PrintedMethods {
public:
    MethodId idOf(const PrintedMethod& method, RunBuilder& builder);

private:
    MethodId firstNamed(std::string_view name, RunBuilder& builder);

    ByFingerprint<MethodId> m_firstOfName;
    absl::flat_hash_map<std::pair<MethodId, std::int32_t>, MethodId> m_overloads; ///< by the first one seen, and size
};

/// A class as the run spells it, from the JVM's symbol for it.
std::string classOfSymbol(std::string_view symbol);

} // namespace jitlens
