#pragma once

#include "readers/hotspot/block_text.h"
#include "readers/input/leading_digits.h"
#include "readers/input/text.h"

#include <QtEndian>

#include <bit>
#include <cstring>

namespace jitlens::hotspot {

/// Walks the tags of an indexed block. Real logs are not well-formed XML, so it checks only the tags that are asked
/// about, and a torn one costs nothing but itself. The names passed in are literals, so comparisons compile to a few
/// word loads. Attributes may be asked for in any order, but are found soonest in the tag's own.
class TagScanner {
public:
    explicit TagScanner(const BlockText& block)
        : m_text(block.data()), m_textEnd(m_text + block.text().size()), m_quoteBits(block.quoteBits()),
          m_next(block.marks()) {}

    /// Moves to the next '<'. False at the end of the block, and from then on it must not be called.
    [[gnu::always_inline]] bool next() {
        m_passedText = false;
        while (m_text[*m_next] != '<') {
            m_passedText = true;
            ++m_next;
        }
        m_guess = m_start = m_text + *m_next++;
        __builtin_prefetch(m_start + 512);
        return m_start < m_textEnd;
    }

    /// The place from which `next` finds the current tag again.
    const std::uint32_t* position() const { return m_next - 1; }
    void moveTo(const std::uint32_t* position) { m_next = position; }

    /// The offset of the '<'.
    std::size_t start() const { return offsetOf(m_start); }
    /// False if every line since the tag before has begun with a tag.
    bool passedText() const { return m_passedText; }
    char initial() const { return m_start[1]; }

    template <std::size_t Size>
    [[gnu::always_inline]] bool startsWith(const char (&start)[Size]) const {
        return std::memcmp(m_start + 1, start, Size - 1) == 0;
    }

    /// An end tag's name starts with its slash.
    template <std::size_t Size>
    [[gnu::always_inline]] bool is(const char (&name)[Size]) const {
        if (!startsWith(name) || !endsWord(m_start[Size])) {
            return false;
        }
        m_guess = m_start + Size;
        return true;
    }

    /// Finds the tag's end. False if it is torn.
    [[gnu::always_inline]] bool parse() {
        // Nearly every tag ends its line, and anything odd in it would have a mark of its own.
        const char* nextMark = m_text + *m_next;
        m_end = nextMark - (nextMark[-2] == '\r' ? 2 : 1);
        return (nextMark[-1] == '\n' && m_end[-1] == '>') || parseIrregular();
    }

    /// The offset after the '>' of a parsed tag.
    std::size_t end() const { return offsetOf(m_end); }
    bool isEmptyElement() const { return m_end[-2] == '/'; }

    /// An attribute of a parsed tag, still escaped. Its `data()` is null if the tag lacks it.
    template <std::size_t Size>
    [[gnu::always_inline]] std::string_view text(const char (&name)[Size]) const {
        const char* value = find(name);
        return value != nullptr ? valueFrom(value) : std::string_view();
    }

    template <std::size_t Size>
    [[gnu::always_inline]] bool has(const char (&name)[Size]) const {
        return find(name) != nullptr;
    }

    /// Whether this attribute is the one after what was last read. It spares the search for one that most tags lack,
    /// where every JVM writes it at the same place.
    template <std::size_t Size>
    [[gnu::always_inline]] bool isNext(const char (&name)[Size]) const {
        return opensValue(m_guess + Size + 1, name);
    }

    /// Whether what was last read is the tag's last attribute.
    bool isExhausted() const { return *m_guess != ' '; }

    /// Passes over an attribute, so that the one after it is found at once.
    template <std::size_t Size>
    [[gnu::always_inline]] void skip(const char (&name)[Size]) const {
        if (isNext(name)) {
            valueFrom(m_guess + Size + 2);
        }
    }

    template <std::size_t Size>
    [[gnu::always_inline]] MaybeInt integer(const char (&name)[Size]) const {
        const char* value = find(name);
        if (value == nullptr) {
            return {};
        }
        const LeadingDigits digits = digitsAt(value);
        if (digits.end == value || !closesValue(digits.end)) [[unlikely]] {
            return anyInteger(value);
        }
        m_guess = digits.end + 1;
        return digits.number;
    }

    /// The first of the numbers in an attribute's value, which it removes.
    [[gnu::always_inline]] static MaybeInt takeNumber(std::string_view& numbers) {
        const LeadingDigits digits = digitsAt(numbers.data());
        const auto length = static_cast<std::size_t>(digits.end - numbers.data());
        const bool whole = length > 0 && (*digits.end == ' ' || length == numbers.size());
        numbers.remove_prefix(std::min(length + 1, numbers.size()));
        return whole ? MaybeInt(digits.number) : std::nullopt;
    }

    [[gnu::always_inline]] MaybeMillis stamp() const {
        const char* value = find("stamp");
        if (value == nullptr) {
            return {};
        }
        const LeadingDigits seconds = digitsAt(value);
        const LeadingDigits millis = digitsAt(seconds.end + 1);
        if (seconds.end == value || (*seconds.end != '.' && *seconds.end != ',') || millis.end != seconds.end + 4 ||
            !closesValue(millis.end)) [[unlikely]] {
            return anyStamp(value);
        }
        m_guess = millis.end + 1;
        return Millis(seconds.number * 1000.0 + millis.number);
    }

private:
    /// How many bytes `quotesAt` tells of.
    static constexpr std::ptrdiff_t window = 56;

    static bool endsWord(char next) { return next == ' ' || next == '/' || next == '>'; }

    /// The JVM leaves some quotes in a value unescaped, so not every one ends it.
    static bool closesValue(const char* place) { return *place == '\'' && endsWord(place[1]); }

    std::size_t offsetOf(const char* place) const { return static_cast<std::size_t>(place - m_text); }

    /// A bit for each quote from `from` on, lowest first, up to `to` or the window's end.
    [[gnu::always_inline]] std::uint64_t quotesAt(const char* from, const char* to) const {
        const auto bits = qFromLittleEndian<std::uint64_t>(m_quoteBits + offsetOf(from) / 8) >> offsetOf(from) % 8;
        return bits & ((std::uint64_t{1} << std::min(to - from, window)) - 1);
    }

    /// The first quote in a stretch that `wanted` accepts, or null.
    [[gnu::always_inline]] const char* findQuote(const char* from, const char* to, auto wanted) const {
        for (; from < to; from += window) {
            for (std::uint64_t bits = quotesAt(from, to); bits != 0; bits &= bits - 1) {
                if (const char* quote = from + std::countr_zero(bits); wanted(quote)) {
                    return quote;
                }
            }
        }
        return nullptr;
    }

    template <std::size_t Size>
    [[gnu::always_inline]] static bool opensValue(const char* quote, const char (&name)[Size]) {
        const char* word = quote - Size;
        return std::memcmp(word, name, Size - 1) == 0 && word[-1] == ' ' && std::memcmp(quote - 1, "='", 2) == 0;
    }

    /// Where the attribute's value starts, or null.
    template <std::size_t Size>
    [[gnu::always_inline]] const char* find(const char (&name)[Size]) const {
        const char* quote = m_guess + Size + 1;
        return opensValue(quote, name) ? quote + 1 : search(name);
    }

    template <std::size_t Size>
    [[gnu::noinline]] const char* search(const char (&name)[Size]) const {
        const auto opens = [&name](const char* quote) { return opensValue(quote, name); };
        const char* quote = findQuote(m_guess, m_end, opens);
        quote = quote != nullptr ? quote : findQuote(m_start, m_guess, opens);
        return quote != nullptr ? quote + 1 : nullptr;
    }

    [[gnu::always_inline]] std::string_view valueFrom(const char* value) const {
        const char* closing = findQuote(value, m_end, [](const char* quote) { return closesValue(quote); });
        if (closing == nullptr) [[unlikely]] {
            return {};
        }
        m_guess = closing + 1;
        return {value, closing};
    }

    MaybeInt anyInteger(const char* value) const;
    MaybeMillis anyStamp(const char* value) const;
    bool parseIrregular();

    const char* m_text;
    const char* m_textEnd;
    const std::uint8_t* m_quoteBits;
    const std::uint32_t* m_next;
    const char* m_start = nullptr;
    const char* m_end = nullptr;
    mutable const char* m_guess = nullptr; ///< the end of what was last read of the tag, where `find` looks first
    bool m_passedText = false;
};

/// Resolves the five entities that the JVM writes. A bare '&' stays.
std::string unescaped(std::string_view text);

} // namespace jitlens::hotspot
