#include "readers/hotspot_text/printed_calls.h"

#include "readers/hotspot_text/call_sites.h"
#include "readers/input/text.h"

#include <jitlens/model/inlining_reasons.h>

namespace jitlens {
namespace {

struct KnownWords {
    std::string_view start;
    Compiler compiler;
    bool accepts = false;
};

/// Before JDK 25 only its words tell an accepted call from a refused one. The first match counts.
constexpr KnownWords knownWords[] = {
    {"inline (hot)", Compiler::C2, true},
    {"accessor", Compiler::C2, true},
    {"many throws", Compiler::C2, true},
    {"force (incremental) inline", Compiler::C2, true},
    {"force inline", Compiler::Unknown, true},
    {"inline", Compiler::C1, true},
    {"receiver is statically known", Compiler::C1, true},
    {"intrinsic", Compiler::C1},
    {"callee", Compiler::C1},
    {"no static binding", Compiler::C1},
    {"not inlineable", Compiler::C1},
    {"don't inline Throwable", Compiler::C1},
    {"recursive inlining too deep", Compiler::C1},
    {"inlining prohibited by policy", Compiler::C1},
    {"total inlining greater than", Compiler::C1},
    {"MemberName not constant", Compiler::C1},
    {"(intrinsic", Compiler::C2},
    {"virtual call", Compiler::C2},
    {"too big", Compiler::C2},
    {"too cold", Compiler::C2},
    {"hot method too big", Compiler::C2},
    {"already compiled into", Compiler::C2},
    {"never executed", Compiler::C2},
    {"executed <", Compiler::C2},
    {"low call site frequency", Compiler::C2},
    {"call site not reached", Compiler::C2},
    {"recursive inlining is too deep", Compiler::C2},
    {"NodeCountInliningCutoff", Compiler::C2},
    {"size > DesiredMethodLimit", Compiler::C2},
    {"unloaded signature classes", Compiler::C2},
    {"exception method", Compiler::C2},
    {"member_name not constant", Compiler::C2},
};

constexpr std::string_view refusalMark = "failed to inline: ";

/// Those that only the printed form has, or that need no explanation.
constexpr std::string_view otherMessages[] = {"(intrinsic)",
                                              "(intrinsic, virtual)",
                                              "failed to inline (intrinsic)",
                                              "failed to inline (intrinsic, virtual)",
                                              "failed to generate predicate for intrinsic",
                                              "force (incremental) inline by annotation",
                                              "force (incremental) inline by CompileCommand",
                                              "force (incremental) inline by ciReplay",
                                              "late inline failed",
                                              "late method handle",
                                              "late call devirtualization",
                                              "static call node changed: trying again",
                                              "virtual call node changed: trying again",
                                              "callee is native",
                                              "callee is abstract"};

/// Three blanks part the messages of a line.
std::string_view takeMessage(std::string_view& text) {
    text = trimmedFront(text);
    const std::string_view message = text.substr(0, text.find("   "));
    text.remove_prefix(message.size());
    return message;
}

bool holdsOtherLine(const PrintedMethod& method, std::string_view messages) {
    std::string_view fromSign = messages.substr(std::min(messages.find('@'), messages.size()));
    return contains(method.name, "  ") || contains(messages, "     ") || takeBci(fromSign) ||
           !(messages.empty() || messages.starts_with("   "));
}

/// A later message on the same callee overrules an earlier one.
void applyMessage(std::string_view message, PrintedCall& call, RunBuilder& builder) {
    if (message.starts_with("late inline succeeded")) {
        call.late = true;
        call.verdict = call.verdict == Verdict::Intrinsic ? call.verdict : Verdict::Inlined;
        call.compiler = Compiler::C2;
        return;
    }
    message = jvmWordsAt(message);
    if (message.empty()) {
        if (!call.reason) {
            call.reason = builder.string("other text stands in the place of the verdict");
            call.verdict = Verdict::Postponed;
        }
        return;
    }
    const bool refused = takePrefix(message, refusalMark);
    const auto* const words =
        std::ranges::find_if(knownWords, [&](const KnownWords& each) { return message.starts_with(each.start); });
    const bool known = words != std::end(knownWords);
    call.compiler = call.reason ? Compiler::C2 : known ? words->compiler : Compiler::Unknown;
    call.reason = builder.string(message);
    call.verdict = verdictOf(message, !refused && known && words->accepts);
}

} // namespace

std::string_view jvmWordsAt(std::string_view message) {
    std::string_view rest = message;
    const bool marked = takePrefix(rest, refusalMark);
    const auto* const other =
        std::ranges::find_if(otherMessages, [rest](std::string_view each) { return rest.starts_with(each); });
    const std::string_view words = other != std::end(otherMessages) ? *other : hotspotReasonAt(rest);
    // The mark vouches for the new words of a later JDK.
    return marked && words.empty() ? message : message.substr(0, message.size() - rest.size() + words.size());
}

// JDK 25 puts all that happened at one bytecode on one line. A change of callee holds for one message:
// "A::f (2 bytes)   inline (hot)   callee changed to  B::f (2 bytes)   too big   callee changed to  Caller::g (7 bytes)
//    \-> TypeProfile (43/321028 counts) = B"
std::optional<IdRange<PrintedCall>> PrintedCalls::parse(std::string_view text, Fingerprint fingerprint,
                                                        PrintedMethods& methods, RunBuilder& builder) {
    std::string_view rest = text;
    std::optional<PrintedMethod> method = takePrintedMethod(rest);
    if (!method || holdsOtherLine(*method, rest)) {
        return std::nullopt;
    }
    // An intrinsic that was not used is followed by the decision on the ordinary call.
    if (rest.ends_with("failed to inline (intrinsic)")) {
        return m_known[fingerprint];
    }
    growLargeTable(m_calls);
    const std::size_t first = m_calls.size();
    const auto targetFor = [&](const PrintedMethod& printed) -> PrintedCall& {
        PrintedCall call{.callee = methods.idOf(printed, builder), .bytes = printed.bytes};
        const auto targets = std::span(m_calls).subspan(first);
        if (const auto same = std::ranges::find(targets, call.callee, &PrintedCall::callee); same != targets.end()) {
            return *same;
        }
        // A call that could not be bound at first has found its target.
        if (!targets.empty() && (targets.back().verdict == Verdict::Virtual ||
                                 builder.run().strings[targets.back().reason].ends_with("not constant"))) {
            call.declared = targets.back().callee;
            m_calls.pop_back();
        }
        return m_calls.emplace_back(call);
    };
    targetFor(*std::exchange(method, std::nullopt));
    if (rest.empty()) { // JDK 8's C1 says nothing when it inlines
        m_calls.back().verdict = Verdict::Inlined;
        m_calls.back().compiler = Compiler::C1;
    }
    ProfileId profile;
    bool severalTargets = false;
    while (!rest.empty()) {
        std::string_view message = takeMessage(rest);
        if (takePrefix(message, "callee changed to ")) {
            method = takePrintedMethod(message);
            severalTargets = true;
        } else if (const auto changed = std::exchange(method, std::nullopt);
                   !message.empty() && !addReceiver(message, profile, builder)) {
            applyMessage(message, changed ? targetFor(*changed) : m_calls[first], builder);
        }
    }
    const IdRange<PrintedCall> calls{static_cast<std::uint32_t>(first),
                                     static_cast<std::uint32_t>(m_calls.size() - first)};
    for (PrintedCall& call : std::span(m_calls).subspan(first)) {
        call.profile = profile;
        call.compiler = severalTargets ? Compiler::C2 : call.compiler;
    }
    if (!profile) { // whose counts do not come again
        m_known.try_emplace(fingerprint, calls);
    }
    return calls;
}

bool addReceiver(std::string_view text, ProfileId& profile, RunBuilder& builder) {
    const MaybeInt count = takePrefix(text, "\\-> TypeProfile (") ? takeInteger(text) : std::nullopt;
    const MaybeInt total = takePrefix(text, "/") ? takeInteger(text) : std::nullopt;
    if (!count || !total || !takePrefix(text, " counts) = ")) {
        return false;
    }
    const StringId receiver = builder.string(classOfSymbol(trimmed(text)));
    profile = profile ? profile : builder.run().profiles.add({});
    ReceiverProfile& row = builder.run().profiles[profile];
    row.count = total;
    if (receiver == row.first || receiver == row.second) {
        return true;
    }
    if (count >= row.firstCount) {
        row.second = std::exchange(row.first, receiver);
        row.secondCount = std::exchange(row.firstCount, count);
    } else if (count > row.secondCount) {
        row.second = receiver;
        row.secondCount = count;
    }
    return true;
}

} // namespace jitlens
