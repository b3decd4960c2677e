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
        QApplication::setFont(font);
    }
}

} // namespace

void applyTheme(Theme theme) {
    // The desktop's palette can be seen only until it is replaced.
    static const bool desktopIsDark = [] {
        const bool dark = isDark(QApplication::palette());
        QApplication::setStyle(new FlatStyle);
        preferScreenFont();
        return dark;
    }();
    const QPalette palette = windowPalette(theme == Theme::System ? desktopIsDark : theme == Theme::Dark);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

Theme rememberedTheme() {
    const int stored = QSettings().value(themeKey).toInt();
    return static_cast<Theme>(std::clamp(stored, 0, static_cast<int>(Theme::Dark)));
}

void rememberTheme(Theme theme) {
    QSettings().setValue(themeKey, static_cast<int>(theme));
}

} // namespace jitlens
