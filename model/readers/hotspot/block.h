#pragma once

#include "readers/hotspot/block_text.h"

#include <jitlens/model/jit_rows.h>

#include <array>

namespace jitlens::hotspot {

enum class Damage : std::uint8_t { TornTag, StrayText, UndefinedId, Unbalanced, UnmarkedBodies };
inline constexpr std::size_t damageKinds = 5;

struct DamageCount {
    std::int64_t count = 0;
    std::size_t firstOffset = 0;
};

/// One `task` element. Its rows are in its block; their string and method ids are those of the worker that parsed it,
/// and their call site and profile ids count from the task's first.
struct ParsedTask {
    const std::uint32_t* firstMark = nullptr;
    const std::uint32_t* markAfter = nullptr;
    std::size_t begin = 0;
    std::size_t end = 0;

    Compilation compilation; ///< with the ranges of its rows in the block
    IdRange<ReceiverProfile> profiles;
    std::string_view methodText; ///< "CLASS NAME DESCRIPTOR", for a task that never parsed its method
    MaybeInt bytecodeBytes;
    std::optional<Phase> parseOnly; ///< the graph after parsing, where the task has no phases
    std::optional<CodeCacheReading> codeCache;
    std::array<DamageCount, damageKinds> damage{};
};

/// A method as a worker met it. The views last as long as the worker.
struct MethodText {
    StringId holder;
    std::uint32_t nameLength = 0;
    std::string_view nameAndDescriptor;
};

/// A piece of a log that cuts no task in two, and what a worker made of the tasks in it.
struct Block {
    BlockText text;
    std::size_t worker = 0;
    /// The names that its worker had not met before, in the order of their ids.
    std::vector<std::string_view> newStrings;
    std::vector<MethodText> newMethods;

    std::vector<ParsedTask> tasks;
    Rows<Phase> phases;
    Rows<CallSite> callSites;
    Rows<ReceiverProfile> profiles;
    Rows<Annotation> annotations;
};

} // namespace jitlens::hotspot
