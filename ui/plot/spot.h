#pragma once

#include <QRectF>

#include <cstdint>
#include <vector>

namespace ringside {

/// A part of a figure that the user can edit, and where it is on the page.
struct Spot {
    enum class Part : std::uint8_t { Title, XTitle, YTitle, Legend, Rule, Callout };

    Part part = Part::Title;
    QRectF rect;
    /// Among the entries of the legend, or among the edits' rules or callouts.
    std::size_t index = 0;
};

using Spots = std::vector<Spot>;

} // namespace ringside
