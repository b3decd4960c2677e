#include "readers/hotspot/tag_scanner.h"

#include "readers/limits.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace jitlens::hotspot {

MaybeInt TagScanner::anyInteger(const char* value) const {
    // Old JDKs write counts as reals, such as "1,21666e+06".
    const Maybe<double> real = parseReal(trimmed(valueFrom(value)));
    constexpr double largest = std::numeric_limits<std::int32_t>::max();
    return real ? MaybeInt(static_cast<std::int32_t>(std::round(std::clamp(*real, -largest, largest)))) : std::nullopt;
}

MaybeMillis TagScanner::anyStamp(const char* value) const {
    constexpr double centurySeconds = 3.2e9;
    const Maybe<double> seconds = parseReal(trimmed(valueFrom(value)));
    return seconds && std::abs(*seconds) < centurySeconds ? MaybeMillis(Millis(std::round(*seconds * 1e6) / 1e3))
                                                          : std::nullopt;
}

/// A tag with text after it on its line, or with a bare '<' or quote in a value.
bool TagScanner::parseIrregular() {
    // A value can hold the odd '<', but a line of torn tags must not be searched again from each of them.
    constexpr int toleratedBrackets = 8;
    int brackets = 0;
    bool inValue = false;
    const char* limit = m_start + std::min<std::ptrdiff_t>(m_textEnd - m_start, limits::tagBytes);
    for (const char* at = m_start + 1; at < limit && *at != '\n'; ++at) {
        if (*at == '<' && (!inValue || ++brackets > toleratedBrackets)) {
            return false;
        }
        if (*at == '>' && !inValue) {
            m_end = at + 1;
            while (m_text + *m_next < at) {
                ++m_next;
            }
            return true;
        }
        if (*at != '\'') {
            continue;
        }
        const bool opens = at[-1] == '=';
        const bool closes = endsWord(at[1]);
        if (inValue ? opens && !closes : !opens) {
            return false;
        }
        inValue = !inValue || !closes;
    }
    return false;
}

std::string unescaped(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, char>, 5> entities = {
        {{"lt;", '<'}, {"gt;", '>'}, {"amp;", '&'}, {"apos;", '\''}, {"quot;", '"'}}};
    std::string plain;
    for (std::size_t found = 0; (found = text.find('&')) != std::string_view::npos;) {
        plain += text.substr(0, found);
        text.remove_prefix(found + 1);
        const auto* entity =
            std::ranges::find_if(entities, [text](const auto& each) { return text.starts_with(each.first); });
        plain += entity == entities.end() ? '&' : entity->second;
        text.remove_prefix(entity == entities.end() ? 0 : entity->first.size());
    }
    return plain.append(text);
}

} // namespace jitlens::hotspot
