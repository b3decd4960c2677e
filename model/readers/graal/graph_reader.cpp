#include "readers/graal/bgv_parser.h"
#include "readers/graal/names.h"
#include "readers/graal/parts.h"
#include "readers/input/text.h"

#include <algorithm>
#include <array>

namespace jitlens::graal {
namespace {

constexpr std::string_view afterPhase = "After phase ";

bool isCheckpoint(std::string_view title) {
    return title == "After parsing" || title == "After high tier" || title == "After mid tier" ||
           title == "After low tier";
}

std::string_view propertyOf(const BgvRecord& record, std::string_view key) {
    const auto found = record.properties.find(key);
    return found == record.properties.end() ? std::string_view() : found->second;
}

/// JDK 9 dumps the phases inside phases too, and titles a graph "12:Canonicalizer", or with several words if it is from
/// the middle of a phase. This gives the title of later versions to those graphs that they would dump.
std::string titleOf(const BgvRecord& graph) {
    std::string_view scope = propertyOf(graph, "scope");
    const auto takeInnermost = [&scope] {
        const std::size_t dot = scope.rfind('.');
        const std::string_view name = scope.substr(dot + 1);
        scope = scope.substr(0, dot == std::string_view::npos ? 0 : dot);
        return name;
    };
    if (takeInnermost() != "PrintingGraph" || contains(graph.name, " ")) {
        return graph.name;
    }
    const std::string_view phase = takeInnermost();
    constexpr std::array<std::string_view, 5> suites{"FrontEnd", "PhaseSuite", "HighTier", "MidTier", "LowTier"};
    const bool inSuite = std::ranges::find(suites, takeInnermost()) != suites.end();
    return inSuite ? std::string(afterPhase).append(phase) : graph.name;
}

/// From the group's property or, failing that, from its name: "27:..." or, on stack, "41%:...".
Identifier identifierOf(const BgvRecord& group) {
    if (const std::string_view identifier = propertyOf(group, "compilationId"); !identifier.empty()) {
        return Identifier::parse(identifier);
    }
    std::string_view name = group.name;
    const MaybeInt compileId = takeInteger(name);
    const bool osr = takePrefix(name, "%");
    return name.starts_with(':') ? Identifier{compileId, osr} : Identifier();
}

/// The graphs of one compilation. Deeper groups hold those of its callees and snippets.
struct Dump {
    BgvRecord group;
    std::vector<std::pair<std::string, std::int32_t>> graphs; ///< titles and node counts
    std::size_t depth = std::numeric_limits<std::size_t>::max();

    void add(const BgvRecord& graph, std::size_t graphDepth) {
        std::string title = titleOf(graph);
        if (graphDepth > depth || !(title.starts_with(afterPhase) || isCheckpoint(title))) {
            return;
        }
        if (graphDepth < depth) {
            graphs.clear();
            depth = graphDepth;
        }
        graphs.emplace_back(std::move(title), graph.nodes);
    }

    /// From Dump=:2 on, each checkpoint only repeats the graph of the phase before it.
    bool hasEveryPhase() const {
        for (std::size_t at = 0; at < graphs.size(); ++at) {
            if (isCheckpoint(graphs[at].first) && (at == 0 || graphs[at - 1].second != graphs[at].second)) {
                return false;
            }
        }
        return true;
    }
};

void addPhases(Part& part, CompilationId id, const Dump& dump) {
    const bool everyPhase = dump.hasEveryPhase();
    MaybeInt before;
    for (const auto& [title, nodes] : dump.graphs) {
        std::string name = title;
        if (title.starts_with(afterPhase)) {
            name.erase(0, afterPhase.size());
            std::ranges::replace(name, '$', '_'); // as in the names of its metrics
        } else if (everyPhase) {
            continue;
        }
        part.run().phases.add(
            {.compilation = id, .name = part.builder.string(name), .startLive = before, .endLive = nodes});
        part.run().compilations[id].phaseSource = everyPhase ? PhaseSource::Nodes : PhaseSource::Checkpoints;
        before = nodes;
    }
}

/// Reads graph dumps for the size of a compilation's graph after each phase.
class GraphReader final : public PartReader<FileReader> {
public:
    using PartReader::PartReader;

    bool recognises(std::string_view head) const override {
        return head.starts_with("BIGV") && (head.size() == 4 || head[4] < ' ');
    }

    void read(Input& input) override {
        m_source = &input.source();
        m_part = nullptr;
        m_process.clear();
        m_depth = 0;
        std::string damage;
        try {
            BgvParser parser(input);
            while (std::optional<BgvRecord> record = parser.next()) {
                add(*record);
            }
        } catch (const BgvDamage& error) {
            damage = error.what();
        }
        endDump();
        const bool empty = m_part == nullptr;
        Part& part = empty ? parts().without({}, formats::graphs, *m_source, m_process) : *m_part;
        if (!damage.empty()) {
            part.diagnose(lostPart(damage));
        } else if (empty) {
            part.diagnose(noPhases, {}, dumpFlags);
        }
    }

private:
    static constexpr std::string_view noPhases = "The graph dump holds no graph after a phase";
    static constexpr std::string_view dumpFlags = "-Dgraal.Dump=:2";

    void add(BgvRecord& record) {
        switch (record.kind) {
        case BgvRecord::Kind::Header:
            endDump();
            m_depth = 0;
            break;
        case BgvRecord::Kind::Properties: m_process = propertyOf(record, "vm.uuid"); break;
        case BgvRecord::Kind::OpenGroup:
            // A compilation's group is opened again after a stub's has come in between.
            if (m_depth++ == 0 && (!m_dump || m_dump->group.name != record.name)) {
                endDump();
                m_dump.emplace().group = std::move(record);
            }
            break;
        case BgvRecord::Kind::CloseGroup: m_depth -= m_depth > 0 ? 1 : 0; break;
        case BgvRecord::Kind::Graph:
            if (m_dump && m_depth > 0) {
                m_dump->add(record, m_depth);
            }
            break;
        }
    }

    void endDump() {
        if (!m_dump) {
            return;
        }
        const BgvRecord& group = m_dump->group;
        const Identifier identifier = identifierOf(group);
        m_part = &parts().without(identifier.compileId, formats::graphs, *m_source, m_process);
        RunBuilder& builder = m_part->builder;
        if (m_part->run().compilations.empty()) {
            builder.setJvmArguments(propertyOf(group, "jvmArguments"));
            m_part->run().vm.processId = parseInteger<std::int64_t>(m_process);
        }
        SourceName method = SourceName::parse(std::string_view(group.name).substr(group.name.find(':') + 1));
        if (!group.holder.empty()) {
            method.holder = group.holder;
            method.name = group.method;
        }
        const CompilationId id =
            m_part->add(identifier.compileId ? methodCompilation(addMethod(builder, method), identifier)
                                             : stubCompilation(builder, group.name));
        addPhases(*m_part, id, *m_dump);
        if (identifier.compileId && m_part->run().compilations[id].phaseSource == PhaseSource::None) {
            m_part->diagnose(noPhases, {}, dumpFlags);
        }
        m_dump.reset();
    }

    const SourceInfo* m_source = nullptr;
    Part* m_part = nullptr; ///< the last that this file added to
    std::string m_process;
    std::optional<Dump> m_dump;
    std::size_t m_depth = 0;
};

} // namespace

std::unique_ptr<FileReader> makeGraphReader(std::shared_ptr<Parts> parts) {
    return std::make_unique<GraphReader>(std::move(parts));
}

} // namespace jitlens::graal
