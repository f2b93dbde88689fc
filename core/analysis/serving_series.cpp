#include "core/analysis/serving_series.h"

#include "core/data/groups.h"
#include "core/data/numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <regex>
#include <set>

namespace ringside {
namespace {

constexpr std::string_view separators = "/-_ ";

std::string workloadOf(const Table& serving, Row row) {
    const auto tokens = [&](const char* column, const char* direction) {
        const Value count = serving[column].at(row);
        return count.known() ? count.toString() + direction : "";
    };
    return join({serving["model"].at(row).toString(), join({tokens("isl", " in"), tokens("osl", " out")}, " / ")},
                ", ");
}

/// The path less what changes within a series: the load, the number of a repeat, and the tool's standard file name.
std::string seriesPath(const Table& serving, Row row) {
    static const std::regex repeat(R"(/(profile_runs|(run|trial)_\d{4}|profile_export_(aiperf|genai_perf))(?=/|$))");
    static const std::regex load(
        R"([-_/]+(?:(?:concurrency|conc|c|request_rate)[-_=]?(\d+(?:\.\d+)?)|(\d+)c)(?=[-_/]|$))", std::regex::icase);
    const std::string whole =
        std::filesystem::absolute(serving["source"].text(row)).lexically_normal().replace_extension();
    std::string rest = std::regex_replace(whole, repeat, "");
    std::string path;
    for (std::smatch match; std::regex_search(rest, match, load); rest = match.suffix()) {
        const double named = parseNumber(match.str(match[1].matched ? 1 : 2));
        const bool isLoad = named == serving["concurrency"].number(row) || named == serving["request_rate"].number(row);
        path += match.prefix().str() + (isLoad ? "" : match.str());
    }
    return path + rest;
}

/// Each word with the separator before it.
Names wordsOf(std::string_view path) {
    Names words{"/"};
    for (const char c : path) {
        if (separators.find(c) == std::string_view::npos) {
            words.back() += c;
        } else {
            words.emplace_back(1, c);
        }
    }
    return words;
}

/// Drops the words that all names have, unless that would leave one empty or two alike.
Names withoutCommonWords(const Names& names) {
    std::map<std::string, std::set<std::string>> namesWithWord;
    for (const std::string& name : names) {
        for (const std::string& word : wordsOf(name)) {
            namesWithWord[word.substr(1)].insert(name);
        }
    }
    Names shortened;
    for (const std::string& name : names) {
        Names words = wordsOf(name);
        std::erase_if(words,
                      [&](const std::string& word) { return namesWithWord[word.substr(1)].size() == names.size(); });
        if (words.empty()) {
            return names;
        }
        shortened.push_back(join(words, "").substr(1));
    }
    return std::set(shortened.begin(), shortened.end()).size() == names.size() ? shortened : names;
}

void nameByPath(const Table& serving, RowSpan workload, Names& deployments) {
    std::map<std::string, Rows> rowsByPath;
    for (const Row row : workload) {
        if (deployments[row].empty()) {
            rowsByPath[seriesPath(serving, row)].push_back(row);
        }
    }
    Names paths;
    for (const auto& [path, rows] : rowsByPath) {
        paths.push_back(path);
    }
    const Names names = withoutCommonWords(distinguishingNames(paths));
    for (std::size_t at = 0; at < paths.size(); ++at) {
        for (const Row row : rowsByPath[paths[at]]) {
            deployments[row] = names[at];
        }
    }
}

} // namespace

void nameSeries(Table& serving) {
    const std::size_t runs = serving.rowCount();
    const Column chosen = serving["series"];
    serving.set("workload", computeColumn(runs, [&](Row row) { return workloadOf(serving, row); }));

    Names deployments;
    for (Row row = 0; row < runs; ++row) {
        deployments.emplace_back(serving["deployment"].text(row));
    }
    for (const RowSpan workload : Groups(serving, {"workload"})) {
        nameByPath(serving, workload, deployments);
    }

    serving.set("deployment", computeColumn(runs, [&](Row row) { return deployments[row]; }));
    serving.set("label", computeColumn(runs, [&](Row row) {
                    return chosen.text(row).empty() ? deployments[row] : chosen.text(row);
                }));
    serving.set("series", computeColumn(runs, [&](Row row) {
                    return chosen.text(row).empty()
                               ? join({deployments[row], std::string(serving["workload"].text(row))}, " · ")
                               : std::string(chosen.text(row));
                }));
}

} // namespace ringside
