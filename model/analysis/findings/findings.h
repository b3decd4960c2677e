#pragma once

#include <jitlens/model/method_names.h>
#include <jitlens/model/table.h>

namespace jitlens {

/// Findings are listed in this order; within one, by execution samples and then by cost.
enum class Gravity : std::uint8_t { Deoptimising, CodeCache, NoCode, WholeRun, CompileCost, HotCode };

struct Finding {
    std::string_view kind; ///< the public name
    Gravity gravity = Gravity::HotCode;
    double cost = 0; ///< comparable within one gravity
    MethodId method;
    MaybeInt bci;
    MethodId callee;
    Place place;
    std::string title;
    std::string evidence;
    std::string advice;
    MaybeInt count; ///< the profile's, at compile time
    MaybeMillis recompileTime;
    MaybeLong samples;
};

/// What each search for findings works from, and adds to.
struct Inquiry {
    Inquiry(const Run& inquired, const Query& asked);

    /// Whether the method is part of the JDK, which its user cannot change. A JDK tool that is being run is not.
    bool isPlatform(MethodId method) const;

    const Run& run;
    const Query& query;
    const MethodNames& names;
    std::vector<Finding> findings;
};

void findRepeatedDeopts(Inquiry& inquiry);
void findHotThrows(Inquiry& inquiry);
void findHotCalls(Inquiry& inquiry);
void findFailures(Inquiry& inquiry);
void findGraphBlowUps(Inquiry& inquiry);
void findFullCodeCache(Inquiry& inquiry);
void findQueueWaits(Inquiry& inquiry);
void findDagRecompilation(Inquiry& inquiry);
void findMutatorRefinement(Inquiry& inquiry);

/// "41 ms", "2.35 s"
std::string timeText(Millis time);
/// "38%"
std::string percentText(double share);
/// "-XX:CompileCommand=inline,..." for the method, quoted for a shell.
std::string compileCommand(const Run& run, std::string_view command, MethodId method);

} // namespace jitlens
