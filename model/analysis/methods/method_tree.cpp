#include "analysis/common/not_recorded.h"
#include "analysis/methods/methods.h"

#include <jitlens/model/method_history.h>
#include <jitlens/model/method_names.h>

#include <absl/container/flat_hash_map.h>

namespace jitlens {
namespace {

enum TreeLevel : std::uint8_t { PackageLevel, ClassLevel, MethodLevel, CompilationLevel };

struct TreeNode {
    TreeLevel level = PackageLevel;
    CompilationId compilation; ///< the first below it, which also gives its names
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
        std::vector<std::uint32_t> order(m_nodes.size() - 1);
        std::iota(order.begin(), order.end(), 1U);
        std::ranges::sort(order, [this](std::uint32_t a, std::uint32_t b) { return comesBefore(a, b); });
        std::vector<TreeNode> rows;
        rows.reserve(order.size());
        appendChildren(root, order, rows);
        return rows;
    }

private:
    static constexpr std::uint32_t root = 0;

    std::uint32_t addNode(std::uint32_t parent, TreeLevel level, CompilationId id) {
        m_nodes.push_back({level, id});
        m_parents.push_back(parent);
        return static_cast<std::uint32_t>(m_nodes.size() - 1);
    }

    std::uint32_t named(std::uint32_t parent, std::string_view name, TreeLevel level, CompilationId id) {
        std::uint32_t& node = m_named[{parent, name}];
        return node = node == root ? addNode(parent, level, id) : node;
    }

    /// Siblings are neighbours: compilations in their own order, the rest costliest first.
    bool comesBefore(std::uint32_t a, std::uint32_t b) const {
        if (m_parents[a] != m_parents[b] || m_nodes[a].level == CompilationLevel) {
            return std::pair(m_parents[a], a) < std::pair(m_parents[b], b);
        }
        return std::tie(m_nodes[b].time, m_nodes[b].compilations, a) <
               std::tie(m_nodes[a].time, m_nodes[a].compilations, b);
    }

    void appendChildren(std::uint32_t parent, std::span<const std::uint32_t> order, std::vector<TreeNode>& rows) const {
        auto child = std::partition_point(order.begin(), order.end(),
                                          [&](std::uint32_t each) { return m_parents[each] < parent; });
        for (; child != order.end() && m_parents[*child] == parent; ++child) {
            const std::uint32_t node = *child;
            rows.push_back(m_nodes[node]);
            if (m_nodes[node].level != CompilationLevel) {
                appendChildren(node, order, rows);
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
    const MethodId method = run.compilations[node.compilation].method;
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
        return Place::of(run, run.compilations[node.compilation].method);
    }
    return node.level == CompilationLevel ? Place::of(run, node.compilation) : Place();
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
        .column("recompiles", "Recompiles", &TreeNode::recompiles, Unit::Count)
        .help("Compilations of a method that already had code of the same or a higher tier.")
        .depth(depth)
        .place([&run](const TreeNode& node) { return treeNodePlace(run, node); })
        .notRecordedUnless(!run.compilations.empty() || run.records(Recorded::Compilations), logsLack("compilations"))
        .build();
}

} // namespace jitlens
