#pragma once

#include <cstdint>

namespace jitlens {

/// The settings store these values.
enum class Theme : std::uint8_t { System, Light, Dark };

/// Gives the application the window's style and the theme's colours.
void applyTheme(Theme theme);
Theme currentTheme();

Theme rememberedTheme();
void rememberTheme(Theme theme);

} // namespace jitlens
