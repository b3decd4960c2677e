#include "readers/hotspot/tag_scanner.h"

#include "readers/limits.h"

#include <algorithm>
#include <cmath>

namespace jitlens::hotspot {

MaybeInt TagScanner::anyInteger(std::string_view value) {
    // Old JDKs write counts as reals, such as "1,21666e+06".
    const Maybe<double> real = parseReal(trimmed(value));
    constexpr double largest = std::numeric_limits<std::int32_t>::max();
    return real ? MaybeInt(static_cast<std::int32_t>(std::round(std::clamp(*real, -largest, largest)))) : std::nullopt;
}

MaybeMillis TagScanner::anyStamp(std::string_view value) {
    constexpr double centurySeconds = 3.2e9;
    const Maybe<double> seconds = parseReal(trimmed(value));
    return seconds && std::abs(*seconds) < centurySeconds ? MaybeMillis(Millis(std::round(*seconds * 1e6) / 1e3))
                                                          : std::nullopt;
}

/// A tag without attributes, with spaces before its end, or with a bare '<' or quote in a value.
bool TagScanner::parseIrregular() {
    // A value can hold the odd '<', but a line of torn tags must not be searched again from each of them.
    constexpr int toleratedBrackets = 8;
    int brackets = 0;
    std::size_t count = 0;
    const std::size_t limit = std::min(m_size, m_start + limits::tagBytes);
    for (std::size_t at = m_start + 1; at < limit && m_text[at] != '\n'; ++at) {
        const bool inValue = count % 2 == 1;
        if (m_text[at] == '<' && (!inValue || ++brackets > toleratedBrackets)) {
            return false;
        }
        if (m_text[at] == '>' && !inValue) {
            m_quotes = m_irregularQuotes.data();
            m_quotesEnd = m_quotes + count;
            m_end = at + 1;
            while (*m_next < at) {
                ++m_next;
            }
            return true;
        }
        if (m_text[at] != '\'') {
            continue;
        }
        const bool opens = m_text[at - 1] == '=';
        const bool closes = m_text[at + 1] == ' ' || m_text[at + 1] == '/' || m_text[at + 1] == '>';
        if (inValue ? opens && !closes : !opens || count == m_irregularQuotes.size()) {
            return false;
        }
        if (!inValue || closes) {
            m_irregularQuotes.at(count++) = static_cast<std::uint32_t>(at);
        }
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
