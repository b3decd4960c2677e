#pragma once

#include "readers/hotspot/block.h"
#include "readers/hotspot/tag_scanner.h"

#include <jitlens/model/string_pool.h>

#include <absl/container/flat_hash_map.h>

namespace jitlens::hotspot {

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

    /// From a parsed `klass` or `type`.
    void defineClass(const TagScanner& tag, bool primitive);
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
    struct Class {
        std::string_view raw;
        std::string_view descriptor;
        StringId name;
        StringId javaName;
    };
    struct Definition {
        std::uint32_t task = 0;
        Id<Class> type;
        Callee callee;
    };

    const Definition* find(MaybeInt number) const {
        const auto index = static_cast<std::size_t>(*number);
        return number && index < m_definitions.size() && m_definitions[index].task == m_task ? &m_definitions[index]
                                                                                             : nullptr;
    }
    void define(MaybeInt number, Definition definition);
    Id<Class> classOf(MaybeInt number) const;
    MethodId addMethod(std::span<const Id<Class>> classes, std::string_view name);
    StringId addString(std::string_view text);
    std::string_view keep(std::string_view text) { return m_pool[m_pool.add(text)]; }

    Block* m_block = nullptr;
    std::uint32_t m_task = 0;
    std::vector<Definition> m_definitions;

    StringPool m_pool;
    Rows<Class> m_classes;
    std::array<absl::flat_hash_map<std::string_view, Id<Class>>, 2> m_classIds; ///< of classes, and of primitives
    absl::flat_hash_map<std::string_view, MethodId> m_methodIds;
    absl::flat_hash_map<std::string_view, StringId> m_stringIds;
    std::size_t m_stringCount = 0;
    std::vector<Id<Class>> m_key; ///< holder, return type and arguments, and then the bytes of the name
    std::string m_descriptor;
};

/// A class's name with its escapes resolved and dots between its packages.
std::string decodeClassName(std::string_view value);
/// A method's name or a descriptor with its escapes resolved.
std::string decodeName(std::string_view value);

} // namespace jitlens::hotspot
