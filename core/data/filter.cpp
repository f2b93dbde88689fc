#include "core/data/filter.h"

#include "core/data/error.h"
#include "core/data/numbers.h"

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

bool passes(const Filter& filter, const std::vector<double>& numbers, double number, std::string_view text) {
    switch (filter.test) {
    case Test::Less:
        return number < numbers.front();
    case Test::LessOrEqual:
        return number <= numbers.front();
    case Test::Greater:
        return number > numbers.front();
    case Test::GreaterOrEqual:
        return number >= numbers.front();
    default:
        const bool listed =
            isKnown(number) ? std::ranges::find(numbers, number) != numbers.end() : isOneOf(text, filter.values);
        return listed == (filter.test == Test::Equal);
    }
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
    const Column& cells = table[column];
    std::vector<double> numbers(values.size());
    std::ranges::transform(values, numbers.begin(), parseSize);
    return cells.rowsWhere(rows,
                           [&](double number, std::string_view text) { return passes(*this, numbers, number, text); });
}

} // namespace ringside
