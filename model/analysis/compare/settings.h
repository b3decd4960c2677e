#pragma once

#include "analysis/compare/sides.h"

#include <map>

namespace jitlens::compare {

/// The JVMs and the flags of both sides. Flags for logging and file names are left out.
class Settings {
public:
    explicit Settings(const Sides& sides);

    /// "FreqInlineSize went from default to 100", for a flag that is equal within each side and differs between
    /// them; else empty.
    std::string difference(std::string_view flag) const;
    /// Whether every run shows which flags it had.
    bool known() const { return m_known; }

    void addChanges(Comparison& comparison) const;

private:
    const Sides& m_sides;
    bool m_known = false;
    /// By name, the value in each run; empty where it was not given.
    std::map<std::string, std::vector<std::string>, std::less<>> m_values;
};

} // namespace jitlens::compare
