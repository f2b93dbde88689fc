#include "core/table/filter.h"

#include "core/base/error.h"
#include "core/base/numbers.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace ringside {
namespace {

using Test = Filter::Test;

/// Longer signs first, so that "<=" is not taken for "<".
constexpr std::array<std::pair<std::string_view, Test>, 7> signs{{{"==", Test::Equal},
                                                                  {"!=", Test::NotEqual},
                                                                  {"<=", Test::LessOrEqual},
                                                                  {">=", Test::GreaterOrEqual},
                                                                  {"=", Test::Equal},
                                                                  {"<", Test::Less},
                                                                  {">", Test::Greater}}};

bool passesExactly(const Filter& filter, const Value& longInteger) {
    const auto orderAgainst = [&longInteger](const std::string& text) {
        const Value exact = parseLongInteger(text);
        return longInteger.exactNumber() <=> (exact.known() ? exact : Value(parseSize(text))).exactNumber();
    };
    const bool isListed =
        std::ranges::any_of(filter.values, [&](const std::string& text) { return std::is_eq(orderAgainst(text)); });
    const std::partial_ordering order = orderAgainst(filter.values.front());
    switch (filter.test) {
    case Test::Equal:
        return isListed;
    case Test::NotEqual:
        return !isListed;
    case Test::Less:
        return std::is_lt(order);
    case Test::LessOrEqual:
        return std::is_lteq(order);
    case Test::Greater:
        return std::is_gt(order);
    default:
        return std::is_gteq(order);
    }
}

CellTest testOfShortCells(const Filter& filter) {
    std::vector<double> numbers(filter.values.size());
    std::ranges::transform(
        filter.values, numbers.begin(),
        [unit = fieldNamed(filter.column).unit](const std::string& text) { return parseQuantity(text, unit); });
    if (filter.test == Test::Equal || filter.test == Test::NotEqual) {
        return {.custom = [&filter, numbers](double number, std::string_view text) {
            const bool listed =
                isKnown(number) ? std::ranges::find(numbers, number) != numbers.end() : isOneOf(text, filter.values);
            return listed == (filter.test == Test::Equal);
        }};
    }
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const double bound = numbers.front();
    if (!isKnown(bound)) {
        return {.low = 1, .high = 0};
    }
    if (filter.test == Test::Less || filter.test == Test::LessOrEqual) {
        return {-infinity, filter.test == Test::Less ? std::nextafter(bound, -infinity) : bound};
    }
    return {filter.test == Test::Greater ? std::nextafter(bound, infinity) : bound, infinity};
}

CellTest testOf(const Filter& filter) {
    CellTest test = testOfShortCells(filter);
    test.ofLongInteger = [&filter](const Value& cell) { return passesExactly(filter, cell); };
    return test;
}

Names parseValues(std::string_view list) {
    if (!contains(list, R"(\,)")) {
        // The whole text is the last value, since names may hold commas.
        return unionOf(split(list, ','), {std::string(list)});
    }
    Names values(1);
    for (std::size_t at = 0; at < list.size(); ++at) {
        if (list[at] == ',') {
            values.emplace_back();
        } else {
            at += list.substr(at).starts_with(R"(\,)") ? 1 : 0;
            values.back() += list[at];
        }
    }
    return unionOf(values, {join(values, ",")});
}

std::string typeValues(const Names& values) {
    const auto listed = std::span(values).first(std::max<std::size_t>(values.size(), 2) - 1);
    if (std::ranges::none_of(listed, [](const std::string& value) { return contains(value, ","); })) {
        return values.back();
    }
    std::string list;
    for (const std::string& value : listed) {
        for (const char c : value) {
            list.append(c == ',' ? 1 : 0, '\\').push_back(c);
        }
        list += ',';
    }
    list.pop_back();
    return list;
}

} // namespace

Filter Filter::parse(std::string_view text) {
    const std::size_t at = std::min(text.find_first_of("=!<>"), text.size());
    const std::string column(trim(text.substr(0, at)));
    for (const auto& [sign, test] : signs) {
        if (column.empty() || !text.substr(at).starts_with(sign)) {
            continue;
        }
        const std::string_view wanted = trim(text.substr(at + sign.size()));
        if (test == Test::Equal || test == Test::NotEqual) {
            return {column, test, parseValues(wanted)};
        }
        if (!isKnown(parseSize(wanted))) {
            throw Error("in the condition {}, {} is not a number or a size", excerpt(text), excerpt(wanted));
        }
        return {column, test, {std::string(wanted)}};
    }
    throw Error("{} is not a condition; write one like 'strategy=NCCL,AUTO' or 'bytes>=64KiB'", excerpt(text));
}

std::string Filter::toString() const {
    const auto sign = std::ranges::find(signs | std::views::reverse, test, &std::pair<std::string_view, Test>::second);
    return fmt::format("{}{}{}", column, sign->first, typeValues(values));
}

Rows Filter::apply(const Table& table, RowSpan rows) const {
    return table[column].rowsWhere(rows, testOf(*this));
}

RowSet Filter::narrow(const Table& table, const RowSet& rows) const {
    return table[column].setWhere(rows, testOf(*this));
}

RowSet passingRows(const Table& table, RowSet rows, const std::vector<Filter>& conditions) {
    for (const Filter& condition : conditions) {
        if (table.has(condition.column)) {
            rows = condition.narrow(table, rows);
        }
    }
    return rows;
}

} // namespace ringside
