#pragma once

#include "core/views/subject.h"
#include "core/views/view_spec.h"

#include <functional>

namespace ringside {

struct ViewResult;

/// An option as the window offers it for one figure: as a list, as a field to type in, or as conditions to fill in.
struct Choice {
    using Labelled = std::vector<std::pair<std::string, std::string>>;

    /// What `ViewSpec::set` takes.
    std::string key;
    std::string title;
    /// Each value with its label.
    Labelled values;
    std::string current;
    /// Of a field, which has no values: what could be typed.
    std::string example;
    /// For conditions such as "ttft_ms<500", which compare one of `values` with a number: the tests that they can make.
    std::vector<Filter::Test> tests;
};

/// A setting that a view declares. The option bar, the flags, the help and the warning of unused options come from it.
struct Option {
    enum class Type : std::uint8_t {
        OneOf, ///< It is one of `values`, of which the first is the default.
        Column,
        Number,
        Text,
        List, ///< It is several texts with commas between them.
    };

    std::string key;
    /// Empty where the option bar does not offer it.
    std::string title;
    std::string help;
    Type type = Type::Text;
    Choice::Labelled values;
    /// What the help puts for its value, such as "COL".
    std::string placeholder;
    /// Where the window offers a field to type in, what could be typed.
    std::string example;
    /// Its name on the command line, where it has one of its own.
    std::string flag;
    /// Fits the choice to the data. A choice that is left with no values and no example is not offered.
    std::function<void(Choice&, const Subject&, const ViewSpec&, const ViewResult&)> offer;
};

/// Whether an axis or the colours are on a log scale, which `ViewSpec::isLog` tells.
Option scaleOption(std::string title, bool logByDefault);
/// For `ViewSpec::x` or `y`. The window offers it once it has a title and an offer.
Option axisOption(std::string key, std::string title = {}, decltype(Option::offer) offer = {});
/// For `ViewSpec::by`. The window offers it once it has a title and values.
Option byOption(std::string title = {}, Choice::Labelled values = {});
/// Offers limits on those of the columns in which the subject has numbers.
void offerLimits(Choice& choice, const Subject& subject, const Names& columns);
/// Which of the sources' tables is shown.
Option tableOption();

/// Those of all views, with the first of each key. Axes, series and the statistic are left out, since every command has
/// those.
const std::vector<Option>& allOptions();
/// "scale=log|linear", "facet=COL".
std::string usageOf(const Option& option);
/// Throws an Error that lists the options, unless some view takes the value under that key.
void checkOption(std::string_view key, std::string_view value);

std::vector<Choice> choicesOf(const std::vector<Option>& options, const Subject& subject, const ViewSpec& spec,
                              const ViewResult& result);

} // namespace ringside
