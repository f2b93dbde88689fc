#include "core/views/facets.h"

#include "core/base/units.h"
#include "core/views/family.h"

#include <algorithm>

namespace ringside {
namespace {

constexpr std::size_t mostListedTexts = 200;
constexpr std::size_t mostListedNumbers = 40;

/// Statistics of a metric, and columns that only restate others, would bury the useful ones.
bool isOffered(const Family& family, const std::string& column) {
    const std::string_view suffix = std::string_view(column).substr(column.rfind('_') + 1);
    const bool statistic =
        family.hasStatistics && (isOneOf(suffix, Spellings{"avg", "min", "max", "std", "mean"}) ||
                                 (suffix.starts_with('p') && suffix != "p99" && isDigit(suffix.back())));
    return !statistic && !isOneOf(column, family.withoutFilter) && !fieldNamed(column).isAuxiliary;
}

std::string labelOf(const Subject& subject, const std::string& column, const Value& value) {
    if (!value.known()) {
        return "unknown";
    }
    if (value.isText()) {
        return column == "source" ? subject.nameOf(value.text()) : value.text();
    }
    return fieldNamed(column).holdsBytes() ? formatBytes(value.number()) : formatPrecise(value.number());
}

Range rangeOf(const Column& cells) {
    constexpr std::size_t blockRows = 4096;
    constexpr double infinity = std::numeric_limits<double>::infinity();
    Range range{infinity, -infinity};
    std::vector<double> block;
    for (std::size_t first = 0; first < cells.size(); first += blockRows) {
        block.resize(std::min(blockRows, cells.size() - first));
        cells.readNumbers(first, block);
        for (const double number : block) {
            // Both keep their first argument where the second is unknown.
            range = {std::min(range.low, number), std::max(range.high, number)};
        }
    }
    return range;
}

} // namespace

std::vector<Facet> facetsOf(const Subject& subject) {
    // A sample shows that a column has too many values, without sorting millions of them.
    constexpr std::size_t sampleSize = 4000;
    const Rows all = subject.table.allRows();
    Rows sample;
    for (std::size_t at = 0; at < all.size(); at += all.size() / sampleSize + 1) {
        sample.push_back(all[at]);
    }

    std::vector<Facet> listed;
    std::vector<Facet> ranged;
    for (const std::string& column : unionOf(familyOf(subject.kind).firstFilters, subject.table.names())) {
        const Column& cells = subject.table[column];
        if (cells.isConstant() || !isOffered(familyOf(subject.kind), column)) {
            continue;
        }
        const std::vector<Value> values = cells.rank(sample).values;
        const std::size_t most = values.front().isNumber() ? mostListedNumbers : mostListedTexts;
        // Results are filtered by range however few they are.
        const bool listable = !values.front().isNumber() || subject.table.field(column).role != Field::Role::Measure;
        const Column::Ranking ranking = listable && values.size() <= most ? cells.rank(all) : Column::Ranking();
        const std::string title = headingIn(subject, column);
        if (ranking.values.size() <= most && ranking.values.size() > 1) {
            Facet& facet = listed.emplace_back(Facet{column, title});
            for (const Value& value : ranking.values) {
                facet.values.push_back({value, labelOf(subject, column, value)});
            }
            for (const std::uint32_t place : ranking.places) {
                ++facet.values[place].rowCount;
            }
        } else if (const Range range = values.front().isNumber() ? rangeOf(cells) : Range{0, 0};
                   range.low < range.high) {
            ranged.push_back({column, title, {}, range});
        }
    }
    listed.insert(listed.end(), ranged.begin(), ranged.end());
    return listed;
}

std::string headingIn(const Subject& subject, const std::string& column) {
    return subject.datasets.front()->isPlain() ? column : headingOfColumn(column);
}

Filter filterWithout(const std::string& column, const Names& values) {
    Filter filter{column, Filter::Test::NotEqual, values};
    if (values.size() > 1) {
        std::string typed = values.front();
        for (const std::string& value : std::span(values).subspan(1)) {
            typed.append(",").append(value);
        }
        filter.values.push_back(typed);
    }
    return filter;
}

} // namespace ringside
