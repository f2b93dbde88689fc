#include "core/views/generic/columns.h"

#include "core/base/units.h"
#include "core/views/facets.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {

namespace {

/// It shows what a column is like, without sorting millions of cells.
Rows sampleOf(const RowSet& rows) {
    constexpr std::size_t sampleSize = 4000;
    const std::size_t stretch = rows.size() / sampleSize + 1;
    Rows sample;
    std::size_t at = 0;
    for (const Row row : rows) {
        // The place within each stretch moves on, or a setting that cycles could look constant.
        if (at % stretch == at / stretch % stretch) {
            sample.push_back(row);
        }
        ++at;
    }
    return sample;
}

} // namespace

ChartableColumns::ChartableColumns(const Subject& subject) {
    const Rows sample = sampleOf(subject.rows);
    Names plainMeasures;
    for (const std::string& name : subject.table.names()) {
        const Field field = subject.table.field(name);
        const std::size_t valueCount = subject.table[name].distinct(sample).size();
        if (field.isAuxiliary || valueCount == 0) {
            continue;
        }
        if (field.role == Field::Role::Measure && field.isNumeric()) {
            (field.better == Field::Better::Neither ? plainMeasures : measures).push_back(name);
        } else if (field.role == Field::Role::Setting && valueCount > 1) {
            settings.push_back({name, field.isNumeric(), valueCount});
        } else if (valueCount > 1) {
            remarks.push_back(name);
        }
    }
    measures = unionOf(measures, plainMeasures);
}

void offerColumns(std::vector<std::pair<std::string, std::string>>& offered, const Subject& subject, bool onlyNumbers) {
    for (const std::string& name : subject.table.names()) {
        const Column& cells = subject.table[name];
        if (cells.hasNumber(subject.rows) || (!onlyNumbers && (!cells.isConstant() || cells.at(0).known()))) {
            offered.emplace_back(name, headingIn(subject, name));
        }
    }
}

Names sliceColumnsOfAnyTable(const Subject& subject, const ViewSpec& spec) {
    const Names& first = subject.datasets.front()->table.names();
    const auto differs = [&first](const auto& dataset) {
        const Names& own = dataset->table.names();
        return dataset->isPlain() && !without(own, first).empty() && !without(first, own).empty();
    };
    // Rows that lack a column which the user named are left out with a note.
    const bool isSettled = isOneOf("source", unionOf(spec.by, {spec.option("facet")})) || !(spec.x + spec.y).empty();
    return !isSettled && std::ranges::any_of(subject.datasets, differs) ? Names{"source"} : Names();
}

RowSet validRows(const Subject& subject, Messages& notes) {
    // In a table of the user's own, a status may mean anything.
    if (subject.datasets.front()->isPlain()) {
        return subject.rows;
    }
    RowSet valid = subject.okRows();
    if (valid.size() < subject.rows.size()) {
        notes.emplace_back(
            fmt::format("Left out: {} whose status is not ok.", countOf(subject.rows.size() - valid.size(), "row")));
    }
    return valid;
}

} // namespace ringside
