#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace ringside {

/// A colour by what it means. The theme and the style settle how it looks when the chart is painted.
struct Paint {
    enum class Source : std::uint8_t {
        None,
        Paper,
        Ink,
        Muted,
        Axis,
        Grid,
        Backdrop, ///< It lies behind the cells of a grid.
        Skipped,
        Blue,
        Vermilion,
        DeepRed,
        Series,     ///< It is that of one of `Chart::series`.
        CoolRamp,   ///< It darkens steadily, so it reads in greyscale and without colour vision.
        WarmRamp,   ///< It darkens likewise.
        ChangeRamp, ///< It is blue below one half, and red above.
        MeritRamp,  ///< It stands out from the paper ever more, in either theme.
    };

    static Paint ofSeries(std::size_t place) { return {Source::Series, static_cast<float>(place)}; }
    static Paint along(Source ramp, double fraction) { return {ramp, static_cast<float>(fraction)}; }

    /// Mixed with the paper, of which there is none at a strength of 1.
    constexpr Paint tint(double share) const { return {source, place, strength * static_cast<float>(share), opacity}; }
    constexpr Paint translucent(double share) const { return {source, place, strength, static_cast<float>(share)}; }
    bool shows() const { return source != Source::None; }

    auto operator<=>(const Paint&) const = default;

    Source source = Source::None;
    /// Among the series, or from 0 to 1 along a ramp.
    float place = 0;
    float strength = 1;
    float opacity = 1;
};

namespace paints {

inline constexpr Paint paper{Paint::Source::Paper};
inline constexpr Paint ink{Paint::Source::Ink};
inline constexpr Paint muted{Paint::Source::Muted};
inline constexpr Paint axis{Paint::Source::Axis};
inline constexpr Paint grid{Paint::Source::Grid};
inline constexpr Paint backdrop{Paint::Source::Backdrop};
inline constexpr Paint skipped{Paint::Source::Skipped};
inline constexpr Paint blue{Paint::Source::Blue};
inline constexpr Paint vermilion{Paint::Source::Vermilion};
inline constexpr Paint deepRed{Paint::Source::DeepRed};

} // namespace paints

} // namespace ringside
