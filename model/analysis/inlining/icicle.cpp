#include "analysis/common/chart_parts.h"
#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"
#include "analysis/common/selection.h"
#include "analysis/inlining/inlining.h"

#include <jitlens/model/error.h>

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

bool hasNodeCounts(const Run& run, const Compilation& compilation) {
    return std::ranges::any_of(compilation.callSites, [&run](CallSiteId id) {
        return run.callSites[id].verdict == Verdict::Inlined && run.callSites[id].nodesAdded;
    });
}

/// The one with the most inlined bodies; by nodes, among those that have node counts if any has.
CompilationId largestTree(const Run& run, const Query& query, bool byNodes) {
    const std::vector<CompilationId> ids = compilationsWithCode(run, query);
    const auto found = std::ranges::max_element(ids, {}, [&](CompilationId id) {
        const Compilation& each = run.compilations[id];
        const auto inlined = std::ranges::count(each.callSites, Verdict::Inlined,
                                                [&run](CallSiteId site) { return run.callSites[site].verdict; });
        return std::tuple(byNodes && hasNodeCounts(run, each), inlined > 0 && isOptimising(each), inlined);
    });
    return found == ids.end() ? CompilationId() : *found;
}

/// Lays out the compiled method and its calls. Each is as wide as its own size and all that it inlined.
class Icicle {
public:
    Icicle(const Run& run, CompilationId id, bool byNodes)
        : m_run(run), m_id(id), m_sites(run.compilations[id].callSites), m_byNodes(byNodes),
          m_boxes(m_sites.size() + 1) {
        measure();
        for (const CallSiteId site : m_sites) {
            Box& parent = m_boxes[boxOf(run.callSites[site].parent)];
            Box& box = m_boxes[boxOf(site)];
            box.from = parent.from + std::exchange(parent.used, parent.used + box.width);
        }
    }

    double width() const { return m_boxes.front().width; }

    Series root() const {
        return compilationSeries(
            m_run, {"compiled method", Shape::Spans, {Colour::Role::Muted}, {Mark{0, 0, 0, width()}}}, {m_id});
    }

    Series calls(Verdict verdict) const {
        Series series{std::string(nameOf(verdict)), Shape::Spans, Colour::of(verdict)};
        const auto ids = std::make_shared<std::vector<CallSiteId>>();
        for (const CallSiteId id : m_sites) {
            const CallSite& site = m_run.callSites[id];
            if (const Box& box = m_boxes[boxOf(id)]; site.verdict == verdict && box.width > 0) {
                series.marks.push_back({box.from, static_cast<double>(site.depth), 0, box.from + box.width});
                ids->push_back(id);
            }
        }
        series.label = [&run = m_run, ids](std::size_t mark) {
            const CallSite& site = run.callSites[(*ids)[mark]];
            return absl::StrFormat("%s\ncalled in %s", run.index<MethodNames>().brief(site.callee),
                                   siteName(run, site.caller, site.bci));
        };
        series.place = [&run = m_run, ids](std::size_t mark) { return inCode(Place::of(run, (*ids)[mark])); };
        return series;
    }

private:
    struct Box {
        double width = 0;
        double inner = 0; ///< the width of its calls
        double from = 0;
        double used = 0;
    };

    std::size_t boxOf(CallSiteId site) const { return site ? site.index() - m_sites.first + 1 : 0; }

    void measure() {
        // Backwards, so that the calls of a body are measured before it.
        for (std::uint32_t index = m_sites.count; index-- > 0;) {
            const CallSite& site = m_run.callSites[m_sites.first + index];
            Box& box = m_boxes[index + 1];
            if (m_byNodes) {
                box.width = std::max<double>(site.nodesAdded.valueOr(0), box.inner);
            } else if (site.verdict == Verdict::Inlined) {
                box.width = std::max(site.calleeBytes.valueOr(0), 0) + box.inner;
            }
            m_boxes[boxOf(site.parent)].inner += box.width;
        }
        const MethodId method = m_run.compilations[m_id].method;
        const int ownBytes = m_byNodes || !method ? 0 : std::max(m_run.methods[method].bytecodeBytes.valueOr(0), 0);
        m_boxes.front().width = m_boxes.front().inner + ownBytes;
    }

    const Run& m_run;
    CompilationId m_id;
    IdRange<CallSite> m_sites;
    bool m_byNodes;
    std::vector<Box> m_boxes; ///< the compiled method, then each call
};

void explainEmptyTree(Chart& chart, const Run& run, const Compilation& compilation, bool byNodes) {
    const bool inlines = std::ranges::any_of(
        compilation.callSites, [&run](CallSiteId id) { return run.callSites[id].verdict == Verdict::Inlined; });
    if (inlines && byNodes) {
        chart.notRecorded = {"The nodes that each call added were not recorded: only C2 logs them, on JDK 8 and 25.",
                             std::string(logCompilationFlags)};
    } else if (inlines) {
        chart.notRecorded = {"The sizes of the inlined methods were not recorded.", std::string(logCompilationFlags)};
    } else if (!run.records(Recorded::Inlining) || compilation.compiler == Compiler::Graal) {
        chart.notRecorded = inliningMissing(run);
    }
    chart.note = chart.notRecorded ? "" : "This compilation inlined nothing.";
}

} // namespace

Chart inliningTreeChart(std::span<const LabelledRun> runs, const Query& query) {
    const bool byNodes = query.metric == "nodes";
    if (!byNodes && !query.metric.empty() && query.metric != "bytes") {
        throw UsageError("the inlining tree is drawn by \"bytes\" or by \"nodes\", not by \"" + query.metric + "\"");
    }
    const Run& run = *runs.front().run;
    Chart chart{.title = byNodes ? "Inlining tree by nodes added" : "Inlining tree by bytecode size"};
    const CompilationId id = largestTree(run, query, byNodes);
    if (!id) {
        chart.notRecorded = inliningMissing(run);
        chart.note = chart.notRecorded ? "" : "No compilation passes the filter.";
        return chart;
    }
    const Compilation& compilation = run.compilations[id];
    chart.subtitle = absl::StrFormat("%s · %s · %s", run.index<MethodNames>().withoutPackage(compilation.method),
                                     compilationFacts(compilation), firstRunLabel(runs));
    const Icicle icicle(run, id, byNodes);
    Series inlined = icicle.calls(Verdict::Inlined);
    if (inlined.marks.empty() || (byNodes && !hasNodeCounts(run, compilation))) {
        explainEmptyTree(chart, run, compilation, byNodes);
        return chart;
    }
    Panel panel{.domain = byNodes ? Axis{"Nodes added by calls", Unit::Nodes} : Axis{"Bytecode", Unit::Bytes},
                .values = {.title = "Depth", .hidden = true},
                .series = {icicle.root(), std::move(inlined)}};
    if (Series intrinsics = icicle.calls(Verdict::Intrinsic); !intrinsics.marks.empty()) {
        panel.series.push_back(std::move(intrinsics));
    }
    chart.panels.push_back(std::move(panel));
    chart.note =
        compilation.treeOwnerGuessed ? "The log does not say whose tree this is, so its owner is a guess." : "";
    return chart;
}

} // namespace jitlens
