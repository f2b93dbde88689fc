#pragma once

#include "core/views/subject.h"

namespace ringside {

/// A column in which the rows differ, and so one that is worth a filter.
struct Facet {
    std::string column;
    /// Each value with its label, where there are few. Unknown is one of them.
    std::vector<std::pair<Value, std::string>> values;
    /// Where there are many numbers instead.
    Range range;

    bool operator==(const Facet&) const = default;
};

/// Of all the subject's rows, whatever its filters.
std::vector<Facet> facetsOf(const Subject& subject);

/// The filter that leaves out these values.
Filter filterWithout(const std::string& column, const Names& values);

} // namespace ringside
