#include "core/io/text/headings.h"

#include "core/base/strings.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace ringside {

namespace {

constexpr std::size_t captionLevel = 7;
constexpr std::size_t longestHeading = 120;

std::string_view withoutOrnaments(std::string_view line) {
    constexpr std::string_view ornaments = "#=-*_:> \t";
    line.remove_prefix(std::min(line.find_first_not_of(ornaments), line.size()));
    return line.substr(0, line.find_last_not_of(ornaments) + 1);
}

/// 0 for a line that is no heading.
std::size_t levelOf(std::string_view line) {
    const std::size_t hashes = std::min(line.find_first_not_of('#'), line.size());
    if (hashes > 0 && hashes < captionLevel && line.substr(hashes).starts_with(' ')) {
        return hashes;
    }
    const bool isBanner = std::ranges::any_of(Spellings{"==", "--", "**", "##", ">>"},
                                              [line](std::string_view ornament) { return line.starts_with(ornament); });
    return isBanner || line.ends_with(':') ? captionLevel : 0;
}

/// Such as "Run 2 of 5", or a date.
bool onlyCountsRepeats(std::string_view heading) {
    static const Names counting =
        split("run trial repeat repetition rep iteration iter round attempt pass loop test of at t z utc start "
              "starting started "
              "jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun am pm",
              ' ');
    std::string letters = lowerCase(heading);
    // "T4" and "Z3" are names, though a time stamp has those letters too.
    if (letters.size() > 1 && contains("tz", letters.substr(0, 1)) && isDigit(letters[1]) && !contains(letters, ":")) {
        return false;
    }
    std::ranges::replace_if(letters, [](unsigned char letter) { return letter < 'a'; }, ' ');
    return without(without(split(letters, ' '), {""}), counting).empty();
}

/// Removes the heading that gives the column's value, and returns that value. Empty if there is none.
std::string takeStated(Names& headings, std::string_view column) {
    for (auto heading = headings.begin(); heading != headings.end(); ++heading) {
        const std::size_t colon = heading->find(':');
        const std::string key = keyOf(heading->substr(0, colon));
        if (colon != std::string::npos &&
            (key == column || (column == "device" && isOneOf(key, Spellings{"gpu", "hardware"})))) {
            std::string value(withoutOrnaments(std::string_view(*heading).substr(colon)));
            headings.erase(heading);
            return value;
        }
    }
    return {};
}

} // namespace

void Headings::addLine(std::string_view line) {
    line = trim(line);
    const std::string_view heading = withoutOrnaments(line);
    if (const std::size_t level = levelOf(line); level > 0 && !heading.empty() && heading.size() <= longestHeading) {
        m_byLevel.erase(m_byLevel.lower_bound(level), m_byLevel.end());
        m_byLevel[level] = printable(heading);
    }
}

Names Headings::path() const {
    Names path;
    std::ranges::remove_copy_if(std::views::values(m_byLevel), std::back_inserter(path), onlyCountsRepeats);
    return path;
}

void addHeadings(Table& table, std::vector<Section> sections) {
    const auto byRow = [&](const Names& texts, const Column& own) {
        return computeColumn(table.rowCount(), [&](Row row) {
            const auto next = std::ranges::upper_bound(sections, row, {}, &Section::firstRow);
            return own.at(row).known() || next == sections.begin() ? own.at(row)
                                                                   : Value(texts[next - sections.begin() - 1]);
        });
    };
    for (const char* column : {"model", "device"}) {
        // A column that the file fills needs no help, and then the heading may say more than it.
        if (!table.has(column) || !table[column].distinct(table.everyRow()).empty()) {
            continue;
        }
        Names stated;
        for (Section& section : sections) {
            stated.push_back(takeStated(section.headings, column));
        }
        if (!without(stated, {""}).empty()) {
            table.set(column, byRow(stated, table[column]));
        }
    }
    std::vector<Names> paths(sections.size());
    std::ranges::transform(sections, paths.begin(), &Section::headings);
    if (const Names telling = tellingHeadings(paths); !without(telling, {""}).empty() && !table.has("heading")) {
        table.set("heading", byRow(telling, Column::constant({}, table.rowCount())));
    }
}

Names tellingHeadings(const std::vector<Names>& paths) {
    Names common = paths.empty() ? Names() : paths.front();
    for (const Names& path : paths) {
        common = without(common, without(common, path));
    }
    const auto innermost = [&](std::size_t depth) {
        Names telling;
        for (const Names& path : paths) {
            const Names own = without(path, common);
            telling.push_back(
                join({own.end() - static_cast<std::ptrdiff_t>(std::min(depth, own.size())), own.end()}, " / "));
        }
        return telling;
    };
    const auto countDifferent = [](const Names& names) { return std::set(names.begin(), names.end()).size(); };
    const std::size_t different = countDifferent(innermost(captionLevel));
    std::size_t depth = 1;
    while (countDifferent(innermost(depth)) < different) {
        ++depth;
    }
    return innermost(depth);
}

} // namespace ringside
