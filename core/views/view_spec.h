#pragma once

#include "core/chart/edits.h"
#include "core/table/dataset.h"
#include "core/table/filter.h"

#include <map>
#include <optional>

namespace ringside {

/// All that decides what a view shows. The window edits one, and the command line parses one.
struct ViewSpec {
    std::string view;
    std::optional<Kind> kind;
    std::vector<Filter> where;
    /// As `where`, but each is passed over if the data lacks its column.
    std::vector<Filter> shared;
    /// A row that meets all the conditions of one of these is left out.
    std::vector<std::vector<Filter>> excluded;
    /// Rows that fail these are drawn faint.
    std::vector<Filter> brush;
    /// The slice to draw, where the data has it. Otherwise the view chooses.
    std::vector<Filter> slice;
    Names by;
    std::string x;
    std::string y;
    std::string stat = "avg";

    Zoom zoom;
    /// The values of the options that views declare.
    std::map<std::string, std::string, std::less<>> options;
    /// No analysis reads these. They change only the chart.
    Edits edits;

    /// Takes "scale=log" or "zoom=X0,X1,Y0,Y1". Throws an Error that lists the options.
    void setOption(std::string_view keyAndValue);
    /// As `setOption`, and also takes x, y, by and stat. An empty value restores the default.
    void set(std::string_view key, std::string_view value);
    /// All that differs from the defaults, as `set` takes it.
    std::map<std::string, std::string> settings() const;
    bool isLog(bool byDefault) const { return options.contains("scale") ? option("scale") == "log" : byDefault; }
    /// Empty if it is not set.
    std::string option(std::string_view key) const;

    bool operator==(const ViewSpec&) const = default;
};

/// With the conditions of both, and the settings of `top` where it has them.
ViewSpec overlaid(ViewSpec base, const ViewSpec& top);

} // namespace ringside
