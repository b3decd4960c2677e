#pragma once

#include "core/run_builder.h"
#include "readers/hotspot/tag_scanner.h"

namespace jitlens::hotspot {

/// Collects the text fields before `tty`, and puts into the run only what may be shared.
class LogHeader {
public:
    /// Whether the tag starts or ends a field.
    bool knows(const TagScanner& tag) const;
    void readTag(const TagScanner& tag);
    void readText(std::string_view text);
    void moveTo(RunBuilder& builder);

private:
    enum class Field : std::uint8_t { Name, Release, Info, Arguments, Command, Properties, None };

    static Field fieldOf(const TagScanner& tag);
    std::string textOf(Field field) const;

    Field m_open = Field::None;
    std::array<std::string, static_cast<std::size_t>(Field::None)> m_texts;
};

} // namespace jitlens::hotspot
