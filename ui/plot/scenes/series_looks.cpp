#include "ui/plot/scenes/series_looks.h"

#include <algorithm>

namespace ringside {

SeriesLooks::SeriesLooks(const ViewResult& result, RowSpan rows)
    : m_series(result.table[result.series]), m_names(m_series.distinct(rows)) {
    constexpr std::size_t glyphs = 5;
    std::vector<Value> all = result.allSeries;
    std::ranges::copy_if(m_names, std::back_inserter(all), [&result](const Value& name) {
        return !std::ranges::binary_search(result.allSeries, name, std::less());
    });
    const std::map<std::string, QColor> colourOf = seriesColours(all);
    for (const Value& name : m_names) {
        const auto place = static_cast<std::size_t>(std::ranges::find(all, name) - all.begin());
        m_legend.push_back({plainText(name.toString()), colourOf.at(name.text()), LegendEntry::Sample::Dot,
                            static_cast<Glyph>(place % glyphs)});
    }
}

const LegendEntry& SeriesLooks::operator[](Row row) const {
    static const LegendEntry unnamed{{}, Qt::gray};
    const auto found = std::ranges::lower_bound(m_names, m_series.at(row), std::less());
    return found == m_names.end() ? unnamed : m_legend[found - m_names.begin()];
}

QString panelTitleOf(const ViewResult& result, const ViewSpec& spec, Row row) {
    QString title = result.panel.empty() ? "" : plainText(result.table[result.panel].text(row));
    const QString model =
        result.table.has("model") && spec.by.empty() ? plainText(result.table["model"].text(row)) : "";
    return !model.isEmpty() && title.startsWith(model + ", ") ? title.mid(model.size() + 2) : title;
}

} // namespace ringside
