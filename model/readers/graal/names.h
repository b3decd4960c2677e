#pragma once

#include "core/run_builder.h"

// How Graal spells methods, compilations and units.
namespace jitlens::graal {

/// The parts of "pkg.Outer$Inner.name(Simple, int[])pkg.Return". Any but the name may be missing.
struct SourceName {
    std::string_view holder;
    std::string_view name;
    std::string_view parameters; ///< with their brackets

    static SourceName parse(std::string_view text);
    /// "Outer$Inner.name": all that every format prints of a method.
    std::string brief() const;
    /// As `methodKey`.
    std::string key() const { return brief().append(parameters); }
};

/// A class as the run spells it, from any mix of dots and slashes.
std::string holderName(std::string_view name);
MethodId addMethod(RunBuilder& builder, const SourceName& name);
MethodId addMethod(RunBuilder& builder, std::string_view sourceName);
/// "Outer$Inner.name(int)", which is the same whichever format named the method.
std::string methodKey(const Run& run, MethodId method);

/// "HotSpotCompilation-27" or "HotSpotOSRCompilation-41[Shapes.spin(int)@4]". Stubs and snippets have no compile id.
struct Identifier {
    MaybeInt compileId;
    bool osr = false;
    MaybeInt osrBci;

    static Identifier parse(std::string_view text);
};

/// A method's compilation by Graal, which is always the top tier.
Compilation methodCompilation(MethodId method, const Identifier& identifier);
Compilation stubCompilation(RunBuilder& builder, std::string_view name);

/// Empty text is a count. None for a word that is no unit.
std::optional<Unit> unitNamed(std::string_view word);
/// Whether the name is that of a timer or an allocation tracker, which come in pairs.
bool isPaired(std::string_view metric);

inline constexpr std::string_view metricFlags = "-Dgraal.Counters= -Dgraal.Timers= -Dgraal.MemUseTrackers=";

} // namespace jitlens::graal
