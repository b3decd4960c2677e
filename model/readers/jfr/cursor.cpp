#include "readers/jfr/cursor.h"

#include <QString>

namespace jitlens::jfr {

std::uint64_t Cursor::bigEndian(std::size_t bytes) {
    std::uint64_t value = 0;
    for (const char each : take(bytes)) {
        value = value << 8U | static_cast<std::uint8_t>(each);
    }
    return value;
}

std::string_view Cursor::string(std::string& scratch) {
    switch (static_cast<StringForm>(byte())) {
    case StringForm::Null:
    case StringForm::Empty: return {};
    case StringForm::Utf8: return take(number());
    case StringForm::Latin1: {
        const std::string_view text = take(number());
        return scratch = QString::fromLatin1(text.data(), std::ssize(text)).toStdString();
    }
    case StringForm::Utf16: {
        QString text;
        for (std::uint64_t left = number(); left > 0; --left) {
            text += QChar(static_cast<char16_t>(number()));
        }
        return scratch = text.toStdString();
    }
    default: throw Damaged();
    }
}

void Cursor::skipString() {
    switch (static_cast<StringForm>(byte())) {
    case StringForm::Null:
    case StringForm::Empty: break;
    case StringForm::Constant: number(); break;
    case StringForm::Utf8:
    case StringForm::Latin1: take(number()); break;
    case StringForm::Utf16:
        for (std::uint64_t left = number(); left > 0; --left) {
            number();
        }
        break;
    default: throw Damaged();
    }
}

} // namespace jitlens::jfr
