#include "window/flat_style.h"

#include <jitlens/ui/appearance.h>
#include <jitlens/ui/theme.h>

#include <QApplication>
#include <QSettings>
#include <QToolTip>

namespace jitlens {
namespace {

constexpr const char* themeKey = "theme";

/// The colours of exported charts, with those that only a window needs.
QPalette windowPalette(bool dark) {
    QPalette palette = dark ? darkPalette() : lightPalette();
    const QColor base = palette.color(QPalette::Base);
    const QColor text = palette.color(QPalette::Text);
    const QColor accent = colourOf({}, palette);
    palette.setColor(QPalette::Window, dark ? QColor(0x131519) : QColor(0xf4f5f7));
    palette.setColor(QPalette::Button, dark ? blend(base, text, 0.05) : base);
    palette.setColor(QPalette::Mid, dark ? QColor(0x30353d) : QColor(0xdde1e6));
    palette.setColor(QPalette::PlaceholderText, dark ? QColor(0x9aa3ae) : QColor(0x636c76));
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, textColourOn(accent));
    palette.setColor(QPalette::Link, accent);
    palette.setColor(QPalette::LinkVisited, accent);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::ToolTipText, text);
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, blend(base, text, 0.35));
    }
    return palette;
}

/// Where the desktop names no font of its own, Inter is used if it is installed: it fits more into a column.
void preferScreenFont() {
    QFont font = QApplication::font();
    if (font.family() == "Sans Serif") {
        font.setFamilies({"Inter", font.family()});
        font.setPointSizeF(font.pointSizeF() + 0.5);
    }
    // Shaping takes longer than all other painting, and its ligatures would turn the "->" of a log into an arrow.
    font.setStyleStrategy(QFont::PreferNoShaping);
    QApplication::setFont(font);
}

/// Qt hands the style the desktop's palette, at the start and whenever the desktop changes it.
class ThemedStyle : public FlatStyle {
public:
    using FlatStyle::polish;
    void polish(QPalette& desktop) override {
        desktop = windowPalette(theme == Theme::System ? isDark(desktop) : theme == Theme::Dark);
        QToolTip::setPalette(desktop);
    }

    static inline Theme theme = Theme::System;
};

} // namespace

void applyTheme(Theme theme) {
    ThemedStyle::theme = theme;
    if (dynamic_cast<ThemedStyle*>(QApplication::style()) == nullptr) {
        preferScreenFont();
        QApplication::setStyle(new ThemedStyle);
    }
    // A palette that sets no colour has Qt ask the style again.
    QApplication::setPalette(QPalette());
}

Theme currentTheme() {
    return ThemedStyle::theme;
}

Theme rememberedTheme() {
    const int stored = QSettings().value(themeKey).toInt();
    return static_cast<Theme>(std::clamp(stored, 0, static_cast<int>(Theme::Dark)));
}

void rememberTheme(Theme theme) {
    QSettings().setValue(themeKey, static_cast<int>(theme));
}

} // namespace jitlens
