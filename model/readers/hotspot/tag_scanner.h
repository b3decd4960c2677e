#pragma once

#include "readers/hotspot/block_text.h"
#include "readers/input/text.h"

#include <array>
#include <bit>
#include <cstring>

namespace jitlens::hotspot {

/// Walks the tags of an indexed block. Real logs are not well-formed XML, so it checks only the tags that are asked
/// about, and a torn one costs nothing but itself. The names passed in are literals, so comparisons compile to a few
/// word loads.
class TagScanner {
public:
    explicit TagScanner(const BlockText& block)
        : m_text(block.data()), m_size(block.text().size()), m_next(block.marks()) {}

    /// Moves to the next '<'. False at the end of the block, and from then on it must not be called.
    [[gnu::always_inline]] bool next() {
        m_linesPassed = 0;
        for (char mark = m_text[*m_next]; mark != '<'; mark = m_text[*++m_next]) {
            m_linesPassed += mark == '\n' ? 1 : 0;
        }
        m_start = *m_next++;
        return m_start < m_size;
    }

    /// The place from which `next` finds the current tag again.
    const std::uint32_t* position() const { return m_next - 1; }
    void moveTo(const std::uint32_t* position) { m_next = position; }

    /// The offset of the '<'.
    std::size_t start() const { return m_start; }
    /// The line feeds between the tag before and this one.
    int linesPassed() const { return m_linesPassed; }
    char initial() const { return m_text[m_start + 1]; }

    template <std::size_t Size>
    [[gnu::always_inline]] bool startsWith(const char (&start)[Size]) const {
        return std::memcmp(m_text + m_start + 1, start, Size - 1) == 0;
    }

    /// An end tag's name starts with its slash.
    template <std::size_t Size>
    [[gnu::always_inline]] bool is(const char (&name)[Size]) const {
        const char* tag = m_text + m_start + 1;
        return std::memcmp(tag, name, Size - 1) == 0 &&
               (tag[Size - 1] == ' ' || tag[Size - 1] == '>' || tag[Size - 1] == '/');
    }

    /// Finds the tag's attributes and its end. False if it is torn.
    [[gnu::always_inline]] bool parse() {
        const std::uint32_t* quote = m_next;
        while (m_text[quote[0]] == '\'' && m_text[quote[1]] == '\'' && m_text[quote[0] - 1] == '=') {
            quote += 2;
            const char* after = m_text + quote[-1] + 1;
            if (*after != ' ') {
                if (*after != '>' && (*after != '/' || after[1] != '>')) {
                    break;
                }
                m_quotes = m_next;
                m_quotesEnd = m_next = quote;
                m_end = quote[-1] + (*after == '>' ? 2 : 3);
                return true;
            }
        }
        return parseIrregular();
    }

    /// The offset after the '>' of a parsed tag.
    std::size_t end() const { return m_end; }
    bool isEmptyElement() const { return m_text[m_end - 2] == '/'; }

    /// An attribute of a parsed tag, still escaped. Its `data()` is null if the tag lacks it.
    template <std::size_t Size>
    [[gnu::always_inline]] std::string_view text(const char (&name)[Size]) const {
        for (const std::uint32_t* quote = m_quotes; quote != m_quotesEnd; quote += 2) {
            const char* candidate = m_text + quote[0] - Size;
            if (std::memcmp(candidate, name, Size - 1) == 0 && candidate[-1] == ' ') {
                return {m_text + quote[0] + 1, quote[1] - quote[0] - 1};
            }
        }
        return {};
    }

    template <std::size_t Size>
    [[gnu::always_inline]] bool has(const char (&name)[Size]) const {
        return text(name).data() != nullptr;
    }

    template <std::size_t Size>
    [[gnu::always_inline]] MaybeInt integer(const char (&name)[Size]) const {
        return integerOf(text(name));
    }

    /// For text inside a block only: it reads the bytes before it.
    [[gnu::always_inline]] static MaybeInt integerOf(std::string_view value) {
        if (value.empty()) {
            return {};
        }
        const MaybeInt digits = shortNumber(value);
        return digits ? digits : anyInteger(value);
    }

    [[gnu::always_inline]] MaybeMillis stamp() const {
        const std::string_view value = text("stamp");
        const std::size_t mark = value.size() - 4;
        if (value.size() > 4 && (value[mark] == '.' || value[mark] == ',')) {
            const MaybeInt seconds = shortNumber({value.data(), mark});
            const MaybeInt millis = shortNumber({value.data() + mark + 1, 3});
            if (seconds && millis) {
                return Millis(*seconds * 1000.0 + *millis);
            }
        }
        return anyStamp(value);
    }

private:
    /// One to eight digits, all converted at once.
    [[gnu::always_inline]] static MaybeInt shortNumber(std::string_view digits) {
        if (digits.size() > 8 || std::endian::native != std::endian::little) {
            return {};
        }
        std::uint64_t word = 0;
        std::memcpy(&word, digits.data() + digits.size() - 8, 8);
        word = (word ^ 0x3030303030303030ULL) & (~0ULL << (64 - 8 * digits.size()));
        if (((word | (word + 0x0606060606060606ULL)) & 0xF0F0F0F0F0F0F0F0ULL) != 0) {
            return {};
        }
        word = (word * 10 + (word >> 8U)) & 0x00FF00FF00FF00FFULL;
        word = (word * 100 + (word >> 16U)) & 0x0000FFFF0000FFFFULL;
        return static_cast<std::int32_t>((word * 10000 + (word >> 32U)) & 0xFFFFFFFFULL);
    }

    static MaybeInt anyInteger(std::string_view value);
    static MaybeMillis anyStamp(std::string_view value);
    bool parseIrregular();

    const char* m_text;
    std::size_t m_size;
    const std::uint32_t* m_next;
    std::size_t m_start = 0;
    std::size_t m_end = 0;
    int m_linesPassed = 0;
    const std::uint32_t* m_quotes = nullptr; ///< in pairs, around each value
    const std::uint32_t* m_quotesEnd = nullptr;
    std::array<std::uint32_t, 96> m_irregularQuotes{};
};

/// Resolves the five entities that the JVM writes. A bare '&' stays.
std::string unescaped(std::string_view text);

} // namespace jitlens::hotspot
