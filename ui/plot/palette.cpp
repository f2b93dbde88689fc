#include "ui/plot/palette.h"

#include "core/base/numbers.h"
#include "core/catalog/strategies.h"
#include "ui/plot/theme.h"

#include <algorithm>
#include <array>
#include <span>

namespace ringside {

namespace {

QColor alongRamp(std::span<const QRgb> stops, double fraction) {
    const double position = std::clamp(knownOr(fraction, 0), 0.0, 1.0) * static_cast<double>(stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    return blend(QColor(stops[below]), QColor(stops[below + 1]), position - static_cast<double>(below));
}

/// Once the palette is used up it comes again, lighter and darker by turns.
QColor shadeOf(const QColor& colour, int round) {
    constexpr std::array steps{0.0, 0.45, -0.35, 0.25, -0.55};
    const double step = steps.at(static_cast<std::size_t>(round) % steps.size());
    return blend(colour, step < 0 ? Qt::black : Qt::white, std::abs(step));
}

QColor coolRamp(double fraction) {
    constexpr std::array<QRgb, 7> stops{0xf3f0a8, 0xb4de8e, 0x62c099, 0x2b9aa3, 0x2a6f9e, 0x38428a, 0x2d1a54};
    return alongRamp(stops, fraction);
}

QColor warmRamp(double fraction) {
    constexpr std::array<QRgb, 6> stops{0xf8f5f0, 0xfce3c0, 0xf9b67c, 0xec7b4e, 0xc43d3a, 0x7c1435};
    return alongRamp(stops, fraction);
}

QColor changeRamp(double fraction) {
    constexpr std::array<QRgb, 7> stops{0x1b5a94, 0x4f9bc9, 0xb1d5e8, 0xf4f3f1, 0xf9c9a0, 0xe57a4c, 0xa32430};
    // No change must be the quietest colour on either paper.
    constexpr std::array<QRgb, 7> darkStops{0x8ec5ee, 0x4f8fc4, 0x34587a, 0x363b44, 0x7a4e34, 0xcf6f42, 0xf59a8a};
    return alongRamp(colours().dark ? darkStops : stops, fraction);
}

QColor unmixed(Paint paint) {
    const Colours& theme = colours();
    using enum Paint::Source;
    switch (paint.source) {
    case None:
        break;
    case Paper:
        return theme.paper;
    case Ink:
        return theme.ink;
    case Muted:
        return theme.muted;
    case Axis:
        return theme.axis;
    case Grid:
        return theme.grid;
    case Backdrop:
        return theme.backdrop;
    case Skipped:
        return theme.skipped;
    case Blue:
        return theme.blue;
    case Vermilion:
        return theme.vermilion;
    case DeepRed:
        return theme.vermilion.darker(135);
    case Series:
        return seriesColour(static_cast<std::size_t>(paint.place));
    case CoolRamp:
        return coolRamp(paint.place);
    case WarmRamp:
        return warmRamp(paint.place);
    case ChangeRamp:
        return changeRamp(paint.place);
    case MeritRamp:
        return coolRamp(theme.dark ? 0.78 * (1 - paint.place) : 0.14 + 0.86 * paint.place);
    }
    return {};
}

} // namespace

QColor blend(const QColor& from, const QColor& to, double fraction) {
    const auto between = [fraction](int low, int high) { return qRound(low + (high - low) * fraction); };
    return {between(from.red(), to.red()), between(from.green(), to.green()), between(from.blue(), to.blue())};
}

QColor withOpacity(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

QColor inkOn(const QColor& fill) {
    const ThemeScope theme(Theme::Light);
    return 0.299 * fill.red() + 0.587 * fill.green() + 0.114 * fill.blue() > 135 ? colours().ink : colours().paper;
}

QColor colourOf(Paint paint) {
    const QColor mixed = paint.strength < 1 ? blend(colours().paper, unmixed(paint), paint.strength) : unmixed(paint);
    return paint.opacity < 1 ? withOpacity(mixed, paint.opacity) : mixed;
}

std::span<const NamedColour> paletteNamed(std::string_view name) {
    // Okabe and Ito's six colours go on with some of Paul Tol's.
    static constexpr std::array<NamedColour, 12> okabeIto{{{0x0072b2, "Blue"},
                                                           {0xe69f00, "Orange"},
                                                           {0x009e73, "Green"},
                                                           {0xcc79a7, "Pink"},
                                                           {0x56b4e9, "Sky blue"},
                                                           {0xd55e00, "Vermilion"},
                                                           {0x332288, "Indigo"},
                                                           {0x999933, "Olive"},
                                                           {0x882255, "Wine"},
                                                           {0x44aa99, "Teal"},
                                                           {0x555555, "Grey"},
                                                           {0xaa4499, "Purple"}}};
    static constexpr std::array<NamedColour, 7> tolBright{{{0x4477aa, "Blue"},
                                                           {0xee6677, "Red"},
                                                           {0x228833, "Green"},
                                                           {0xccbb44, "Yellow"},
                                                           {0x66ccee, "Cyan"},
                                                           {0xaa3377, "Purple"},
                                                           {0xbbbbbb, "Grey"}}};
    static constexpr std::array<NamedColour, 9> tolMuted{{{0x332288, "Indigo"},
                                                          {0xcc6677, "Rose"},
                                                          {0x117733, "Green"},
                                                          {0xddcc77, "Sand"},
                                                          {0x88ccee, "Cyan"},
                                                          {0x882255, "Wine"},
                                                          {0x44aa99, "Teal"},
                                                          {0x999933, "Olive"},
                                                          {0xaa4499, "Purple"}}};
    if (name == "tol-bright") {
        return tolBright;
    }
    return name == "tol-muted" ? std::span<const NamedColour>(tolMuted) : okabeIto;
}

std::vector<QColor> seriesColours(const Chart& chart, Theme theme) {
    std::vector<QColor> assigned(chart.series.size());
    const std::span<const NamedColour> palette = paletteNamed(chart.style.palette);
    std::vector<int> uses(palette.size());
    for (std::size_t at = 0; at < assigned.size(); ++at) {
        if (const auto slot = reservedColour(chart.series[at].text());
            slot && *slot < uses.size() && uses[*slot] == 0) {
            assigned[at] = palette[*slot].rgb;
            ++uses.at(*slot);
        }
    }
    for (std::size_t at = 0; at < assigned.size(); ++at) {
        QColor& colour = assigned[at];
        if (!colour.isValid()) {
            const auto leastUsed = std::ranges::min_element(uses);
            colour = shadeOf(palette[leastUsed - uses.begin()].rgb, (*leastUsed)++);
        }
        // The hue stays, and only what would vanish on dark paper is lightened.
        if (theme == Theme::Dark && qGray(colour.rgb()) < 110) {
            colour = blend(colour.lighter(135), Qt::white, (110.0 - qGray(colour.rgb())) / 400);
        }
        if (const auto own = chart.style.colours.find(chart.series[at].toString()); own != chart.style.colours.end()) {
            colour = QColor(own->second);
        }
    }
    return assigned;
}

} // namespace ringside
