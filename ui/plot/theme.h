#pragma once

#include <QColor>

#include <cstdint>
#include <span>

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
/// Of that scope too. Grey for a series that it lacks.
QColor seriesColour(std::size_t place);

/// Spares every painter a parameter.
class ThemeScope {
public:
    explicit ThemeScope(Theme theme, std::span<const QColor> series = {});
    ThemeScope(const ThemeScope&) = delete;
    ThemeScope& operator=(const ThemeScope&) = delete;
    ~ThemeScope();

private:
    Theme m_outer;
    std::span<const QColor> m_outerSeries;
};

} // namespace ringside
