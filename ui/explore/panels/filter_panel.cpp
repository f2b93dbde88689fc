#include "ui/explore/panels/filter_panel.h"

#include "core/base/numbers.h"
#include "core/base/units.h"
#include "ui/common/widgets.h"
#include "ui/explore/explorer.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>

namespace ringside {
namespace {

constexpr int valueRole = Qt::UserRole;

bool picksValues(const Filter& filter) {
    return filter.test == Filter::Test::Equal || filter.test == Filter::Test::NotEqual;
}

bool passesAll(const std::vector<Filter>& filters, const std::string& column, const Value& value) {
    Table one(1);
    one.fill(column, value);
    return std::ranges::all_of(filters, [&](const Filter& filter) {
        return filter.column != column || !picksValues(filter) || !filter.apply(one, one.allRows()).empty();
    });
}

} // namespace

FilterPanel::FilterPanel(Explorer& explorer) : m_explorer(explorer) {
    makePlain(*this, "filters");
    setAccessibleName("Filters");
    setToolTip("Untick a value to leave it out, or double-click one to keep it alone");
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(this, &QWidget::customContextMenuRequested, this, &FilterPanel::showMenu);
    connect(&explorer, &Explorer::changed, this, &FilterPanel::showFilters);
    connect(this, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item->parent()) {
            takeTicks(*item->parent());
        }
    });
    connect(this, &QTreeWidget::itemDoubleClicked, this, [this](const QTreeWidgetItem* item) {
        if (item->data(0, valueRole).isValid()) {
            tickOnly(*item->parent(), item);
        }
    });
}

void FilterPanel::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(viewport()->rect().adjusted(4, 4, -4, -4), Qt::TextWordWrap,
                         m_kind ? "These rows differ in nothing to filter by."
                                : "Open a view, or pick one kind of data among the sources, to filter its rows.");
    }
}

void FilterPanel::tickOnly(QTreeWidgetItem& column, const QTreeWidgetItem* kept) {
    const QSignalBlocker quiet(*this);
    for (int at = 0; at < column.childCount(); ++at) {
        column.child(at)->setCheckState(0, kept == nullptr || column.child(at) == kept ? Qt::Checked : Qt::Unchecked);
    }
    takeTicks(column);
}

void FilterPanel::showMenu(QPoint place) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const QTreeWidgetItem* item = currentItem(); item != nullptr && item->data(0, valueRole).isValid()) {
        // A reload may replace the items while the menu is open.
        const auto tick = [this, index = QPersistentModelIndex(indexFromItem(item))](bool alone) {
            if (const QTreeWidgetItem* value = itemFromIndex(index)) {
                tickOnly(*value->parent(), alone ? value : nullptr);
            }
        };
        menu->addAction("Keep &only this", this, [tick] { tick(true); });
        menu->addAction("Keep &all", this, [tick] { tick(false); });
    }
    menu->addAction("&Reset the filters", &m_explorer, &Explorer::resetFilters);
    menu->popup(viewport()->mapToGlobal(place));
}

void FilterPanel::setData(const Datasets& datasets, std::optional<Kind> kind) {
    if (datasets == m_datasets && kind == m_kind) {
        return;
    }
    m_datasets = datasets;
    m_kind = kind;
    viewport()->update();
    m_job.start(
        [this, datasets, kind](const std::stop_token& /*stop*/) {
            return [this, facets = kind ? facetsOf(makeSubject(datasets, kind, {})) : std::vector<Facet>()] {
                build(facets);
            };
        },
        [this](const QString& /*cause*/) { build({}); });
}

QWidget* FilterPanel::rangeEditor(const Facet& facet) {
    auto* editor = new QWidget;
    auto* layout = new QHBoxLayout(editor);
    layout->setContentsMargins(0, 1, 4, 1);
    for (const auto& [test, end, name] : {std::tuple{Filter::Test::GreaterOrEqual, facet.range.low, " from"},
                                          {Filter::Test::LessOrEqual, facet.range.high, " to"}}) {
        auto* entry = new QLineEdit;
        entry->setObjectName(QString::fromStdString(facet.column + name));
        entry->setAccessibleName(QString::fromStdString(facet.title + name));
        entry->setPlaceholderText(
            QString::fromStdString(facet.column == "bytes" ? formatBytes(end) : formatRounded(end)));
        layout->addWidget(entry);
        const Bound bound = m_bounds.emplace_back(Bound{facet.column, test, entry});
        connect(entry, &QLineEdit::editingFinished, this,
                [this, bound] { takeBound(bound.column, bound.test, *bound.entry); });
    }
    return editor;
}

void FilterPanel::build(const std::vector<Facet>& facets) {
    constexpr std::size_t mostOpenValues = 12;
    // A growing file moves its ranges, which must not take away an entry that is being typed in.
    const bool typing = std::ranges::any_of(m_bounds, [](const Bound& bound) { return bound.entry->hasFocus(); });
    if (facets == m_facets || (typing && std::ranges::equal(facets, m_facets, {}, &Facet::values, &Facet::values))) {
        return;
    }
    const QSignalBlocker quiet(*this);
    std::map<QString, bool> wasOpen;
    for (int at = 0; at < topLevelItemCount(); ++at) {
        wasOpen[topLevelItem(at)->text(0)] = topLevelItem(at)->isExpanded();
    }
    m_facets = facets;
    m_bounds.clear();
    clear();
    std::size_t openValues = 0;
    for (const Facet& facet : facets) {
        auto* column = new QTreeWidgetItem(this);
        column->setText(0, QString::fromStdString(facet.title));
        column->setToolTip(0, plainToolTip(column->text(0)));
        column->setFirstColumnSpanned(true);
        Names labels(facet.values.size());
        std::ranges::transform(facet.values, labels.begin(), &Facet::Listed::label);
        labels = withoutSharedEnds(labels);
        for (const auto& [value, label, rowCount] : facet.values) {
            auto* item = new QTreeWidgetItem(column);
            setNames(*item, QString::fromStdString(labels[column->childCount() - 1]), QString::fromStdString(label));
            setRemark(*item, QString::fromStdString(formatRounded(static_cast<double>(rowCount))));
            item->setData(0, valueRole, QByteArray::fromStdString(value.toString()));
        }
        if (facet.values.empty()) {
            auto* range = new QTreeWidgetItem(column);
            range->setFirstColumnSpanned(true);
            setItemWidget(range, 0, rangeEditor(facet));
        }
        const bool fits = !facet.values.empty() && openValues + facet.values.size() <= mostOpenValues;
        openValues += fits ? facet.values.size() : 0;
        column->setExpanded(wasOpen.try_emplace(column->text(0), fits).first->second);
    }
    showFilters();
}

void FilterPanel::showFilters() {
    const QSignalBlocker quiet(*this);
    const std::vector<Filter>& filters = m_explorer.state().filters;
    for (int at = 0; at < topLevelItemCount(); ++at) {
        const Facet& facet = m_facets[at];
        QFont heading = font();
        heading.setBold(std::ranges::count(filters, facet.column, &Filter::column) > 0);
        topLevelItem(at)->setFont(0, heading);
        for (int value = 0; value < std::ssize(facet.values); ++value) {
            topLevelItem(at)->child(value)->setCheckState(
                0, passesAll(filters, facet.column, facet.values[value].value) ? Qt::Checked : Qt::Unchecked);
        }
    }
    for (const Bound& bound : m_bounds) {
        const auto found = std::ranges::find_if(filters, [&bound](const Filter& filter) {
            return filter.column == bound.column && filter.test == bound.test;
        });
        bound.entry->setText(found == filters.end() ? "" : QString::fromStdString(found->values.front()));
    }
}

void FilterPanel::takeTicks(QTreeWidgetItem& column) {
    const std::string name = m_facets.at(indexOfTopLevelItem(&column)).column;
    Names unticked;
    for (int at = 0; at < column.childCount(); ++at) {
        if (column.child(at)->checkState(0) == Qt::Unchecked) {
            unticked.push_back(column.child(at)->data(0, valueRole).toByteArray().toStdString());
        }
    }
    // Kept as what is left out, so that a value which a reload brings is shown.
    m_explorer.change("filter", [&](Exploration& state) {
        std::erase_if(state.filters,
                      [&name](const Filter& filter) { return filter.column == name && picksValues(filter); });
        if (!unticked.empty()) {
            state.filters.push_back(filterWithout(name, unticked));
        }
    });
}

void FilterPanel::takeBound(const std::string& column, Filter::Test test, QLineEdit& entry) {
    const std::string typed = entry.text().trimmed().toStdString();
    // As the placeholders show it, with commas between thousands.
    const Value bound = knownOr(parseNumber(typed, DecimalMark::Point), parseSize(typed));
    if (typed.empty() || bound.known()) {
        m_explorer.change("filter", [&](Exploration& state) {
            const auto old = std::ranges::find_if(
                state.filters, [&](const Filter& filter) { return filter.column == column && filter.test == test; });
            const auto place = old == state.filters.end() ? old : state.filters.erase(old);
            if (bound.known()) {
                state.filters.insert(place, {column, test, {bound.toString()}});
            }
        });
    }
    showFilters();
}

} // namespace ringside
