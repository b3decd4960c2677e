#include "analysis/compare/gaps.h"

#include <algorithm>

namespace jitlens::compare {
namespace {

std::string_view diagnosticWith(const Run& run, std::initializer_list<std::string_view> phrases) {
    for (const Diagnostic& diagnostic : run.diagnostics) {
        const std::string_view message = run.strings[diagnostic.message];
        const auto occurs = [message](std::string_view phrase) {
            return message.find(phrase) != std::string_view::npos;
        };
        if (std::ranges::any_of(phrases, occurs)) {
            return message;
        }
    }
    return {};
}

} // namespace

std::string_view lostPartOf(const Run& run) {
    return diagnosticWith(run, {"ends early", "end early", "cut off", "events are missing", "recording is missing",
                                "dropped events", "cover only the rest"});
}

std::string_view hiddenCompilationsOf(const Run& run) {
    return diagnosticWith(run, {"hid most compilations"});
}

} // namespace jitlens::compare
