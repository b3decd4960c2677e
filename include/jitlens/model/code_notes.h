#pragma once

#include <jitlens/model/inlined_frames.h>

namespace jitlens {

/// The most telling first.
enum class NoteKind : std::uint8_t {
    FiredTrap,
    Refused,
    Virtual,
    Postponed,
    Inlined,
    Intrinsic,
    Eliminated,
    HotThrow,
    Receivers,
    Branch,
    PlantedTrap,
};

/// What a compilation did at one bytecode, or what happened to its code there.
struct CodeNote {
    MaybeInt bci; ///< none if the log does not place it
    NoteKind kind = NoteKind::Branch;
    std::string text; ///< in the log's words
    std::string help; ///< in plain words
    CallSiteId inner; ///< the inlined body that it tells of

    bool operator==(const CodeNote&) const = default;
};

/// The notes on one frame of a compilation, by bci and then by kind. Unplaced ones are listed with the compiled method.
std::vector<CodeNote> notesOn(const Run& run, CompilationId compilation, const InlinedFrames& frames, CallSiteId frame);

/// The texts of notes as one line.
std::string joinNotes(std::span<const CodeNote> notes);

} // namespace jitlens
