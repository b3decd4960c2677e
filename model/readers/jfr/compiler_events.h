#pragma once

#include "readers/jfr/method_reader.h"

namespace jitlens::jfr {

/// Events from inside compilations. They come before the event of their compilation, perhaps in another chunk.
struct CompilerEvents {
    struct PhaseEvent {
        MaybeInt compileId;
        MaybeMillis at;
        MaybeMillis duration;
        StringId name;
    };
    struct Call {
        MaybeInt compileId;
        MaybeMillis at;
        MethodId caller;
        MethodId callee;
        StringId message;
        MaybeInt bci;
        bool accepted = false;
    };
    struct Failure {
        MaybeInt compileId;
        MaybeMillis at;
        StringId message;
    };

    std::vector<PhaseEvent> phases;
    std::vector<Call> calls;
    std::vector<Failure> failures;
};

/// Gives the builder's compilations their phases, inlining trees and failures. Events of an unknown compilation make
/// one only if `compilationsHidden`; otherwise they are from one that the start or the end of the recording cut.
void attachCompilerEvents(CompilerEvents events, const MethodReader& methods, bool compilationsHidden,
                          RunBuilder& builder);

} // namespace jitlens::jfr
