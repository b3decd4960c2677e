#include "readers/systemds/hitter_table.h"

#include "readers/input/text.h"

namespace jitlens::systemds {
namespace {

/// Three decimals, after digits that are grouped in any locale's way: "2,527.022", "2.527,022", "1,062".
Maybe<double> parseGroupedSeconds(std::string_view word) {
    constexpr std::size_t longest = 18;
    if (word.size() < 5 || word.size() > longest || !isDigit(word.front())) {
        return {};
    }
    const char mark = word[word.size() - 4];
    if ((mark != '.' && mark != ',') || !parseInteger(word.substr(word.size() - 3))) {
        return {};
    }
    std::int64_t thousandths = 0;
    for (const char c : word) {
        if (isDigit(c)) {
            thousandths = thousandths * 10 + (c - '0');
        } else if (c != '.' && c != ',' && c != '\'' && static_cast<unsigned char>(c) < 0x80) {
            return {};
        }
    }
    return static_cast<double>(thousandths) / 1000;
}

std::size_t columnOf(std::string_view part, std::string_view line) {
    return static_cast<std::size_t>(part.data() - line.data());
}

} // namespace

HitterTable::Outcome HitterTable::read(std::string_view line, bool cut) {
    std::string_view text = trimmed(line);
    if (m_rows.empty() && (text.starts_with('#') || text == "-")) {
        const std::size_t count = line.find("Count");
        m_countEnd = count == std::string_view::npos ? 0 : count + 5;
        return Outcome::Taken;
    }
    const bool oldStyle = takePrefix(text, "-- ");
    const MaybeInt rank = takeInteger(text);
    if (rank && (!oldStyle || takePrefix(text, ")")) && !text.empty() && isBlank(text.front()) && *rank > m_rank) {
        const Outcome outcome = readRow(line, trimmed(text), cut);
        if (outcome == Outcome::Taken || *rank == m_rank + 1) {
            m_rank = *rank;
            return outcome;
        }
    }
    if (readRestOfName(line)) {
        return Outcome::Taken;
    }
    m_pieceLength = 0;
    return Outcome::Foreign;
}

HitterTable::Outcome HitterTable::readRow(std::string_view line, std::string_view fields, bool cut) {
    std::string_view rest = fields;
    takeWord(rest);
    // A name may go on with its place in the script.
    for (int word = 0; word < 4; ++word) {
        const std::string_view name = fields.substr(0, fields.size() - rest.size());
        const Maybe<double> seconds = parseGroupedSeconds(takeWord(rest));
        if (!seconds) {
            continue;
        }
        takePrefix(rest, " sec");
        const MaybeLong count = parseInteger<std::int64_t>(takeWord(rest));
        const std::size_t countEnd = columnOf(rest, line);
        if (!count || *count < 0 || (cut && countEnd == line.size() && countEnd != m_countEnd)) {
            break;
        }
        m_rows.push_back({std::string(name), *seconds, *count});
        m_nameColumn = columnOf(name, line);
        m_countEnd = countEnd;
        m_pieceLength = name.size();
        return Outcome::Taken;
    }
    m_pieceLength = 0;
    return Outcome::Damaged;
}

bool HitterTable::readRestOfName(std::string_view line) {
    constexpr std::size_t defaultWrap = 30;
    constexpr std::size_t narrowestWrap = 8;
    const std::string_view text = trimmed(line);
    const std::size_t column = columnOf(text, line);
    if (m_pieceLength > 0 && column > m_countEnd) {
        return true; // more of a column after the count
    }
    const std::string_view piece = text.substr(0, text.find("  "));
    const bool lostItsIndent = m_pieceLength == defaultWrap && text.find_first_of(" :=") == std::string_view::npos;
    if (m_pieceLength < narrowestWrap || piece.size() > m_pieceLength || (column != m_nameColumn && !lostItsIndent)) {
        return false;
    }
    m_rows.back().name += piece;
    m_pieceLength = piece.size();
    return true;
}

} // namespace jitlens::systemds
