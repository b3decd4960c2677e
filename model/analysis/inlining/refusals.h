#pragma once

#include "analysis/inlining/inlining.h"

#include <absl/container/flat_hash_map.h>

namespace jitlens {

struct RefusalReason {
    InliningReason reason;
    Compiler compiler = Compiler::Unknown;
};

/// Numbers the reasons of a run's calls as it meets them. Two that differ only in one call's figures are one.
class ReasonNumbers {
public:
    explicit ReasonNumbers(const Run& run) : m_run(run) {}

    std::uint32_t numberOf(CallSiteId site);
    const std::vector<RefusalReason>& reasons() const { return m_reasons; }

private:
    const Run& m_run;
    absl::flat_hash_map<std::tuple<StringId, Compiler, Verdict>, std::uint32_t> m_byString;
    absl::flat_hash_map<std::pair<std::string_view, Compiler>, std::uint32_t> m_byWords;
    std::vector<RefusalReason> m_reasons;
};

} // namespace jitlens
