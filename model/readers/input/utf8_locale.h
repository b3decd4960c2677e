#pragma once

#include <clocale>

namespace jitlens {

/// libarchive converts names to the thread's locale, and in the C locale loses those that are not ASCII.
class Utf8Locale {
#ifndef _WIN32
public:
    Utf8Locale() : m_before(uselocale(utf8())) {}
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        uselocale(m_before);
    }

private:
    static locale_t utf8() {
        static auto* const locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        return locale;
    }

    locale_t m_before;
#endif
};

} // namespace jitlens
