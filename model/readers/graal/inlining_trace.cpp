#include "readers/graal/inlining_trace.h"

#include "readers/input/text.h"

namespace jitlens::graal {
namespace {

/// "<Phase> callee(parameters): yes, reason". The last decision about a call stands.
bool readDecision(Call& call, std::string_view text) {
    const std::size_t phaseEnd = text.find("> ");
    const std::size_t calleeEnd = text.find("): ", phaseEnd);
    if (!text.starts_with('<') || calleeEnd == std::string_view::npos) {
        return false;
    }
    std::string_view verdict = text.substr(calleeEnd + 3);
    const bool inlined = takePrefix(verdict, "yes");
    if (!inlined && !takePrefix(verdict, "no")) {
        return false;
    }
    takePrefix(verdict, ",");
    call.callee = text.substr(phaseEnd + 2, calleeEnd - phaseEnd - 1);
    if (call.declared.empty()) {
        call.declared = call.callee;
    }
    call.inlined = inlined;
    call.reason = trimmed(verdict);
    return true;
}

} // namespace

std::string_view tracedMethod(std::string_view line) {
    line = trimmed(line);
    return takePrefix(line, "compilation of ") && line.ends_with("):") ? line.substr(0, line.size() - 1) : "";
}

bool readTraceLine(InliningTree& tree, std::string_view line) {
    const std::size_t indent = line.find_first_not_of(' ');
    std::string_view text = trimmed(line);
    if (text.empty() || indent < 2) {
        return false;
    }
    if (takePrefix(text, "at ")) {
        const std::size_t position = text.find("[bci: ");
        if (position == std::string_view::npos) {
            return false;
        }
        text.remove_prefix(position + 6);
        const MaybeInt bci = takeInteger(text);
        Call& call = tree.emplace_back();
        call.depth = indent / 2;
        call.bci = bci >= 0 ? bci : std::nullopt;
        takeUntil(text, ':');
        readDecision(call, trimmedFront(text));
        return true;
    }
    // The branch before a decision is drawn in whatever the console's encoding made of it.
    constexpr std::size_t longestBranch = 32;
    const std::size_t phase = text.substr(0, longestBranch).find('<');
    return !tree.empty() && phase != std::string_view::npos && readDecision(tree.back(), text.substr(phase));
}

} // namespace jitlens::graal
