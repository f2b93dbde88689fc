#include "ui/export/page.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "ui/plot/lettering.h"

#include <algorithm>

namespace ringside {
namespace {

constexpr double pointsPerInch = 72;
/// The text block of A4 or Letter.
constexpr double tallestColumnInches = 9;

const SizePreset* presetNamed(const std::string& name) {
    const auto* found =
        std::ranges::find(sizePresets, keyOf(name), [](const SizePreset& one) { return keyOf(one.name); });
    return found == sizePresets.end() ? nullptr : found;
}

/// The height is unknown where only a width is given.
QSizeF parseInches(const std::string& size, int dpi) {
    const std::map<std::string, double> unitsPerInch{
        {"mm", millimetresPerInch}, {"cm", millimetresPerInch / 10}, {"in", 1}, {"px", dpi}};
    const SizePreset* preset = presetNamed(size);
    const std::string text = preset ? preset->size : lowerCase(trim(size));
    const std::size_t unitStart = text.size() - std::min<std::size_t>(text.size(), 2);
    const auto unit = unitsPerInch.find(text.substr(unitStart));
    const Names sides = split(text.substr(0, unitStart), 'x');
    if (unit == unitsPerInch.end() || sides.size() > 2) {
        throw Error("the size {} is not like 170x90mm, 6x4in, 1600x900px or 85mm, nor one-column, two-columns or slide",
                    excerpt(size));
    }
    const double width = parseNumber(sides.front()) / unit->second;
    const double height = parseNumber(sides.back()) / unit->second;
    constexpr Range sensible{0.5, 200};
    if (!sensible.contains(width) || !sensible.contains(height)) {
        throw Error("the size {} is not from 0.5 to 200 inches a side at {} dpi", excerpt(size), dpi);
    }
    return {width, sides.size() == 2 ? height : unknown};
}

} // namespace

double Page::textPoints() const {
    return bodyTextSize * pointsPerInch * inches.width() / layout.width();
}

std::string Page::warning() const {
    return textPoints() < 5.95
               ? fmt::format("at this size the text is {:.1f} pt; choose a larger size, or fewer panels", textPoints())
               : "";
}

void checkOptions(const PageSetup& options) {
    if (options.dotsPerInch() < 30 || options.dotsPerInch() > 2400) {
        throw Error("the dpi must be from 30 to 2400, not {}", options.dotsPerInch());
    }
    if (options.textPoints && !Range{4, 72}.contains(*options.textPoints)) {
        throw Error("the font size must be from 4 to 72 points, not {}", *options.textPoints);
    }
    if (!options.size.empty()) {
        parseInches(options.size, options.dotsPerInch());
    }
}

Page pageFor(const Drawing& figure, const PageSetup& options) {
    checkOptions(options);
    const SizePreset* preset = presetNamed(options.size);
    const double points = options.textPoints.value_or(preset ? preset->textPoints : 8);
    double unitsPerInch = bodyTextSize * pointsPerInch / points;
    if (options.size.empty()) {
        const double width = figure.naturalSize().width();
        const QSizeF layout(width, std::ceil(std::max(figure.naturalSize().height(), figure.naturalHeight(width))));
        return {layout / unitsPerInch, layout};
    }

    const QSizeF asked = parseInches(options.size, options.dotsPerInch());
    if (lowerCase(options.size).ends_with("px") && !options.textPoints) {
        // Pixels are meant for a screen, where the dpi says nothing of how large they are.
        const QSizeF tightest = figure.naturalSize() * 0.68;
        unitsPerInch =
            std::max({unitsPerInch, tightest.width() / asked.width(), knownOr(tightest.height() / asked.height(), 0)});
    }
    for (;; unitsPerInch *= 1.03) {
        QSizeF inches = asked;
        if (!isKnown(asked.height())) {
            inches.setHeight(std::min(figure.naturalHeight(asked.width() * unitsPerInch) / unitsPerInch,
                                      std::max(tallestColumnInches, asked.width())));
        }
        if (figure.fits(inches * unitsPerInch) || unitsPerInch > 100 * layoutUnitsPerInch) {
            return {inches, inches * unitsPerInch};
        }
    }
}

} // namespace ringside
