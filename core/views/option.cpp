#include "core/views/option.h"

#include "core/base/error.h"
#include "core/views/views.h"

#include <algorithm>
#include <ranges>

namespace ringside {

namespace {

bool takes(const Option& option, std::string_view key, std::string_view value) {
    return option.key == key && (option.type != Option::Type::OneOf ||
                                 (!value.empty() && std::ranges::count(std::views::keys(option.values), value) > 0));
}

void offerTables(Choice& choice, const Subject& subject, const ViewSpec& /*spec*/, const ViewResult& /*result*/) {
    Names names;
    for (const auto& dataset : subject.datasets) {
        names = unionOf(names, dataset->tableNames());
    }
    for (const std::string& name : names.size() > 1 ? names : Names()) {
        choice.values.emplace_back(name, name);
    }
    choice.current = choice.current.empty() ? tables::rows : choice.current;
}

} // namespace

Option scaleOption(std::string title, bool logByDefault) {
    Choice::Labelled values{{"log", "log"}, {"linear", "linear"}};
    if (!logByDefault) {
        std::ranges::reverse(values);
    }
    return {"scale", std::move(title), "The scale of the values", Option::Type::OneOf, values};
}

Option axisOption(std::string key, std::string title, decltype(Option::offer) offer) {
    return {.key = std::move(key), .title = std::move(title), .type = Option::Type::Column, .offer = std::move(offer)};
}

Option byOption(std::string title, Choice::Labelled values) {
    return {.key = "by", .title = std::move(title), .type = Option::Type::List, .values = std::move(values)};
}

void offerLimits(Choice& choice, const Subject& subject, const Names& columns) {
    using enum Filter::Test;
    choice.tests = {Less, LessOrEqual, Greater, GreaterOrEqual, Equal};
    for (const std::string& column : columns) {
        if (subject.table.has(column) && subject.table[column].hasNumber(subject.rows)) {
            choice.values.emplace_back(column, fieldNamed(column).label());
        }
    }
}

Option tableOption() {
    return {.key = "table",
            .title = "Table",
            .help = "Which of a source's tables; the default is rows",
            .placeholder = "NAME",
            .flag = "table",
            .offer = offerTables};
}

const std::vector<Option>& allOptions() {
    static const std::vector<Option> options = [] {
        std::vector<Option> all;
        for (const View& view : allViews()) {
            std::ranges::copy_if(view.options, std::back_inserter(all), [&all](const Option& option) {
                return !isOneOf(option.key, Spellings{"x", "y", "by", "stat"}) &&
                       std::ranges::count(all, option.key, &Option::key) == 0;
            });
        }
        return all;
    }();
    return options;
}

std::string usageOf(const Option& option) {
    const auto values = std::views::keys(option.values);
    return option.key + "=" +
           (option.type == Option::Type::OneOf ? join(Names(values.begin(), values.end()), "|") : option.placeholder);
}

void checkOption(std::string_view key, std::string_view value) {
    const auto isTaken = [&](const Option& option) { return takes(option, key, value); };
    if (std::ranges::count(allOptions(), key, &Option::key) > 0 &&
        std::ranges::any_of(allViews(), [&](const View& view) { return std::ranges::any_of(view.options, isTaken); })) {
        return;
    }
    Names usages{"zoom=X0,X1,Y0,Y1", "zoomN=… for panel N"};
    std::ranges::transform(allOptions(), std::back_inserter(usages), usageOf);
    throw Error("there is no option {}; the options are: {}",
                excerpt(join({std::string(key), std::string(value)}, "=")), join(usages, ", "));
}

std::vector<Choice> choicesOf(const std::vector<Option>& options, const Subject& subject, const ViewSpec& spec,
                              const ViewResult& result) {
    std::map<std::string, std::string> current = result.settled;
    current.insert({{"x", result.x}, {"y", result.y}, {"stat", spec.stat}});
    current.merge(spec.settings());
    std::vector<Choice> choices;
    for (const Option& option : options) {
        Choice choice{option.key, option.title, option.values, current[option.key], option.example};
        if (choice.current.empty() && option.type == Option::Type::OneOf) {
            choice.current = option.values.front().first;
        }
        if (option.offer) {
            option.offer(choice, subject, spec, result);
        }
        if (!choice.title.empty() && !(choice.values.empty() && choice.example.empty())) {
            choices.push_back(std::move(choice));
        }
    }
    return choices;
}

} // namespace ringside
