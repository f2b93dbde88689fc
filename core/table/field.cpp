#include "core/table/field.h"

#include "core/base/units.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {

std::string Field::label() const {
    // Sizes carry their unit on each number, and a user's own heading has it already.
    return unit.empty() || holdsBytes() || title == name ? title : fmt::format("{} ({})", title, unit);
}

std::string Field::titleInProse() const {
    const auto isCapital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const bool beginsWithAcronym = std::ranges::count_if(title.substr(0, title.find(' ')), isCapital) > 1;
    return title == name || beginsWithAcronym ? title : lowerCase(title.substr(0, 1)) + title.substr(1);
}

std::string titlesInProse(const Names& columns, std::string_view separator) {
    Names titles(columns.size());
    std::ranges::transform(columns, titles.begin(),
                           [](const std::string& column) { return fieldNamed(column).titleInProse(); });
    return join(titles, separator);
}

std::string Field::format(const Value& cell) const {
    if (!cell.known()) {
        return "unknown";
    }
    return holdsBytes() && cell.isNumber() ? formatBytes(cell.number()) : formatCell(cell);
}

std::string Field::formatWithUnit(double number) const {
    if (holdsBytes()) {
        return formatBytes(number);
    }
    return holdsMicroseconds() ? formatDuration(number) : join({formatRounded(number), unit}, " ");
}

std::string Field::describe(const Value& cell) const {
    if (const auto worded = std::ranges::find(wordings, cell, &std::pair<Value, std::string>::first);
        worded != wordings.end()) {
        return worded->second;
    }
    if (cell.isNumber() && !phrase.empty()) {
        return fmt::format(fmt::runtime(phrase), format(cell));
    }
    const bool needsName = cell.isNumber() || isOneOf(lowerCase(cell.text()), Spellings{"true", "false", "yes", "no"});
    return needsName ? name + " " + format(cell) : cell.text();
}

} // namespace ringside
