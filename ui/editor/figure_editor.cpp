#include "ui/editor/figure_editor.h"

#include "core/chart/places.h"
#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/editor/annotation_dialog.h"
#include "ui/editor/series_editing.h"
#include "ui/explore/explorer.h"
#include "ui/plot/lettering.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <QWidgetAction>

namespace ringside {

namespace {

/// Opens a field over a text of the figure. Enter takes what was typed, and Escape drops it.
void typeOver(FigureView& figure, const QRectF& over, const std::string& text,
              const std::function<void(const std::string&)>& take) {
    // A popup has the keys to itself, and lies over the panes of a board too.
    auto* popup = new QMenu(&figure);
    popup->setAttribute(Qt::WA_DeleteOnClose);
    auto* field = new QLineEdit(plainText(text));
    field->setObjectName("typedOver");
    field->setMinimumWidth(static_cast<int>(std::clamp(over.width(), 240.0, 520.0)));
    auto* holder = new QWidgetAction(popup);
    holder->setDefaultWidget(field);
    popup->addAction(holder);
    QObject::connect(field, &QLineEdit::returnPressed, &figure, [popup, field, take] {
        popup->close();
        take(field->text().trimmed().toStdString());
    });
    popup->popup(figure.mapToGlobal(QPointF(std::max(over.left() - 6, 0.0), over.center().y() - 16)).toPoint());
    field->selectAll();
    field->setFocus();
}

Names seriesInLegend(const Chart& chart) {
    Names series(chart.legend.size());
    std::ranges::transform(chart.legend, series.begin(), &LegendEntry::series);
    return series;
}

QAction* addTick(QMenu& menu, const QString& text, bool isTicked, QObject& owner, const std::function<void()>& run) {
    QAction* action = menu.addAction(text, &owner, run);
    action->setCheckable(true);
    action->setChecked(isTicked);
    return action;
}

void movePane(Explorer& explorer, const View& pane, int places) {
    explorer.change("order", [&](Exploration& state) {
        if (NamedBoard* board = state.boardOf(viewKey(pane))) {
            Names& panes = board->panes;
            const auto from = std::ranges::find(panes, viewKey(pane)) - panes.begin();
            std::swap(panes[from], panes[std::clamp<std::ptrdiff_t>(from + places, 0, std::ssize(panes) - 1)]);
        }
    });
}

} // namespace

FigureEditor::FigureEditor(Explorer& explorer, ViewRequests& requests) : m_explorer(explorer), m_requests(requests) {
    connect(&requests, &ViewRequests::menuRequested, this, &FigureEditor::showMenu);
    connect(&requests, &ViewRequests::spotClicked, this, &FigureEditor::toggleSeries);
    connect(&requests, &ViewRequests::spotDoubleClicked, this, &FigureEditor::openSpot);
}

void FigureEditor::toggleSeries(Pane& pane, FigureView& figure, const Spot& spot) {
    if (spot.part == Spot::Part::Legend) {
        const std::string series = figure.figure().chart().legend[spot.index].series;
        setSeriesShown(m_explorer, pane.view(), series,
                       isOneOf(series, m_explorer.state().specOf(pane.view()).edits.hiddenSeries));
        m_legendStep = m_explorer.history().index();
    }
}

void FigureEditor::openSpot(Pane& pane, FigureView& figure, const Spot& spot) {
    const Chart& chart = figure.figure().chart();
    const View view = pane.view();
    const Edits edits = m_explorer.state().specOf(view).edits;
    const auto retitle = [&](const std::string& text, const std::function<std::string&(Exploration&)>& titleIn) {
        typeOver(figure, spot.rect, text, [this, titleIn](const std::string& typed) {
            m_explorer.change("title", [&](Exploration& state) { titleIn(state) = typed; });
        });
    };
    const std::string key = viewKey(view);
    switch (spot.part) {
    case Spot::Part::Title:
        if (&figure != &pane) {
            retitle(chart.title,
                    [key](Exploration& state) -> std::string& { return state.boardOf(key)->layout.title; });
        } else if (const auto& analysis = pane.shown().analysis) {
            retitle(edits.title.empty() ? analysis->result.title : edits.title,
                    [key](Exploration& state) -> std::string& { return state.views[key].edits.title; });
        }
        break;
    case Spot::Part::XTitle:
        retitle(chart.panels.front().x.title,
                [key](Exploration& state) -> std::string& { return state.views[key].edits.x.title; });
        break;
    case Spot::Part::YTitle:
        retitle(chart.panels.front().y.title,
                [key](Exploration& state) -> std::string& { return state.views[key].edits.y.title; });
        break;
    case Spot::Part::Legend: {
        const Names all = seriesInLegend(chart);
        if (std::exchange(m_legendStep, -1) == m_explorer.history().index()) {
            m_explorer.history().undo();
        }
        isolateSeries(m_explorer, view, all[spot.index], all);
        break;
    }
    case Spot::Part::Rule:
        if (spot.index < edits.rules.size()) {
            askForRule(m_explorer, pane, edits.rules[spot.index], spot.index);
        }
        break;
    case Spot::Part::Callout:
        if (spot.index < edits.callouts.size()) {
            askForCallout(m_explorer, pane, edits.callouts[spot.index], spot.index);
        }
        break;
    }
}

void FigureEditor::showMenu(Pane& pane, FigureView& figure, const Pointed& pointed) {
    auto* menu = new QMenu(&figure);
    menu->setObjectName("figureMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    pane.setFocus();
    // The entries are about the figure as it is now, so the menu goes when a reload replaces that.
    connect(&figure, &FigureView::replaced, menu, &QMenu::close);
    if (pointed.spot) {
        offerForSpot(*menu, pane, figure, *pointed.spot);
    } else if (pointed.mark && pane.shown().analysis) {
        offerForMark(*menu, pane, *pointed.mark, pointed);
    }
    menu->addSeparator();
    if (pointed.panel) {
        offerAnnotations(*menu, pane, *pointed.panel, pointed.data);
    }
    menu->addSeparator();
    offerForFigure(*menu, pane);
    menu->addSeparator();
    menu->addActions(m_commands);
    menu->popup(pointed.place);
}

void FigureEditor::offerForSpot(QMenu& menu, Pane& pane, FigureView& figure, const Spot& spot) {
    const View view = pane.view();
    if (spot.part != Spot::Part::Legend) {
        menu.addAction(iconNamed("edit"), "&Edit…", &figure,
                       [this, &pane, &figure, spot] { openSpot(pane, figure, spot); });
    }
    if (spot.part == Spot::Part::Rule || spot.part == Spot::Part::Callout) {
        menu.addAction(iconNamed("delete"), "&Delete", this, [this, view, spot] {
            m_explorer.edit(view, "deletion", [&spot](Edits& edits) {
                edits.eraseAnnotation(spot.index + (spot.part == Spot::Part::Rule ? 0 : edits.rules.size()));
            });
        });
    } else if (spot.part == Spot::Part::Legend) {
        const Chart& chart = figure.figure().chart();
        const LegendEntry entry = chart.legend[spot.index];
        menu.addAction(entry.isHidden ? "&Show" : "&Hide", this,
                       [this, view, entry] { setSeriesShown(m_explorer, view, entry.series, entry.isHidden); });
        menu.addAction("Show it &alone, or all", this, [this, view, entry, all = seriesInLegend(chart)] {
            isolateSeries(m_explorer, view, entry.series, all);
        });
        menu.addAction(iconNamed("edit"), "&Rename…", &figure, [this, &figure, spot, entry] {
            typeOver(figure, spot.rect, m_explorer.state().style.renamedIn(entry.series),
                     [this, entry](const std::string& name) { renameSeries(m_explorer, entry.series, name); });
        });
        const QColor colour = figure.figure().colourOf(entry.colour);
        offerColours(*menu.addMenu(swatchIcon(colour), "&Colour"), m_explorer, entry.series, colour);
        if (entry.sample == LegendEntry::Sample::Dot) {
            offerMarkers(*menu.addMenu("&Marker"), m_explorer, entry.series);
        }
    }
}

void FigureEditor::offerForMark(QMenu& menu, Pane& pane, std::size_t mark, const Pointed& pointed) {
    if (const Selection selection = pane.selectionOf(mark); !selection.empty()) {
        menu.addAction("&Select", this, [this, selection] { m_explorer.select(selection); });
        for (const bool keep : {true, false}) {
            menu.addAction(keep ? "&Keep only this" : "Lea&ve this out", this,
                           [this, selection, keep] { m_explorer.filterBy(selection, keep); });
        }
    }
    if (pane.leadsOn(mark)) {
        menu.addAction("&Look closer", &pane, [&pane, mark, value = pointed.data.y] { pane.openMark(mark, value); });
    }
    menu.addAction(iconNamed("copy"), "Copy its val&ues", this,
                   [text = pointed.values.join('\n')] { QGuiApplication::clipboard()->setText(text); });
}

void FigureEditor::offerAnnotations(QMenu& menu, Pane& pane, std::size_t panel, Position place) {
    const Frame frame = pane.frames().at(panel);
    const Chart& chart = pane.figure().chart();
    const Callout here{nameOfPlace(frame.x, place.x), nameOfPlace(frame.y, place.y), panelNameOf(chart, panel)};
    // Panels along time differ in their units, and others mostly share a limit.
    const std::string ownPanel = chart.timeColumn.empty() ? "" : here.panel;
    menu.addAction("Add a &note here…", &pane, [this, &pane, here] { askForCallout(m_explorer, pane, here); });
    menu.addAction("Add a hori&zontal line or range…", &pane, [this, &pane, here, ownPanel] {
        askForRule(m_explorer, pane, {.from = here.y, .panel = ownPanel});
    });
    menu.addAction("Add a ver&tical line or range…", &pane,
                   [this, &pane, here] { askForRule(m_explorer, pane, {.isOnX = true, .from = here.x}); });
}

void FigureEditor::offerForFigure(QMenu& menu, Pane& pane) {
    const View view = pane.view();
    const Edits edits = m_explorer.state().specOf(view).edits;
    QMenu* legend = menu.addMenu("Le&gend");
    for (const std::string& place : legendPlaces) {
        addTick(*legend, menuText(capitalised(place)),
                place == (edits.legend.empty() ? legendPlaces.front() : edits.legend), *this, [this, view, place] {
                    m_explorer.change("legend", [&](Exploration& state) { state.sharedEditsOf(view).legend = place; });
                });
    }
    QMenu* parts = menu.addMenu("Sho&w");
    for (const std::string& part : hideableParts) {
        const bool isHidden = isOneOf(part, edits.hiddenParts);
        addTick(*parts, menuText(capitalised(part)), !isHidden, *this,
                [this, view, part, isHidden] { m_explorer.showPart(view, part, isHidden); });
    }
    menu.addAction(iconNamed("fit"), "Show ever&ything", &pane, &FigureView::resetZoom)
        ->setEnabled(!pane.figure().zoom().empty());
    if (view.pane > 0) {
        menu.addSeparator();
        menu.addAction("Select &its sources", this, [this, view] { emit m_requests.ownSourcesRequested(view); });
        menu.addAction("Draw from the sele&cted sources", &pane,
                       [this, &pane] { emit m_requests.selectedSourcesRequested(pane); });
        menu.addAction(iconNamed("left"), "Move &back", this, [this, view] { movePane(m_explorer, view, -1); });
        menu.addAction(iconNamed("right"), "Move &forward", this, [this, view] { movePane(m_explorer, view, 1); });
        menu.addAction(iconNamed("close"), "Remove from the board", this, [this, view] {
            m_explorer.change("removal", [&view](Exploration& state) { state.removePane(viewKey(view)); });
        });
    }
}

} // namespace ringside
