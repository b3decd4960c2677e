#include "analysis/common/chart_parts.h"

#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>

namespace jitlens {

std::string_view optimiserOf(const Run& run) {
    Compiler found = Compiler::Unknown;
    for (const Compilation& compilation : run.compilations) {
        if (compilation.tier == Tier::Optimised && compilation.compiler != Compiler::Unknown) {
            if (found != Compiler::Unknown && found != compilation.compiler) {
                return {};
            }
            found = compilation.compiler;
        }
    }
    return found == Compiler::Unknown ? std::string_view() : nameOf(found);
}

std::string tierLegend(Tier tier, std::string_view optimiser) {
    if (tier == Tier::Unknown) {
        return "Tier not recorded";
    }
    const std::string_view compiler = tier == Tier::Optimised ? optimiser : nameOf(Compiler::C1);
    return absl::StrFormat("Tier %d", static_cast<int>(tier)) +
           (compiler.empty() ? "" : absl::StrFormat(" (%s)", compiler));
}

std::string compilationFacts(const Compilation& compilation) {
    std::string facts =
        compilation.compileId ? absl::StrFormat("compilation %d", *compilation.compileId) : "a compilation";
    if (compilation.compiler != Compiler::Unknown) {
        facts += absl::StrFormat(", %s", nameOf(compilation.compiler));
    }
    if (compilation.osr) {
        facts += compilation.osrBci ? absl::StrFormat(", OSR at %d", *compilation.osrBci) : ", OSR";
    }
    if (compilation.outcome != Outcome::Installed) {
        facts += absl::StrFormat(", %s", nameOf(compilation.outcome));
    }
    return facts;
}

Series compilationSeries(const Run& run, Series series, std::vector<CompilationId> compilations) {
    const auto ids = std::make_shared<const std::vector<CompilationId>>(std::move(compilations));
    series.label = [&run, ids](std::size_t mark) {
        const Compilation& compilation = run.compilations[(*ids)[mark]];
        const std::string_view name = compilation.method ? run.index<MethodNames>().withoutPackage(compilation.method)
                                                         : run.strings[compilation.comment];
        return absl::StrFormat("%s\n%s", name, compilationFacts(compilation));
    };
    series.place = [&run, ids](std::size_t mark) { return Place::of(run, (*ids)[mark]); };
    return series;
}

void TierMarks::add(CompilationId compilation, const Mark& mark) {
    const Tier tier = m_run.compilations[compilation].tier;
    m_marks[tier].push_back(mark);
    m_compilations[tier].push_back(compilation);
}

std::vector<Series> TierMarks::take() {
    const std::string_view optimiser = optimiserOf(m_run);
    std::vector<Series> all;
    for (const Tier tier : allTiers) {
        if (!m_marks[tier].empty()) {
            all.push_back(compilationSeries(
                m_run, {tierLegend(tier, optimiser), m_shape, Colour::of(tier), std::move(m_marks[tier])},
                std::move(m_compilations[tier])));
        }
    }
    return all;
}

std::string firstRunLabel(std::span<const LabelledRun> runs) {
    return runs.front().label + (runs.size() > 1 ? absl::StrFormat(" (the first of %d runs)", runs.size()) : "");
}

Chart withNothingToDraw(Chart chart, bool recorded, NotRecorded missing) {
    chart.panels.clear();
    if (recorded) {
        chart.note = "No compilation with these figures passes the filter.";
    } else {
        chart.notRecorded = std::move(missing);
    }
    return chart;
}

} // namespace jitlens
