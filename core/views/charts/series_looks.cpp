#include "core/views/charts/series_looks.h"

#include <algorithm>

namespace ringside {

SeriesLooks::SeriesLooks(const ViewResult& result, RowSpan rows)
    : m_series(result.table[result.series]), m_names(m_series.distinct(rows)) {
    const std::vector<Value>& all = result.allSeries;
    for (const Value& name : m_names) {
        const auto place = static_cast<std::size_t>(std::ranges::find(all, name) - all.begin());
        m_legend.push_back({printable(name.toString()), Paint::ofSeries(place), LegendEntry::Sample::Dot,
                            static_cast<Glyph>(place % glyphCount)});
    }
}

const LegendEntry& SeriesLooks::operator[](Row row) const {
    static const LegendEntry unnamed{{}, paints::axis};
    const auto found = std::ranges::lower_bound(m_names, m_series.at(row), std::less());
    return found == m_names.end() ? unnamed : m_legend[found - m_names.begin()];
}

std::string panelTitleOf(const ViewResult& result, const ViewSpec& spec, Row row) {
    std::string title = result.panel.empty() ? "" : printable(result.table[result.panel].text(row));
    const std::string model =
        result.table.has("model") && spec.by.empty() ? printable(result.table["model"].text(row)) : "";
    return !model.empty() && title.starts_with(model + ", ") ? title.substr(model.size() + 2) : title;
}

} // namespace ringside
