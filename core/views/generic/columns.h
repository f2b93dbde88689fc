#pragma once

#include "core/views/subject.h"

namespace ringside {

/// The columns of a table that could go on a chart, by what they would be good for.
struct ChartableColumns {
    struct Setting {
        std::string name;
        bool isNumeric = false;
        /// In a sample of the rows, where there are very many.
        std::size_t valueCount = 0;
    };

    /// Of the subject's selected rows.
    explicit ChartableColumns(const Subject& subject);

    /// Numeric results, those with a known better direction first.
    Names measures;
    /// Those in which the rows differ, in the table's order.
    std::vector<Setting> settings;
    /// Dates, ids and names in which the rows differ.
    Names remarks;
};

/// Offers every column that has a known cell, or only those of numbers.
void offerColumns(std::vector<std::pair<std::string, std::string>>& offered, const Subject& subject, bool onlyNumbers);

/// Files that each have columns of their own are drawn one at a time, unless the spec names an axis.
Names sliceColumnsOfAnyTable(const Subject& subject, const ViewSpec& spec);

/// The selected rows, less those that our own formats know to hold no valid result.
RowSet validRows(const Subject& subject, Messages& notes);

} // namespace ringside
