#pragma once

#include "core/base/strings.h"
#include "core/base/value.h"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ringside {

class Column;

/// What a column is. Formatting, filters, axes and pooling read this, and never the column's name.
struct Field {
    enum class Type : std::uint8_t { Text, Path, Integer, Real };
    enum class Role : std::uint8_t {
        Setting, ///< It tells runs apart, so rows that differ in it are not repeats.
        Measure, ///< It is a result.
        Note,    ///< It is a date, an id or a remark.
    };
    enum class Better : std::uint8_t { Neither, Higher, Lower };

    bool isNumeric() const { return type == Type::Integer || type == Type::Real; }
    bool holdsBytes() const { return unit == "B"; }
    bool holdsMicroseconds() const { return unit == "µs"; }

    /// The title and the unit, for an axis: "Latency (µs)".
    std::string label() const;
    /// The title as it stands within a sentence: "message size". A user's own heading stays as it is.
    std::string titleInProse() const;
    /// With every digit that a reader could use: "64 KiB", "17.881", "unknown".
    std::string format(const Value& cell) const;
    /// Rounded, for a sentence: "1.91 ms", "212 GB/s".
    std::string formatWithUnit(double number) const;
    /// So that it can stand without the column's name: "4 ranks", "hidden 4,096", "no fusion".
    std::string describe(const Value& cell) const;
    /// The number with its sign set so that more is better.
    double merit(double number) const { return better == Better::Lower ? -number : number; }

    std::string name;
    /// For people.
    std::string title;
    Type type = Type::Real;
    /// As it is printed. Empty for a count, and where it is unknown.
    std::string unit;
    Role role = Role::Measure;
    Better better = Better::Neither;
    /// How a number is described, with {} in its place. Empty for the name and then the number.
    std::string phrase;
    /// Cells that are described in other words than their own.
    std::vector<std::pair<Value, std::string>> wordings;
    /// It is measured for each request, so files have statistics of it, such as `ttft_ms_p99`.
    bool hasStatistics = false;
    /// It restates or explains other columns, so it is offered as no filter and no axis.
    bool isAuxiliary = false;
};

/// Those whose meaning Ringside defines.
const std::vector<Field>& knownFields();
/// One of those, or a statistic of one.
std::optional<Field> knownField(std::string_view name);
/// A known field, or else what the name alone tells, such as the unit of "Time (ms)".
Field fieldNamed(std::string_view name);
/// The `titleInProse` of each.
std::string titlesInProse(const Names& columns, std::string_view separator);
/// For a heading over one of Ringside's columns. A name that is no known field is spelt out: "Best time (µs)".
std::string headingOfColumn(std::string_view name);
/// Nothing where only the cells can tell.
std::optional<Field::Role> roleNamed(std::string_view name);
/// As `fieldNamed`, with the type and role of an unknown field judged from its cells.
Field fieldOf(std::string_view name, const Column& cells);

} // namespace ringside
