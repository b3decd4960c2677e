#include "analysis/common/places.h"

#include <jitlens/model/code_notes.h>
#include <jitlens/model/inlining_reasons.h>
#include <jitlens/model/method_names.h>
#include <jitlens/model/query.h>
#include <jitlens/model/trap_reasons.h>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <set>

namespace jitlens {
namespace {

NoteKind noteKindOf(Verdict verdict) {
    switch (verdict) {
    case Verdict::Inlined: return NoteKind::Inlined;
    case Verdict::Intrinsic: return NoteKind::Intrinsic;
    case Verdict::Virtual: return NoteKind::Virtual;
    case Verdict::Postponed: return NoteKind::Postponed;
    case Verdict::Refused: break;
    }
    return NoteKind::Refused;
}

/// Never rounds a rare case away: "0%" and "100%" are exact.
std::string shareText(std::int64_t part, std::int64_t whole) {
    const double percent = 100.0 * static_cast<double>(part) / static_cast<double>(whole);
    if (part > 0 && percent < 1) {
        return "<1%";
    }
    return part < whole && percent > 99 ? ">99%" : absl::StrFormat("%.0f%%", percent);
}

class NoteCollector {
public:
    NoteCollector(const Run& run, CompilationId compilation, const InlinedFrames& frames, CallSiteId frame)
        : m_run(run), m_names(run.index<MethodNames>()), m_compilation(compilation), m_frames(frames), m_frame(frame) {}

    std::vector<CodeNote> collect() {
        const Compilation& compilation = m_run.compilations[m_compilation];
        for (const CallSiteId site : compilation.callSites) {
            if (m_frames.callOf(site).frame == m_frame) {
                addCall(site);
            }
        }
        for (const AnnotationId id : compilation.annotations) {
            if (m_frames.frameOf(m_run.annotations[id].frame) == m_frame) {
                addAnnotation(m_run.annotations[id]);
            }
        }
        addPlantedTraps();
        addFiredTraps();
        std::ranges::stable_sort(m_notes, {}, [](const CodeNote& note) { return std::pair(note.bci, note.kind); });
        return std::move(m_notes);
    }

private:
    void add(CodeNote note) {
        if (m_seen.emplace(note.bci, note.text, note.inner).second) {
            m_notes.push_back(std::move(note));
        }
    }

    void addCall(CallSiteId id) {
        const CallSite& site = m_run.callSites[id];
        const std::string_view reason = m_run.strings[site.reason];
        CodeNote note{.bci = m_frames.callOf(id).bci,
                      .kind = noteKindOf(site.verdict),
                      .text = absl::StrFormat("%s %s%s%s", nameOf(site.verdict), m_names.brief(site.callee),
                                              reason.empty() ? "" : ": ", reason),
                      .help = explainCall(m_run, id),
                      .inner = m_frames.frameOf(id)};
        if (m_run.compilations[m_compilation].treeOwnerGuessed) {
            note.text += " [inferred]";
            note.help += " The log does not say which compilation this call belongs to.";
        }
        if (site.profile) {
            addReceivers(note.bci, m_run.profiles[site.profile]);
        }
        add(std::move(note));
    }

    void addReceivers(MaybeInt bci, const ReceiverProfile& profile) {
        const std::int64_t known = std::int64_t{profile.firstCount.valueOr(0)} + profile.secondCount.valueOr(0);
        const std::int64_t all = std::max<std::int64_t>(profile.count.valueOr(0), known);
        std::vector<std::string> parts;
        const auto addPart = [&](const std::string& name, MaybeLong count) {
            parts.push_back(count && profile.count && all > 0 ? name + " " + shareText(*count, all) : name);
        };
        for (const auto& [name, count] :
             {std::pair(profile.first, profile.firstCount), std::pair(profile.second, profile.secondCount)}) {
            if (name) {
                addPart(briefClassName(m_run, name), count ? MaybeLong(*count) : MaybeLong());
            }
        }
        if (parts.empty()) {
            return;
        }
        if (profile.firstCount && known < all) {
            addPart("others", all - known);
        }
        add({bci, NoteKind::Receivers, "receivers " + absl::StrJoin(parts, ", "),
             "The classes that this call was made on while it was profiled. C2 inlines one or two, or one that "
             "takes nearly all calls."});
    }

    void addAnnotation(const Annotation& annotation) {
        const bool placed = annotation.method == m_frames.methodOf(m_frame);
        if (placed && annotation.kind == AnnotationKind::PlantedTrap) {
            std::vector<std::string_view>& reasons = m_planted[annotation.bci];
            if (const std::string_view reason = m_run.strings[annotation.text];
                std::ranges::count(reasons, reason) == 0) {
                reasons.push_back(reason);
            }
            return;
        }
        CodeNote note = describe(annotation);
        if (placed) {
            note.bci = annotation.bci;
        } else if (annotation.method) {
            note.text += absl::StrFormat(" in %s", m_names.brief(annotation.method));
        }
        add(std::move(note));
    }

    CodeNote describe(const Annotation& annotation) const {
        const std::string text(m_run.strings[annotation.text]);
        const std::string detail(m_run.strings[annotation.detail]);
        switch (annotation.kind) {
        case AnnotationKind::PlantedTrap: return plantedNote({}, {m_run.strings[annotation.text]});
        case AnnotationKind::HotThrow:
            return {{},
                    NoteKind::HotThrow,
                    "hot throw: " + text + (detail.empty() ? "" : ", " + detail),
                    "This check failed so often that the code throws the exception itself, without a trap. A "
                    "preallocated exception has no stack trace."};
        case AnnotationKind::EliminatedAllocation:
            return {{},
                    NoteKind::Eliminated,
                    "allocation eliminated: " + briefClassName(m_run, annotation.text),
                    "The object never leaves the compiled code, so its fields are kept in registers or on the stack."};
        case AnnotationKind::EliminatedLock:
            return {{},
                    NoteKind::Eliminated,
                    (detail.empty() ? "lock" : detail) + " eliminated" + (text.empty() ? "" : ": " + text),
                    "No other thread can see the object, or a neighbouring or enclosing lock covers it."};
        case AnnotationKind::Branch: break;
        }
        return {{},
                NoteKind::Branch,
                branchText(annotation),
                "How often the bytecode jumped while it was profiled. javac usually jumps when the source's condition "
                "is false. A side that never ran is compiled as a trap."};
    }

    static std::string branchText(const Annotation& branch) {
        const std::int64_t all = std::int64_t{branch.taken.valueOr(0)} + branch.notTaken.valueOr(0);
        if (!branch.taken || !branch.notTaken || all <= 0) {
            return "branch without a profile";
        }
        return absl::StrFormat("branch taken %s (%s of %s)", shareText(*branch.taken, all),
                               formatQuantity(*branch.taken, Unit::Count),
                               formatQuantity(static_cast<double>(all), Unit::Count));
    }

    static CodeNote plantedNote(MaybeInt bci, const std::vector<std::string_view>& reasons) {
        CodeNote note{bci, NoteKind::PlantedTrap, "trap planted:",
                      "The code assumes something here, and goes back to the interpreter if that proves wrong."};
        for (const std::string_view reason : reasons) {
            note.text += absl::StrFormat("%s %s", reason == reasons.front() ? "" : ",", reason);
            if (const std::string_view meaning = explainTrap(reason); !meaning.empty()) {
                note.help += absl::StrFormat("\n%s: %s", reason, meaning);
            }
        }
        return note;
    }

    void addPlantedTraps() {
        for (const auto& [bci, reasons] : m_planted) {
            add(plantedNote(bci, reasons));
        }
    }

    /// A trap in an inlined body is noted at every call that leads to it.
    void addFiredTraps() {
        struct Fired {
            TrapId first;
            std::int64_t count = 0;
        };
        std::map<std::tuple<CodePosition, std::string_view, std::string_view>, Fired> groups;
        for (const TrapId id : m_run.traps.ids()) {
            if (const Trap& trap = m_run.traps[id]; trap.compilation == m_compilation) {
                const Place place = Place::of(m_run, id);
                const CodePosition position{m_frames.frameOf(place.frame), place.bci};
                ++groups.try_emplace({position, m_run.strings[trap.reason], m_run.strings[trap.action]}, Fired{id})
                      .first->second.count;
            }
        }
        for (const auto& [key, fired] : groups) {
            addFiredTrap(std::get<CodePosition>(key), m_run.traps[fired.first], fired.count);
        }
    }

    void addFiredTrap(const CodePosition& position, const Trap& trap, std::int64_t count) {
        const MaybeInt bci = m_frames.bciIn(m_frame, position);
        if (!bci && m_frame) {
            return;
        }
        const std::string_view reason = m_run.strings[trap.reason];
        CodeNote note{bci, NoteKind::FiredTrap, "trap fired",
                      absl::StrFormat("%s %s", explainTrap(reason), explainTrapAction(m_run.strings[trap.action]))};
        if (count > 1) {
            note.text += " " + formatCount(count, "time");
        }
        if (trap.method && (position.frame != m_frame || trap.method != m_frames.methodOf(m_frame))) {
            note.text += absl::StrFormat(" in %s", m_names.brief(trap.method));
        }
        note.text += absl::StrFormat(": %s%s%s", reason, trap.action ? ", " : "", m_run.strings[trap.action]);
        for (const CallSiteId step : m_frames.pathTo(position.frame)) {
            if (m_frames.callOf(step).frame == m_frame) {
                note.inner = step;
            }
        }
        m_notes.push_back(std::move(note));
    }

    const Run& m_run;
    const MethodNames& m_names;
    CompilationId m_compilation;
    const InlinedFrames& m_frames;
    CallSiteId m_frame;
    std::vector<CodeNote> m_notes;
    std::set<std::tuple<MaybeInt, std::string, CallSiteId>> m_seen;
    std::map<MaybeInt, std::vector<std::string_view>> m_planted;
};

} // namespace

std::vector<CodeNote> notesOn(const Run& run, CompilationId compilation, const InlinedFrames& frames,
                              CallSiteId frame) {
    return NoteCollector(run, compilation, frames, frame).collect();
}

std::string joinNotes(std::span<const CodeNote> notes) {
    return absl::StrJoin(notes, "; ", [](std::string* out, const CodeNote& note) { *out += note.text; });
}

} // namespace jitlens
