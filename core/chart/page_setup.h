#pragma once

#include <optional>
#include <string>

namespace ringside {

/// The page that a figure is printed on, as the flags of `ringside plot` and the export dialog give it.
struct PageSetup {
    static constexpr int usualDpi = 300;

    bool operator==(const PageSetup&) const = default;

    /// "170x90mm", a width such as "85mm", or a preset; empty for the size that suits the figure.
    std::string size;
    std::optional<int> dpi;
    /// Of the body text. Nothing for what suits the size.
    std::optional<double> textPoints;

    int dotsPerInch() const { return dpi.value_or(usualDpi); }
    /// With the settings of `other` where it has none.
    PageSetup orElse(const PageSetup& other) const {
        return {size.empty() ? other.size : size, dpi ? dpi : other.dpi, textPoints ? textPoints : other.textPoints};
    }
};

} // namespace ringside
