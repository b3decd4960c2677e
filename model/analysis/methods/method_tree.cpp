#include "analysis/common/not_recorded.h"
#include "analysis/methods/methods.h"

#include <jitlens/model/method_history.h>
#include <jitlens/model/method_index.h>
#include <jitlens/model/method_names.h>

#include <absl/container/flat_hash_map.h>

namespace jitlens {
namespace {

enum TreeLevel : std::uint8_t { PackageLevel, ClassLevel, MethodLevel, CompilationLevel };

struct TreeNode {
    TreeLevel level = PackageLevel;
    CompilationId compilation; ///< the first below it
    MethodId method;           ///< that compilation's, which gives the node its name
    MaybeMillis time;
    std::int32_t compilations = 0;
    std::int32_t recompiles = 0;
};

class MethodTree {
public:
    explicit MethodTree(const Run& run)
        : m_run(run), m_methodNodes(run.methods.size(), root), m_nodes(1), m_parents(1) {}

    void add(CompilationId id) {
        const Compilation& compilation = m_run.compilations[id];
        std::uint32_t& method = m_methodNodes[compilation.method.index()];
        if (method == root) {
            const auto& names = m_run.index<MethodNames>();
            const std::uint32_t package = named(root, names.package(compilation.method), PackageLevel, id);
            method = addNode(named(package, names.simpleClass(compilation.method), ClassLevel, id), MethodLevel, id);
        }
        for (std::uint32_t node = addNode(method, CompilationLevel, id); node != root; node = m_parents[node]) {
            m_nodes[node].time += compilation.finished() ? compilation.duration : MaybeMillis();
            ++m_nodes[node].compilations;
            m_nodes[node].recompiles += compilation.recompile ? 1 : 0;
        }
    }

    std::vector<TreeNode> rows() const {
        Siblings siblings{std::vector<std::uint32_t>(m_nodes.size() + 1),
                          std::vector<std::uint32_t>(m_nodes.size() - 1)};
        for (const std::uint32_t parent : std::span(m_parents).subspan(1)) {
            ++siblings.starts[parent];
        }
        std::partial_sum(siblings.starts.begin(), siblings.starts.end(), siblings.starts.begin());
        for (auto node = static_cast<std::uint32_t>(m_nodes.size() - 1); node != root; --node) {
            siblings.nodes[--siblings.starts[m_parents[node]]] = node;
        }
        std::vector<TreeNode> rows;
        rows.reserve(siblings.nodes.size());
        appendChildren(root, siblings, rows);
        return rows;
    }

private:
    static constexpr std::uint32_t root = 0;

    /// The nodes with those of one parent as neighbours, and where each parent's start.
    struct Siblings {
        std::vector<std::uint32_t> starts;
        std::vector<std::uint32_t> nodes;
    };

    std::uint32_t addNode(std::uint32_t parent, TreeLevel level, CompilationId id) {
        m_nodes.push_back({level, id, m_run.compilations[id].method});
        m_parents.push_back(parent);
        return static_cast<std::uint32_t>(m_nodes.size() - 1);
    }

    std::uint32_t named(std::uint32_t parent, std::string_view name, TreeLevel level, CompilationId id) {
        std::uint32_t& node = m_named[{parent, name}];
        return node = node == root ? addNode(parent, level, id) : node;
    }

    /// Compilations in their own order, the rest costliest first.
    void appendChildren(std::uint32_t parent, Siblings& siblings, std::vector<TreeNode>& rows) const {
        const std::uint32_t first = siblings.starts[parent];
        const std::span children = std::span(siblings.nodes).subspan(first, siblings.starts[parent + 1] - first);
        if (m_nodes[parent].level != MethodLevel) {
            std::ranges::sort(children, [this](std::uint32_t a, std::uint32_t b) {
                return std::tie(m_nodes[b].time, m_nodes[b].compilations, a) <
                       std::tie(m_nodes[a].time, m_nodes[a].compilations, b);
            });
        }
        for (const std::uint32_t node : children) {
            rows.push_back(m_nodes[node]);
            if (m_nodes[node].level != CompilationLevel) {
                appendChildren(node, siblings, rows);
            }
        }
    }

    const Run& m_run;
    std::vector<std::uint32_t> m_methodNodes; ///< by method
    absl::flat_hash_map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> m_named;
    std::vector<TreeNode> m_nodes;
    std::vector<std::uint32_t> m_parents;
};

Cell treeNodeName(const Run& run, const TreeNode& node) {
    const auto& names = run.index<MethodNames>();
    const MethodId method = node.method;
    switch (node.level) {
    case PackageLevel: return names.package(method).empty() ? "(no package)" : names.package(method);
    case ClassLevel: return names.simpleClass(method);
    case MethodLevel: return names.member(method);
    case CompilationLevel: break;
    }
    const MaybeInt compileId = run.compilations[node.compilation].compileId;
    return (compileId ? '#' + std::to_string(*compileId) + ' ' : "") + compilationEvent(run, node.compilation).title;
}

Place treeNodePlace(const Run& run, const TreeNode& node) {
    if (node.level == MethodLevel) {
        return Place::of(run, node.method);
    }
    return node.level == CompilationLevel ? Place{&run, node.method, node.compilation} : Place();
}

} // namespace

Table methodTreeTable(const Run& run, const Query& query) {
    MethodTree tree(run);
    for (const CompilationId id : selectCompilations(run, query)) {
        if (run.compilations[id].began() && run.compilations[id].method) {
            tree.add(id);
        }
    }
    const auto depth = [](const TreeNode& node) { return static_cast<int>(node.level); };
    return TableBuilder("Methods", tree.rows())
        .column("depth", "Depth", depth, Unit::None, ColumnStyle::Hidden)
        .column("name", "Method", [&run](const TreeNode& node) { return treeNodeName(run, node); })
        .help("Package, class, method and compilation.")
        .column("compile_ms", "Time", &TreeNode::time, Unit::Milliseconds, ColumnStyle::Cost)
        .help("The time that the compilers spent on it.")
        .column("compilations", "Compilations", &TreeNode::compilations, Unit::Count)
        .column(
            "recompiles", "Recompiles",
            [known = recordsRecompiles(run)](const TreeNode& node) { return known ? Cell(node.recompiles) : Cell(); },
            Unit::Count)
        .help("Compilations of a method that already had code of the same or a higher tier.")
        .depth(depth)
        .place([&run](const TreeNode& node) { return treeNodePlace(run, node); })
        .notRecordedUnless(!run.compilations.empty() || run.records(Recorded::Compilations), logsLack("compilations"))
        .build();
}

} // namespace jitlens
