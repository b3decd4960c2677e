#pragma once

#include "readers/hotspot/block.h"
#include "readers/hotspot/tag_scanner.h"
#include "readers/input/fingerprint.h"

#include <jitlens/model/string_pool.h>

namespace jitlens::hotspot {

/// Thrown for a task past a limit, with the cause.
class PastLimit : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The classes and methods that a task refers to by number, as ids of one worker. Numbers mean something else in each
/// task, but the worker decodes each name only the first time that it meets it.
class TaskNames {
public:
    struct Callee {
        MethodId method; ///< none if the task has not defined it
        MaybeInt bytes;
    };

    /// New names are announced in this block from now on.
    void beginBlock(Block& block) { m_block = &block; }
    void beginTask() { ++m_task; }

    /// From a parsed `klass` or `type`. False if the task has defined its number already.
    bool defineClass(const TagScanner& tag, bool primitive);
    /// From a parsed `method`. False if it refers to a class that the task has not defined.
    bool defineMethod(const TagScanner& tag);

    Callee method(MaybeInt number) const {
        const Definition* found = find(number);
        return found != nullptr ? found->callee : Callee();
    }
    /// As Java spells it; none if the task has not defined it.
    StringId className(MaybeInt number);
    /// From an attribute's value, still escaped.
    StringId string(std::string_view value);

private:
    struct Definition {
        std::uint32_t task = 0;
        bool isClass = false;
        bool primitive = false;
        Callee callee;
        Fingerprint fingerprint{};
        std::string_view className;
    };

    struct RecentString {
        std::string_view value;
        StringId id;
    };

    const Definition* find(MaybeInt number) const {
        const auto index = static_cast<std::size_t>(*number);
        return index < m_definitions.size() && m_definitions[index].task == m_task ? &m_definitions[index] : nullptr;
    }
    void define(MaybeInt number, const Definition& definition);
    MethodId addMethod(std::string_view name);
    void appendDescriptor(const Definition& type);
    StringId addString(std::string_view text);

    Block* m_block = nullptr;
    std::uint32_t m_task = 0;
    std::vector<Definition> m_definitions;

    StringPool m_pool;
    ByFingerprint<MethodId> m_methodIds;
    ByFingerprint<StringId> m_holderIds;
    ByFingerprint<StringId> m_classNameIds;
    ByFingerprint<RecentString> m_stringIds;
    std::array<RecentString, 256> m_recentStrings;
    std::size_t m_stringCount = 0;
    std::vector<const Definition*> m_signature; ///< holder, return type and arguments
    std::string m_text;
};

/// A class's name with its escapes resolved and dots between its packages.
std::string decodeClassName(std::string_view value);
/// A method's name or a descriptor with its escapes resolved.
std::string decodeName(std::string_view value);

} // namespace jitlens::hotspot
