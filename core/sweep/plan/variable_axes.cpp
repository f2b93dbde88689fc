#include "core/sweep/plan/variable_axes.h"

#include "core/base/error.h"

#include <algorithm>

namespace ringside {
namespace {

constexpr std::size_t mostCombinations = 1000;
constexpr std::size_t longestValue = 200;

/// A plan is stored and shared, so it must hold no secret, nor a variable such as LD_PRELOAD.
bool isLibraryVariable(std::string_view name) {
    const auto inName = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; };
    return std::ranges::all_of(name, inName) &&
           std::ranges::any_of(Spellings{"NCCL_", "OMPI_MCA_", "UCX_", "FI_"},
                               [name](std::string_view prefix) { return name.starts_with(prefix) && name != prefix; });
}

bool isWholeNumber(const std::string& text) {
    const std::string_view digits = std::string_view(text).substr(text.starts_with('-') ? 1 : 0);
    return !digits.empty() && std::ranges::all_of(digits, isDigit);
}

} // namespace

void addVariable(VariableAxes& axes, std::string_view setting) {
    const std::size_t sign = setting.find('=');
    const std::string name(trim(setting.substr(0, sign)));
    if (!isLibraryVariable(name)) {
        throw Error("env: {} is not a variable of NCCL_, OMPI_MCA_, UCX_ or FI_", excerpt(name));
    }
    const std::string value(sign == std::string_view::npos ? "" : trim(setting.substr(sign + 1)));
    if (value.empty() || value.size() > longestValue || printable(value) != value || contains(value, " ")) {
        throw Error("env: {} needs a value of one word, as in NCCL_ALGO=Ring", name);
    }
    const Names items = split(value, ',');
    axes[name] = unionOf(axes[name], std::ranges::all_of(items, isWholeNumber) ? items : Names{value});

    std::size_t combinations = 1;
    for (const auto& [variable, values] : axes) {
        combinations *= values.size();
    }
    if (combinations > mostCombinations) {
        throw Error("env: the values make {} combinations, and {} is the most", combinations, mostCombinations);
    }
}

std::vector<Variables> combinationsOf(const VariableAxes& axes) {
    std::vector<Variables> combinations(1);
    for (const auto& [name, values] : axes) {
        std::vector<Variables> longer;
        for (const Variables& before : combinations) {
            for (const std::string& value : values) {
                longer.emplace_back(before)[name] = value;
            }
        }
        combinations = std::move(longer);
    }
    return combinations;
}

Names settingsOf(const VariableAxes& axes) {
    Names settings;
    for (const auto& [name, values] : axes) {
        for (const std::string& value : values) {
            settings.push_back(fmt::format("{}={}", name, value));
        }
    }
    return settings;
}

} // namespace ringside
