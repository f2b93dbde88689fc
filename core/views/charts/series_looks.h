#pragma once

#include "core/views/view.h"

namespace ringside {

/// The colour and glyph of each series of a result, which are the same in every figure of the same data.
class SeriesLooks {
public:
    SeriesLooks(const ViewResult& result, RowSpan rows);

    const LegendEntry& operator[](Row row) const;
    /// Of the series in those rows.
    const std::vector<LegendEntry>& legend() const { return m_legend; }

private:
    Column m_series;
    std::vector<Value> m_names;
    std::vector<LegendEntry> m_legend;
};

/// The title of the panel that a row is in. With one model, the subtitle already names it.
std::string panelTitleOf(const ViewResult& result, const ViewSpec& spec, Row row);

} // namespace ringside
