#include "ui/plot/theme.h"

#include <utility>

namespace ringside {
namespace {

constexpr Colours light{.paper = {255, 255, 255},
                        .ink = {28, 33, 40},
                        .muted = {92, 101, 112},
                        .axis = {150, 157, 166},
                        .grid = {230, 233, 237},
                        .backdrop = {246, 247, 249},
                        .skipped = {208, 212, 218},
                        .blue = {0, 114, 178},
                        .vermilion = {213, 94, 0}};
constexpr Colours dark{.paper = {24, 27, 32},
                       .ink = {228, 232, 238},
                       .muted = {160, 169, 181},
                       .axis = {108, 117, 129},
                       .grid = {46, 51, 59},
                       .backdrop = {33, 37, 44},
                       .skipped = {74, 80, 90},
                       .blue = {86, 170, 233},
                       .vermilion = {245, 133, 54},
                       .dark = true};

thread_local Theme current = Theme::Light;
thread_local std::span<const QColor> currentSeries;

} // namespace

const Colours& colours() {
    return current == Theme::Dark ? dark : light;
}

QColor seriesColour(std::size_t place) {
    return place < currentSeries.size() ? currentSeries[place] : colours().axis;
}

ThemeScope::ThemeScope(Theme theme, std::span<const QColor> series)
    : m_outer(std::exchange(current, theme)), m_outerSeries(std::exchange(currentSeries, series)) {}

ThemeScope::~ThemeScope() {
    current = m_outer;
    currentSeries = m_outerSeries;
}

} // namespace ringside
