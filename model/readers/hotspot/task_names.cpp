#include "readers/hotspot/task_names.h"

#include "core/run_builder.h"

#include <jitlens/model/method_names.h>

#include <algorithm>

namespace jitlens::hotspot {
namespace {

bool needsDecoding(std::string_view value) {
    unsigned found = 0;
    for (const char each : value) {
        found |= unsigned(each == '&') | unsigned(each == '\\') | (static_cast<unsigned char>(each) & 0x80U);
    }
    return found != 0;
}

std::string descriptorOfClass(std::string name, bool primitive) {
    if (primitive) {
        const char initial = name.empty() ? '?' : static_cast<char>(name.front() & ~0x20);
        return {name == "long" ? 'J' : name == "boolean" ? 'Z' : initial};
    }
    std::ranges::replace(name, '.', '/');
    return name.starts_with('[') ? name : 'L' + name + ';';
}

} // namespace

std::string decodeName(std::string_view value) {
    return needsDecoding(value) ? decodeJvmName(unescaped(value)) : std::string(value);
}

std::string decodeClassName(std::string_view value) {
    return needsDecoding(value) ? dottedClassName(decodeName(value)) : dottedClassName(value);
}

void TaskNames::define(MaybeInt number, Definition definition) {
    // The numbers are handed out in sequence, so one far beyond any task's size is damage.
    constexpr std::size_t largest = 1U << 22U;
    const auto index = static_cast<std::size_t>(*number);
    if (!number || index > largest) {
        return;
    }
    if (index >= m_definitions.size()) {
        m_definitions.resize(index + 1024);
    }
    definition.task = m_task;
    m_definitions[index] = definition;
}

Id<TaskNames::Class> TaskNames::classOf(MaybeInt number) const {
    const Definition* found = find(number);
    return found != nullptr ? found->type : Id<Class>();
}

void TaskNames::defineClass(const TagScanner& tag, bool primitive) {
    const std::string_view raw = tag.text("name");
    auto& ids = m_classIds.at(primitive ? 1 : 0);
    auto known = ids.find(raw);
    if (known == ids.end()) {
        const std::string name = decodeClassName(raw);
        const Class added{keep(raw), keep(descriptorOfClass(name, primitive)), addString(name)};
        known = ids.emplace(added.raw, m_classes.add(added)).first;
    }
    define(tag.integer("id"), {.type = known->second});
}

bool TaskNames::defineMethod(const TagScanner& tag) {
    m_key.clear();
    m_key.push_back(classOf(tag.integer("holder")));
    m_key.push_back(classOf(tag.integer("return")));
    for (std::string_view arguments = tag.text("arguments"); !arguments.empty();) {
        m_key.push_back(classOf(TagScanner::integerOf(takeWord(arguments))));
    }
    if (std::ranges::find(m_key, Id<Class>()) != m_key.end()) {
        return false;
    }
    const std::size_t classCount = m_key.size();
    const std::string_view name = tag.text("name");
    // The id of no class ends the list, so that no name can be taken for a further argument.
    m_key.resize(classCount + 2 + name.size() / sizeof(Id<Class>));
    std::ranges::copy(name, reinterpret_cast<char*>(&m_key[classCount + 1]));
    const std::string_view key(reinterpret_cast<const char*>(m_key.data()),
                               (classCount + 1) * sizeof(Id<Class>) + name.size());

    const MaybeInt bytes = tag.integer("bytes");
    auto known = m_methodIds.find(key);
    if (known == m_methodIds.end()) {
        const MethodId added = addMethod(std::span(m_key).first(classCount), name);
        known = m_methodIds.emplace(keep(key), added).first;
    }
    define(tag.integer("id"), {.callee = {known->second, bytes}});
    return true;
}

MethodId TaskNames::addMethod(std::span<const Id<Class>> classes, std::string_view name) {
    m_descriptor.assign(1, '(');
    for (const Id<Class> argument : classes.subspan(2)) {
        m_descriptor += m_classes[argument].descriptor;
    }
    m_descriptor.append(")").append(m_classes[classes[1]].descriptor);
    m_block->newMethods.push_back({m_classes[classes[0]].name, keep(decodeName(name)), keep(m_descriptor)});
    return MethodId(m_methodIds.size());
}

StringId TaskNames::className(MaybeInt number) {
    const Id<Class> id = classOf(number);
    if (!id) {
        return {};
    }
    Class& found = m_classes[id];
    if (!found.javaName) {
        found.javaName = found.raw.starts_with('[') ? addString(javaClassName(decodeClassName(found.raw))) : found.name;
    }
    return found.javaName;
}

StringId TaskNames::string(std::string_view value) {
    if (value.empty()) {
        return {};
    }
    auto known = m_stringIds.find(value);
    if (known == m_stringIds.end()) {
        known = m_stringIds.emplace(keep(value), addString(unescaped(value))).first;
    }
    return known->second;
}

StringId TaskNames::addString(std::string_view text) {
    m_block->newStrings.push_back(keep(text));
    return StringId(m_stringCount++);
}

} // namespace jitlens::hotspot
