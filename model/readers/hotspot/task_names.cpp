#include "readers/hotspot/task_names.h"

#include "core/run_builder.h"

#include <jitlens/model/method_names.h>

#include <algorithm>

namespace jitlens::hotspot {
namespace {

bool needsDecoding(std::string_view value) {
    unsigned char seen = 0; // with no early exit, the loop is vectorised
    for (const char each : value) {
        seen |= static_cast<unsigned char>(each == '&' || each == '\\' ? -1 : each);
    }
    return (seen & 0x80U) != 0;
}

void appendDecoded(std::string& out, std::string_view value) {
    if (needsDecoding(value)) {
        out += decodeName(value);
    } else {
        out += value;
    }
}

} // namespace

std::string decodeName(std::string_view value) {
    return needsDecoding(value) ? decodeJvmName(unescaped(value)) : std::string(value);
}

std::string decodeClassName(std::string_view value) {
    return needsDecoding(value) ? dottedClassName(decodeName(value)) : dottedClassName(value);
}

[[gnu::always_inline]] inline void TaskNames::define(MaybeInt number, const Definition& definition) {
    // The numbers are handed out in sequence, so one far beyond any task's size is damage.
    constexpr std::size_t largest = 1U << 20U;
    const auto index = static_cast<std::size_t>(*number);
    if (index >= m_definitions.size()) {
        if (index > largest) {
            return;
        }
        m_definitions.resize(index + 1024);
    }
    m_definitions[index] = definition;
}

bool TaskNames::defineClass(const TagScanner& tag, bool primitive) {
    const MaybeInt number = tag.integer("id");
    if (find(number) != nullptr) {
        return false;
    }
    const std::string_view name = tag.text("name");
    const Fingerprint named = fingerprintOf(name);
    // A class too may be called "int".
    define(number, {m_task, true, primitive, {}, primitive ? joined(named, {}) : named, name});
    return true;
}

bool TaskNames::defineMethod(const TagScanner& tag) {
    const MaybeInt id = tag.integer("id");
    const MaybeInt holder = tag.integer("holder");
    const std::string_view name = tag.text("name");
    Fingerprint fingerprint = fingerprintOf(name);
    m_signature.clear();
    const auto add = [&](MaybeInt number) __attribute__((always_inline)) {
        const Definition* type = find(number);
        if (type == nullptr || !type->isClass) {
            return false;
        }
        m_signature.push_back(type);
        fingerprint = joined(fingerprint, type->fingerprint);
        return true;
    };
    bool defined = add(holder) && add(tag.integer("return"));
    for (std::string_view arguments = tag.isNext("flags") ? "" : tag.text("arguments");
         defined && !arguments.empty();) {
        defined = add(TagScanner::takeNumber(arguments));
    }
    if (defined) {
        tag.skip("flags");
        const MaybeInt bytes = tag.integer("bytes");
        MethodId& known = m_methodIds[fingerprint];
        known = known ? known : addMethod(name);
        define(id, {.task = m_task, .callee = {known, bytes}});
    }
    return defined;
}

void TaskNames::appendDescriptor(const Definition& type) {
    // Each method gets a copy of these names, so long ones would let a small log take any amount of memory.
    constexpr std::size_t longestSignature = 64 << 10U; // the most that a class file allows a descriptor
    const std::string_view name = type.className;
    if (m_text.size() + name.size() + m_signature[0]->className.size() > longestSignature) {
        throw PastLimit("a method's name with its class and descriptor is longer than 64 KiB, which is the limit");
    }
    if (type.primitive) {
        m_text += name == "long"      ? 'J'
                  : name == "boolean" ? 'Z'
                  : name.empty()      ? '?'
                                      : static_cast<char>(name.front() & ~0x20);
    } else if (name.starts_with('[')) {
        appendDecoded(m_text, name);
    } else {
        appendDecoded(m_text += 'L', name);
        m_text += ';';
    }
}

MethodId TaskNames::addMethod(std::string_view name) {
    m_text.clear();
    appendDecoded(m_text, name);
    const auto nameLength = static_cast<std::uint32_t>(m_text.size());
    m_text += '(';
    for (const Definition* argument : std::span(m_signature).subspan(2)) {
        appendDescriptor(*argument);
    }
    m_text += ')';
    appendDescriptor(*m_signature[1]);
    std::replace(m_text.begin() + nameLength, m_text.end(), '.', '/');

    StringId& holder = m_holderIds[m_signature[0]->fingerprint];
    holder = holder ? holder : addString(decodeClassName(m_signature[0]->className));
    m_block->newMethods.push_back({holder, nameLength, m_pool[m_pool.add(m_text)]});
    return MethodId(m_methodIds.size() - 1);
}

StringId TaskNames::className(MaybeInt number) {
    const Definition* type = find(number);
    if (type == nullptr || !type->isClass) {
        return {};
    }
    StringId& known = m_classNameIds[type->fingerprint];
    return known ? known : known = addString(javaClassName(decodeClassName(type->className)));
}

StringId TaskNames::string(std::string_view value) {
    if (value.empty()) {
        return {};
    }
    // Nearly all are one of a few dozen reasons and phase names.
    RecentString& recent = m_recentStrings.at(
        (value.size() * 7 + static_cast<unsigned char>(value.front()) + 3U * static_cast<unsigned char>(value.back())) %
        m_recentStrings.size());
    if (recent.value != value) {
        RecentString& known = m_stringIds[fingerprintOf(value)];
        known = known.id ? known : RecentString{m_pool[m_pool.add(value)], addString(unescaped(value))};
        recent = known;
    }
    return recent.id;
}

StringId TaskNames::addString(std::string_view text) {
    m_block->newStrings.push_back(m_pool[m_pool.add(text)]);
    return StringId(m_stringCount++);
}

} // namespace jitlens::hotspot
