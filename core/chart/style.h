#pragma once

#include "core/chart/marks.h"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace ringside {

/// All are safe for colour-blind readers. The first is the usual one.
inline const Names paletteNames{"okabe-ito", "tol-bright", "tol-muted"};
/// In the order of `Glyph`.
inline const Names markerNames{"circle", "square", "triangle", "diamond", "triangle-down"};

/// How the user wants series to look in every figure, by their names in the data.
struct Style {
    /// The text with the new name wherever a renamed series stands in it as a whole word.
    std::string renamedIn(std::string_view text) const;
    /// The same, but for series that are called by a number, which cannot be told from any other number in a sentence.
    std::string renamedInProse(std::string_view text) const;
    /// Every series that it says something about.
    Names series() const;
    /// Only what it says about these series.
    Style narrowedTo(const Names& kept) const;
    bool operator==(const Style&) const = default;

    /// As 0xRRGGBB.
    std::map<std::string, std::uint32_t> colours;
    std::map<std::string, std::string> names;
    std::map<std::string, Glyph> markers;
    /// One of `paletteNames`, or empty for the usual one.
    std::string palette;
};

} // namespace ringside
