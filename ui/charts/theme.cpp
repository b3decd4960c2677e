#include <jitlens/ui/theme.h>

#include <array>

namespace jitlens {
namespace {

struct Hue {
    QRgb onLight;
    QRgb onDark;
};

// After Okabe and Ito's set for colour-blind readers, with the palest darkened to stand out from white.
constexpr Hue blue = {0x2272b4, 0x4f9fe0};
constexpr Hue sky = {0x6cb8e6, 0xa3d5f5};
constexpr Hue green = {0x119c7a, 0x35c29d};
constexpr Hue orange = {0xe8a020, 0xf0b445};
constexpr Hue vermilion = {0xd4561e, 0xf07a48};
constexpr Hue pink = {0xcc79a7, 0xe09ac2};
constexpr Hue indigo = {0x4b3d94, 0x9d90e8};
constexpr Hue sand = {0xbfae4a, 0xe3d777};
constexpr Hue grey = {0x9aa1aa, 0x7f8791};

constexpr std::array tierHues = {grey, green, pink, orange, blue};
constexpr std::array verdictHues = {green, vermilion, blue, orange, grey};
constexpr std::array seriesHues = {blue, orange, green, pink, sky, vermilion, indigo, sand};

std::span<const Hue> huesOf(Colour::Role role) {
    switch (role) {
    case Colour::Role::Accent: return {&blue, 1};
    case Colour::Role::Muted: return {&grey, 1};
    case Colour::Role::Good: return {&green, 1};
    case Colour::Role::Bad: return {&vermilion, 1};
    case Colour::Role::Warning: return {&orange, 1};
    case Colour::Role::Tier: return tierHues;
    case Colour::Role::Verdict: return verdictHues;
    case Colour::Role::Run:
    case Colour::Role::Category: break;
    }
    return seriesHues;
}

QPalette paletteOf(const QColor& base, const QColor& text) {
    QPalette palette(blend(base, text, 0.06), blend(base, text, 0.04));
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, blend(base, text, 0.04));
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(role, text);
    }
    return palette;
}

} // namespace

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Base).lightness() < palette.color(QPalette::Text).lightness();
}

QColor colourOf(Colour colour, const QPalette& palette) {
    const std::span<const Hue> hues = huesOf(colour.role);
    const auto index = static_cast<std::size_t>(std::max(colour.index, 0));
    const Hue& hue = hues[index % hues.size()];
    const QColor pure(isDark(palette) ? hue.onDark : hue.onLight);
    const std::array<QColor, 3> shades = {pure, blend(pure, Qt::black, 0.35), blend(pure, Qt::white, 0.4)};
    return shades[index / hues.size() % shades.size()];
}

QColor textColourOn(const QColor& fill) {
    const double brightness = 0.299 * fill.red() + 0.587 * fill.green() + 0.114 * fill.blue();
    return brightness > 135 ? QColor(0x15181c) : QColor(Qt::white);
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto between = [share](int first, int second) { return qRound(first + (second - first) * share); };
    return {between(from.red(), to.red()), between(from.green(), to.green()), between(from.blue(), to.blue())};
}

QPalette lightPalette() {
    return paletteOf(Qt::white, QColor(0x1f2328));
}

QPalette darkPalette() {
    return paletteOf(QColor(0x1b1e23), QColor(0xe6e9ee));
}

} // namespace jitlens
