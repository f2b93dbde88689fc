#pragma once

#include "core/views/subject.h"
#include "core/views/view_spec.h"

#include <map>

namespace ringside {

/// Which column goes where in a chart of any table.
struct ChartPlan {
    /// What the spec leaves open is picked from the columns. Throws an Error if the mark cannot show what is asked.
    ChartPlan(const Subject& subject, const ViewSpec& spec);

    /// Of a spec that leaves nothing open.
    explicit ChartPlan(const ViewSpec& spec);

    /// A histogram and a CDF show how one column is spread.
    bool showsSpread() const { return mark == "histogram" || mark == "cdf"; }
    /// The column whose numbers are summed up. Empty where rows are only counted.
    const std::string& measured() const;
    /// The columns that tell one mark from another.
    Names keys() const;

    std::string mark;
    std::string aggregate;
    std::string x;
    std::string y;
    std::string value;
    Names by;
    std::string facet;
    /// Those of the settings above that were picked, by the keys of their options.
    std::map<std::string, std::string> picked;
};

} // namespace ringside
