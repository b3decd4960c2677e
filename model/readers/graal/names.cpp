#include "readers/graal/names.h"

#include "readers/input/text.h"

#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens::graal {

SourceName SourceName::parse(std::string_view text) {
    SourceName result;
    const std::size_t open = text.find('(');
    if (const std::size_t close = text.find(')', open); close != std::string_view::npos) {
        result.parameters = text.substr(open, close - open + 1);
    }
    const std::string_view qualified = text.substr(0, open);
    const std::size_t dot = qualified.rfind('.');
    result.holder = dot == std::string_view::npos ? std::string_view() : qualified.substr(0, dot);
    result.name = qualified.substr(dot + 1);
    return result;
}

std::string SourceName::brief() const {
    const std::string dotted = holderName(holder);
    return absl::StrFormat("%s.%s", dotted.substr(dotted.rfind('.') + 1), name);
}

std::string holderName(std::string_view name) {
    std::string dotted(name);
    std::ranges::replace(dotted, '/', '.');
    // No class name starts with a digit, so that is a hidden class's address, whose separator varies by version.
    const std::size_t last = dotted.rfind('.');
    if (last != std::string::npos && isDigit(dotted[last + 1])) {
        dotted[last] = '/';
    }
    return dotted;
}

MethodId addMethod(RunBuilder& builder, const SourceName& name) {
    if (name.name.empty()) {
        return {};
    }
    return builder.method({.holder = builder.string(holderName(name.holder)),
                           .name = builder.string(name.name),
                           .parameters = builder.string(name.parameters)});
}

MethodId addMethod(RunBuilder& builder, std::string_view sourceName) {
    return addMethod(builder, SourceName::parse(sourceName));
}

std::string methodKey(const Run& run, MethodId method) {
    if (!method) {
        return {};
    }
    const Method& row = run.methods[method];
    return SourceName{.holder = run.strings[row.holder], .name = run.strings[row.name]}.brief() +
           (row.descriptor ? parametersOf(run.strings[row.descriptor]) : std::string(run.strings[row.parameters]));
}

Identifier Identifier::parse(std::string_view text) {
    const bool osr = takePrefix(text, "HotSpotOSRCompilation-");
    if (!osr && !takePrefix(text, "HotSpotCompilation-")) {
        return {};
    }
    Identifier result{.compileId = takeInteger(text), .osr = osr};
    if (const std::size_t at = text.rfind('@'); osr && at != std::string_view::npos) {
        text.remove_prefix(at + 1);
        result.osrBci = takeInteger(text);
    }
    return result;
}

Compilation methodCompilation(MethodId method, const Identifier& identifier) {
    return {.compileId = identifier.compileId,
            .method = method,
            .compiler = Compiler::Graal,
            .tier = Tier::Optimised,
            .osr = identifier.osr,
            .osrBci = identifier.osrBci};
}

Compilation stubCompilation(RunBuilder& builder, std::string_view name) {
    return {.compiler = Compiler::Graal, .outcome = Outcome::Stub, .comment = builder.string(name)};
}

std::optional<Unit> unitNamed(std::string_view word) {
    if (word.empty()) {
        return Unit::Count;
    }
    if (word == "us") {
        return Unit::Microseconds;
    }
    if (word == "bytes" || word == "B") {
        return Unit::Bytes;
    }
    if (word == "ms") {
        return Unit::Milliseconds;
    }
    return word == "ns" ? std::optional(Unit::Nanoseconds) : std::nullopt;
}

bool isPaired(std::string_view metric) {
    return metric.ends_with("_Accm") || metric.ends_with("_Flat");
}

} // namespace jitlens::graal
