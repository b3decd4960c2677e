#include "core/vm_description.h"

#include "readers/input/text.h"

#include <jitlens/model/vm_flags.h>

#include <absl/container/flat_hash_map.h>

namespace jitlens {
namespace {

std::string_view architectureIn(std::string_view info) {
    constexpr std::string_view beforePlatform = ") for ";
    const std::size_t found = info.find(beforePlatform);
    std::string_view rest = found == std::string_view::npos ? "" : info.substr(found + beforePlatform.size());
    const std::string_view platform = takeWord(rest);
    return platform.substr(platform.rfind('-') + 1);
}

/// A JVM's arguments are not quoted, so words of a property's value can pass for flags. Its properties show where
/// each value ends.
std::string withoutPropertyValues(std::string_view arguments, std::string_view properties) {
    absl::flat_hash_map<std::string_view, std::string_view> values;
    while (!properties.empty()) {
        std::string_view line = trimmed(takeUntil(properties, '\n'));
        const std::string_view name = takeUntil(line, '=');
        values[name] = line;
    }
    std::string kept;
    while (!arguments.empty()) {
        std::string_view word = takeWord(arguments);
        kept.append(word).append(" ");
        const char* const end = arguments.data() + arguments.size();
        if (const auto value = takePrefix(word, "-D") ? values.find(takeUntil(word, '=')) : values.end();
            value != values.end()) {
            std::string_view rest(word.data(), end);
            if (value->second.size() > word.size() && contains(value->second, " -") &&
                takePrefix(rest, value->second)) {
                arguments = rest;
            }
        }
    }
    return kept;
}

} // namespace

void describeVm(RunBuilder& builder, const VmDescription& description) {
    Vm& vm = builder.run().vm;
    vm.name = builder.string(description.name);
    vm.architecture = builder.string(architectureIn(description.info));
    vm.mainClass = builder.string(mainClassOf(description.command));
    builder.setJvmArguments(withoutPropertyValues(description.arguments, description.properties));
}

} // namespace jitlens
