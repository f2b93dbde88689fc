#pragma once

#include "core/views/subject.h"

namespace ringside {

/// A column in which the rows differ, and so one that is worth a filter.
struct Facet {
    struct Listed {
        Value value;
        std::string label;
        std::size_t rowCount = 0;

        bool operator==(const Listed&) const = default;
    };

    std::string column;
    /// With its unit.
    std::string title;
    /// Where there are few. Unknown is one of them.
    std::vector<Listed> values;
    /// Where there are many numbers instead.
    Range range;

    bool operator==(const Facet&) const = default;
};

/// Of all the subject's rows, whatever its filters.
std::vector<Facet> facetsOf(const Subject& subject);

/// What the window calls a column of the subject. The headings of a table in no known format are the user's own.
std::string headingIn(const Subject& subject, const std::string& column);

/// The filter that leaves out these values.
Filter filterWithout(const std::string& column, const Names& values);

} // namespace ringside
