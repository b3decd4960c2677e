#include "core/property_values.h"

#include "readers/input/text.h"

#include <absl/container/flat_hash_map.h>

namespace jitlens {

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

} // namespace jitlens
