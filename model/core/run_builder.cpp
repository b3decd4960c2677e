#include "core/run_builder.h"

#include "readers/input/text.h"

#include <jitlens/model/vm_flags.h>

#include <QString>

#include <algorithm>

namespace jitlens {
namespace {

std::pair<std::string, std::string> identityOf(std::string_view name, const SourceLocation& location) {
    return {location.identity(), std::string(name)};
}

} // namespace

RunBuilder::RunBuilder(Run run) : m_run(std::move(run)) {
    for (std::size_t index = 0; index < m_run.strings.size(); ++index) {
        m_strings.emplace(m_run.strings[StringId(index)], StringId(index));
    }
    for (const MethodId id : m_run.methods.ids()) {
        const Method& each = m_run.methods[id];
        m_methods.emplace(MethodKey(each.holder, each.name, each.descriptor, each.parameters), id);
    }
    for (const CompilationId id : m_run.compilations.ids()) {
        if (const MaybeInt compileId = m_run.compilations[id].compileId) {
            CompilationId& entry = entryOf(*compileId);
            entry = entry ? entry : id;
        }
    }
    for (const ScopeId id : m_run.scopes.ids()) {
        m_scopes.emplace(std::pair(m_run.scopes[id].parent, m_run.scopes[id].name), id);
    }
    for (const MetricId id : m_run.metrics.ids()) {
        m_metrics.emplace(std::pair(m_run.metrics[id].name, m_run.metrics[id].unit), id);
    }
    m_run.sourceLocations.resize(m_run.sources.size());
    for (const SourceId id : m_run.sources.ids()) {
        m_sources.emplace(identityOf(m_run.strings[m_run.sources[id].name], m_run.sourceLocations[id.index()]), id);
    }
    for (const Id<Diagnostic> id : m_run.diagnostics.ids()) {
        m_diagnostics.emplace(std::pair(m_run.diagnostics[id].source, m_run.diagnostics[id].message), id);
    }
}

StringId RunBuilder::string(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    if (const auto known = m_strings.find(text); known != m_strings.end()) {
        return known->second;
    }
    if (!isAscii(text)) {
        const std::string valid = QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())).toStdString();
        if (valid != text) {
            return string(valid);
        }
    }
    const StringId id = m_run.strings.add(text);
    m_strings.emplace(m_run.strings[id], id);
    return id;
}

MethodId RunBuilder::method(const Method& method) {
    const auto [entry, added] = m_methods.try_emplace(
        MethodKey(method.holder, method.name, method.descriptor, method.parameters), m_run.methods.size());
    if (added) {
        m_run.methods.push_back(method);
    } else if (method.bytecodeBytes && !m_run.methods[entry->second].bytecodeBytes) {
        m_run.methods[entry->second].bytecodeBytes = method.bytecodeBytes;
    }
    return entry->second;
}

MethodId RunBuilder::method(std::string_view holder, std::string_view name, std::string_view descriptor) {
    return method({.holder = string(dottedClassName(holder)), .name = string(name), .descriptor = string(descriptor)});
}

CompilationId& RunBuilder::entryOf(std::int32_t compileId) {
    const auto number = static_cast<std::uint32_t>(compileId);
    return m_compilations[number / idsPerPage].at(number % idsPerPage);
}

CompilationId RunBuilder::compilation(std::int32_t compileId) {
    CompilationId& entry = entryOf(compileId);
    return entry ? entry : entry = m_run.compilations.add({.compileId = compileId});
}

CompilationId RunBuilder::findCompilation(std::int32_t compileId) const {
    const auto number = static_cast<std::uint32_t>(compileId);
    const auto page = m_compilations.find(number / idsPerPage);
    return page == m_compilations.end() ? CompilationId() : page->second.at(number % idsPerPage);
}

ScopeId RunBuilder::scope(ScopeId parent, std::string_view name) {
    const StringId nameId = string(name);
    const auto [entry, added] = m_scopes.try_emplace(std::pair(parent, nameId), m_run.scopes.size());
    if (added) {
        m_run.scopes.push_back({parent, nameId});
    }
    return entry->second;
}

MetricId RunBuilder::metric(std::string_view name, Unit unit) {
    const StringId nameId = string(name);
    const auto [entry, added] = m_metrics.try_emplace(std::pair(nameId, unit), m_run.metrics.size());
    if (added) {
        m_run.metrics.push_back({nameId, unit});
    }
    return entry->second;
}

SourceId RunBuilder::source(const SourceInfo& info, std::string_view format) {
    const auto [entry, added] = m_sources.try_emplace(identityOf(info.name, info.location), m_run.sources.size());
    if (added) {
        m_run.sources.push_back({string(info.name), string(format)});
        m_run.sourceLocations.push_back(info.location);
    }
    return entry->second;
}

void RunBuilder::diagnose(SourceId source, Remark remark, MaybeLong line, std::string_view flags, std::int64_t count) {
    const StringId messageId = string(remark.text);
    const auto [entry, added] = m_diagnostics.try_emplace(std::pair(source, messageId), m_run.diagnostics.size());
    if (added) {
        m_run.diagnostics.push_back({source, messageId, string(flags), line, count, remark.gap});
    } else {
        m_run.diagnostics[entry->second].count += count;
    }
}

void RunBuilder::setRecorded(std::initializer_list<Recorded> kinds) {
    for (const Recorded kind : kinds) {
        m_run.vm.recorded |= 1U << static_cast<unsigned>(kind);
    }
}

void RunBuilder::setJvmArguments(std::string_view arguments) {
    m_run.flags.clear();
    for (const std::string& flag : tuningFlags(arguments)) {
        m_run.flags.push_back({string(flag)});
    }
}

std::string dottedClassName(std::string_view name) {
    std::string dotted(name);
    // A Java name never starts with a digit, and an address or a hash always does.
    for (std::size_t slash = name.find('/'); slash != std::string_view::npos; slash = name.find('/', slash + 1)) {
        if (slash + 1 == name.size() || name[slash + 1] < '0' || name[slash + 1] > '9') {
            dotted[slash] = '.';
        }
    }
    return dotted;
}

} // namespace jitlens
