#pragma once

#include <QColor>

#include <cstdint>

namespace ringside {

/// Light is also the theme of every export.
enum class Theme : std::uint8_t { Light, Dark };

struct Colours {
    QColor paper;
    QColor ink;
    QColor muted;
    QColor axis;
    QColor grid;
    /// Behind the cells of a grid.
    QColor backdrop;
    QColor skipped;
    QColor blue;
    QColor vermilion;
    bool dark = false;
};

/// Of the innermost ThemeScope on this thread; light if there is none.
const Colours& colours();

/// Spares every scene and painter a parameter.
class ThemeScope {
public:
    explicit ThemeScope(Theme theme);
    ThemeScope(const ThemeScope&) = delete;
    ThemeScope& operator=(const ThemeScope&) = delete;
    ~ThemeScope();

private:
    Theme m_outer;
};

} // namespace ringside
