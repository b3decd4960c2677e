#include "readers/hotspot/log_header.h"

#include "core/vm_description.h"
#include "readers/limits.h"
#include "readers/lines/clean_line.h"

namespace jitlens::hotspot {

LogHeader::Field LogHeader::fieldOf(const TagScanner& tag) {
    return tag.is("name")         ? Field::Name
           : tag.is("release")    ? Field::Release
           : tag.is("info")       ? Field::Info
           : tag.is("args")       ? Field::Arguments
           : tag.is("command")    ? Field::Command
           : tag.is("properties") ? Field::Properties
                                  : Field::None;
}

bool LogHeader::knows(const TagScanner& tag) const {
    return m_open != Field::None || fieldOf(tag) != Field::None;
}

void LogHeader::readTag(const TagScanner& tag) {
    m_open = fieldOf(tag);
}

void LogHeader::readText(std::string_view text) {
    if (m_open == Field::None) {
        return;
    }
    std::string& field = m_texts.at(static_cast<std::size_t>(m_open));
    std::string scratch;
    while (!text.empty() && field.size() < limits::lineBytes) {
        field.append(cleanLine(takeUntil(text, '\n'), scratch)).append("\n");
    }
}

std::string LogHeader::textOf(Field field) const {
    std::string_view text = trimmed(m_texts.at(static_cast<std::size_t>(field)));
    // The others have one line; with an end tag lost, more would be private text of another field.
    return unescaped(field == Field::Properties || field == Field::Arguments ? text : trimmed(takeUntil(text, '\n')));
}

void LogHeader::moveTo(RunBuilder& builder) {
    builder.run().vm.version = builder.string(textOf(Field::Release));
    describeVm(builder, {.name = textOf(Field::Name),
                         .info = textOf(Field::Info),
                         .command = textOf(Field::Command),
                         .arguments = textOf(Field::Arguments),
                         .properties = textOf(Field::Properties)});
    *this = {};
}

} // namespace jitlens::hotspot
