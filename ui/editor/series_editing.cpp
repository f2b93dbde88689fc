#include "ui/editor/series_editing.h"

#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/explore/explorer.h"
#include "ui/plot/palette.h"

#include <QApplication>
#include <QColorDialog>
#include <QMenu>

namespace ringside {

namespace {

/// A board has one legend, so its panes hide a series together.
void editHiddenSeries(Explorer& explorer, const View& view, const std::function<Names(const Names&)>& edit) {
    explorer.change("hidden series", [&](Exploration& state) {
        Names& hidden = state.sharedEditsOf(view).hiddenSeries;
        hidden = edit(hidden);
    });
}

void setColour(Explorer& explorer, const std::string& series, const QColor& colour) {
    explorer.change("colour", [&](Exploration& state) {
        if (colour.isValid()) {
            state.style.colours[series] = colour.rgb() & RGB_MASK;
        } else {
            state.style.colours.erase(series);
        }
    });
}

} // namespace

void setSeriesShown(Explorer& explorer, const View& view, const std::string& series, bool isShown) {
    editHiddenSeries(explorer, view, [&](const Names& hidden) {
        return isShown ? without(hidden, {series}) : unionOf(hidden, {series});
    });
}

void isolateSeries(Explorer& explorer, const View& view, const std::string& series, const Names& others) {
    const Names rest = without(others, {series, ""});
    editHiddenSeries(explorer, view,
                     [&](const Names& hidden) { return without(rest, hidden).empty() ? Names() : unionOf({}, rest); });
}

void renameSeries(Explorer& explorer, const std::string& series, const std::string& name) {
    explorer.change("name", [&](Exploration& state) {
        if (name.empty() || name == series) {
            state.style.names.erase(series);
        } else {
            state.style.names[series] = name;
        }
    });
}

void offerColours(QMenu& menu, Explorer& explorer, const std::string& series, const QColor& current) {
    for (const auto& [rgb, name] : paletteNamed(explorer.state().style.palette)) {
        const QColor colour(rgb);
        menu.addAction(swatchIcon(colour), name, &explorer,
                       [&explorer, series, colour] { setColour(explorer, series, colour); });
    }
    menu.addSeparator();
    menu.addAction("&Other…", &explorer, [&explorer, series, current] {
        auto* dialog = new QColorDialog(current, QApplication::activeWindow());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        QObject::connect(dialog, &QColorDialog::colorSelected, &explorer,
                         [&explorer, series](const QColor& colour) { setColour(explorer, series, colour); });
        dialog->open();
    });
    menu.addAction("&Usual", &explorer, [&explorer, series] { setColour(explorer, series, {}); })
        ->setEnabled(explorer.state().style.colours.contains(series));
}

void offerMarkers(QMenu& menu, Explorer& explorer, const std::string& series) {
    for (std::size_t at = 0; at < markerNames.size(); ++at) {
        menu.addAction(menuText(capitalised(markerNames[at])).replace('-', ", "), &explorer, [&explorer, series, at] {
            explorer.change("marker",
                            [&](Exploration& state) { state.style.markers[series] = static_cast<Glyph>(at); });
        });
    }
    menu.addSeparator();
    menu.addAction("&Usual", &explorer,
                   [&explorer, series] {
                       explorer.change("marker", [&](Exploration& state) { state.style.markers.erase(series); });
                   })
        ->setEnabled(explorer.state().style.markers.contains(series));
}

} // namespace ringside
