#pragma once

#include "core/run_builder.h"
#include "readers/jfr/chunk.h"

namespace jitlens::jfr {

/// Turns the methods of a recording into those of a run, named as the JVM's logs name them.
class MethodReader {
public:
    explicit MethodReader(RunBuilder& builder) : m_builder(builder) {}

    /// Forgets the constants of the chunk before.
    void beginChunk() { m_known.clear(); }
    MethodId method(const Value& constant);
    /// Of the three strings that name a callee in an inlining decision.
    MethodId callee(const Value& names) { return method(names["type"].text(m_scratch[0]), names); }
    /// The method under the name that it has as a callee, which may lack its class's hash code.
    MethodId asCallee(MethodId method) const;

private:
    MethodId method(std::string_view holder, const Value& method);

    RunBuilder& m_builder;
    absl::flat_hash_map<const void*, MethodId> m_known;
    absl::flat_hash_map<MethodId, MethodId> m_asCallee;
    std::array<std::string, 3> m_scratch;
};

} // namespace jitlens::jfr
