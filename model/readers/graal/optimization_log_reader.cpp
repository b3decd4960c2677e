#include "readers/graal/inlining_tree.h"
#include "readers/graal/names.h"
#include "readers/input/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QVariant>

#include <array>
#include <map>

// The recursion here is bounded by the nesting that Qt's parser accepts.
namespace jitlens::graal {
namespace {

std::string textOf(const QJsonValue& value) {
    return value.toString().toStdString();
}

void appendCalls(InliningTree& tree, const QJsonValue& caller, std::size_t depth) {
    for (const QJsonValue node : caller[u"invokes"].toArray()) {
        const QJsonArray reasons = node[u"reason"].toArray();
        const int bci = node[u"callsiteBci"].toInt(-1);
        Call call{.depth = depth,
                  .callee = textOf(node[u"methodName"]),
                  .reason = reasons.isEmpty() ? std::string() : textOf(reasons.last()),
                  .bci = bci >= 0 ? MaybeInt(bci) : std::nullopt,
                  .inlined = node[u"inlined"].toBool(),
                  .indirect = node[u"indirect"].toBool()};
        if (call.indirect) {
            call.declared = call.callee;
        }
        for (const QJsonValue type : node[u"receiverTypeProfile"][u"profiledTypes"].toArray()) {
            call.receivers.push_back(textOf(type[u"typeName"]));
        }
        tree.push_back(std::move(call));
        appendCalls(tree, node, depth + 1);
    }
}

using EventCounts = std::map<std::pair<ScopeId, MetricId>, double>;

/// Phases are scopes, and each counts its optimizations: all together, and by kind.
void countEvents(RunBuilder& builder, EventCounts& counts, const QJsonValue& phase, ScopeId parent) {
    const ScopeId scope = builder.scope(parent, textOf(phase[u"phaseName"]));
    for (const QJsonValue entry : phase[u"optimizations"].toArray()) {
        if (entry[u"phaseName"].isString()) {
            countEvents(builder, counts, entry, scope);
        } else if (entry[u"eventName"].isString()) {
            const std::string kind = textOf(entry[u"optimizationName"]) + ": " + textOf(entry[u"eventName"]);
            ++counts[{scope, builder.metric("OptimizationEvents", Unit::Count)}];
            ++counts[{scope, builder.metric(kind, Unit::Count)}];
        }
    }
}

/// Reads the optimization log: one JSON object on a line for each compilation.
class OptimizationLogReader final : public PartReader<LineReader> {
public:
    using PartReader::PartReader;

    std::span<const std::string_view> markers() const override {
        static constexpr std::array<std::string_view, 1> texts{"\"compilationId\""};
        return texts;
    }
    void beginFile(const SourceInfo& source) override { m_source = &source; }

    bool read(const Line& line) override {
        const std::string_view text = trimmed(line.text);
        if (!text.starts_with('{') || !contains(text, markers().front()) || !contains(text, "\"methodName\"")) {
            return false;
        }
        const QJsonValue record =
            QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), static_cast<qsizetype>(text.size()))).object();
        if (!record[u"methodName"].isString()) {
            parts()
                .without({}, formats::optimizationLog, *m_source)
                .diagnose(lostPart("A compilation's JSON is cut off, damaged or nested too deeply; skipped"),
                          line.number);
            return true;
        }
        add(record);
        return true;
    }

private:
    void add(const QJsonValue& record) {
        const std::string method = textOf(record[u"methodName"]);
        const MaybeInt compileId = parseInteger(record[u"compilationId"].toVariant().toString().toStdString());
        // A stub's number is no compile id, and its name has no class.
        const bool stub = !compileId || SourceName::parse(method).holder.empty();
        Part& part = parts().without(stub ? MaybeInt() : compileId, formats::optimizationLog, *m_source);
        const CompilationId id = part.add(stub ? stubCompilation(part.builder, method)
                                               : methodCompilation(addMethod(part.builder, method), {compileId}));
        if (!stub && record[u"inliningTree"].isObject()) {
            InliningTree tree;
            appendCalls(tree, record[u"inliningTree"], 1);
            addInliningTree(part, id, tree);
        }
        EventCounts counts;
        if (record[u"optimizationTree"].isObject()) {
            countEvents(part.builder, counts, record[u"optimizationTree"], {});
        }
        for (const auto& [key, count] : counts) {
            part.run().metricValues.add({.compilation = id, .scope = key.first, .metric = key.second, .value = count});
        }
    }

    const SourceInfo* m_source = nullptr;
};

} // namespace

std::unique_ptr<LineReader> makeOptimizationLogReader(std::shared_ptr<Parts> parts) {
    return std::make_unique<OptimizationLogReader>(std::move(parts));
}

} // namespace jitlens::graal
