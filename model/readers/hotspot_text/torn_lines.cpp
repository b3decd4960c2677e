#include "readers/hotspot_text/torn_lines.h"

#include "readers/hotspot_text/printed_calls.h"
#include "readers/hotspot_text/printed_lines.h"
#include "readers/input/text.h"

#include <algorithm>

namespace jitlens {
namespace {

constexpr std::size_t mostOpenLines = 8;
constexpr std::size_t longestTornText = 4096;
/// The column of calls in the compiled method, under tiered compilation.
constexpr std::size_t usualMargin = 30;

/// The length of the indent with which the text begins. Flags stand apart, so letters that begin a word are none.
std::size_t indentAtStart(std::string_view text) {
    const std::size_t end = text.find_first_not_of(" s!m");
    return end == std::string_view::npos ? text.size() : text.rfind(' ', end) + 1;
}

/// A message ends where another line's indent or bci begins.
std::size_t lengthOfMessages(std::string_view text) {
    std::string_view own = text.substr(0, std::min(text.find("@ "), text.find("     ")));
    own.remove_suffix(own.size() < text.size() ? indentAtEnd(own) : 0);
    return own.find_last_not_of(' ') + 1;
}

} // namespace

/// 0 if the text does not begin with such a piece.
std::size_t TornLines::lengthOf(Piece piece, std::string_view text) {
    std::string_view rest = text;
    switch (piece) {
    case Piece::Holder: {
        takePrefix(rest, " ");
        const std::size_t end = rest.find_first_of(" :@");
        const bool found = end != 0 && end != std::string_view::npos && rest.substr(end).starts_with("::");
        return found ? text.size() - rest.size() + end + 2 : 0;
    }
    case Piece::Name: {
        const std::string_view name = text.substr(0, text.find_first_of(" @"));
        return contains(name, "::") ? 0 : name.size();
    }
    case Piece::Size: {
        const bool found = takePrefix(rest, " (") &&
                           (takeInteger(rest) ? takePrefix(rest, " bytes)") : takePrefix(rest, "not loaded)"));
        return found ? text.size() - rest.size() : 0;
    }
    case Piece::Message:
    case Piece::End:
        const bool found =
            takePrefix(rest, "   ") && lengthOf(Piece::Holder, rest) == 0 &&
            (!jvmWordsAt(rest).empty() || rest.starts_with("callee changed to ") || rest.starts_with("\\-> "));
        return found ? lengthOfMessages(text) : 0;
    }
    return 0;
}

bool TornLines::takePiece(std::string_view& text, std::int64_t lineNumber) {
    const std::size_t indent = indentAtStart(text);
    if (std::string_view rest = text.substr(indent); takeBci(rest)) {
        const std::size_t spare = indent < usualMargin ? std::exchange(m_spareIndent, 0) : 0;
        m_open.push_back(
            {std::string(spare + indent, ' ').append(text.data() + indent, rest.data()), Piece::Holder, lineNumber});
        text = rest;
        return true;
    }
    // Blanks before a piece are the start of yet another line.
    for (const std::size_t kept : {indent, std::size_t{3}, std::size_t{1}, std::size_t{0}}) {
        const std::size_t skipped = indent - std::min(indent, kept);
        for (auto line = m_open.rbegin(); line != m_open.rend(); ++line) {
            if (const std::size_t length = lengthOf(line->next, text.substr(skipped)); length > 0) {
                line->text += text.substr(skipped, length);
                line->next = std::min(static_cast<Piece>(static_cast<int>(line->next) + 1), Piece::End);
                std::rotate(m_open.rbegin(), line, line + 1);
                text.remove_prefix(skipped + length);
                m_spareIndent += skipped;
                return true;
            }
        }
    }
    if (indent < text.size()) {
        return false;
    }
    m_spareIndent += indent;
    text = {};
    return true;
}

TornLines::Result TornLines::read(std::string_view text, bool endsLine, std::int64_t lineNumber) {
    // A lone word could be a method's name, but is more likely the program's.
    if (text.size() > longestTornText || (endsLine && !contains(text, " "))) {
        return {};
    }
    TornLines next = *this;
    while (!text.empty()) {
        if (!next.takePiece(text, lineNumber) || next.m_open.size() > mostOpenLines) {
            return {};
        }
    }
    Result result{.taken = true};
    std::vector<OpenLine>& open = next.m_open;
    // JDK 8's C1 says nothing when it inlines.
    if (endsLine && !open.empty() && open.back().next == Piece::Message && next.m_spareIndent == m_spareIndent &&
        std::ranges::count(open, Piece::End, &OpenLine::next) == 0) {
        open.back().next = Piece::End;
    }
    for (const OpenLine& line : open) {
        if (line.next == Piece::End) {
            result.mended.push_back(line.text);
        }
    }
    std::erase_if(open, [](const OpenLine& line) { return line.next == Piece::End; });
    next.m_spareBegan = next.m_spareIndent > m_spareIndent ? lineNumber : m_spareBegan;
    next.m_spareIndent = std::min(next.m_spareIndent, longestTornText);
    *this = std::move(next);
    return result;
}

std::vector<std::int64_t> TornLines::dropBefore(std::int64_t lineNumber) {
    m_spareIndent = m_spareBegan < lineNumber ? 0 : m_spareIndent;
    std::vector<std::int64_t> dropped;
    for (const OpenLine& line : m_open) {
        if (line.began < lineNumber) {
            dropped.push_back(line.began);
        }
    }
    std::erase_if(m_open, [lineNumber](const OpenLine& line) { return line.began < lineNumber; });
    return dropped;
}

} // namespace jitlens
