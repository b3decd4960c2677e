#pragma once

#include <jitlens/model/chart.h>

#include <QColor>
#include <QPalette>

namespace jitlens {

bool isDark(const QPalette& palette);

/// A colour that readers with any common colour blindness can tell from the others of its role, and that stands out
/// from the palette's base. Indices past the end of a role's colours start again in another shade.
QColor colourOf(Colour colour, const QPalette& palette);

/// Near black or white, whichever reads better on the fill.
QColor textColourOn(const QColor& fill);

/// `share` of the way from one colour to the other, 0 to 1.
QColor blend(const QColor& from, const QColor& to, double share);

/// The palettes of exported charts, which do not follow the desktop.
QPalette lightPalette();
QPalette darkPalette();

} // namespace jitlens
