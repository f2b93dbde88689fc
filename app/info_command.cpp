#include "app/console.h"
#include "cli/wording.h"
#include "core/formats/open.h"
#include "core/table/groups.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <iostream>

namespace ringside {
namespace {

using Counted = std::vector<std::pair<std::string, std::size_t>>;

Counted statusCounts(const Table& table) {
    Counted counts;
    if (!table.has("status")) {
        return counts;
    }
    for (const RowSpan rows : Groups(table, {"status"})) {
        counts.emplace_back(table["status"].text(rows.front()), rows.size());
    }
    return counts;
}

void printText(const Source& source) {
    for (const auto& dataset : source.datasets) {
        Names counts;
        for (const auto& [status, count] : statusCounts(dataset->table)) {
            counts.push_back(fmt::format("{} {}", count, status));
        }
        if (dataset->tableNamed(tables::steps).rowCount() > 0) {
            counts.push_back(countOf(dataset->tableNamed(tables::steps).rowCount(), "iteration"));
        }
        if (dataset->problems.droppedLines() > 0) {
            counts.push_back(countOf(dataset->problems.droppedLines(), "line") + " left out");
        }
        std::cout << printable(dataset->path) << "\n  " << dataset->format << " (" << kindName(dataset->kind)
                  << "): " << join({countOf(dataset->table.rowCount(), "row"), join(counts, ", ")}, "; ") << '\n';
        for (const auto& [name, fact] : dataset->facts) {
            std::cout << "  " << printable(name) << ": " << printable(fact) << '\n';
        }
    }
    if (source.passedOver > 0) {
        std::cout << printable(source.path) << "\n  " << countOf(source.passedOver, "other file") << " passed over\n";
    }
}

nlohmann::ordered_json toJson(const std::vector<Source>& sources) {
    using Json = nlohmann::ordered_json;
    Json datasets = Json::array();
    Json problems = Json::array();
    std::size_t passedOver = 0;
    for (const Source& source : sources) {
        for (const auto& dataset : source.datasets) {
            Json statuses = Json::object();
            for (const auto& [status, count] : statusCounts(dataset->table)) {
                statuses[status] = count;
            }
            Json facts = Json::object();
            for (const auto& [name, fact] : dataset->facts) {
                facts[name] = fact;
            }
            datasets.push_back({{"source", dataset->path},
                                {"format", dataset->format},
                                {"kind", kindName(dataset->kind)},
                                {"rows", dataset->table.rowCount()},
                                {"statuses", statuses},
                                {"dropped_lines", dataset->problems.droppedLines()},
                                {"columns", dataset->table.names()},
                                {"facts", facts}});
        }
        for (const Message& problem : source.problems) {
            problems.push_back({{"severity", problem.severityName()},
                                {"file", problem.file},
                                {"line", problem.line > 0 ? Json(problem.line) : Json()},
                                {"cause", consoleText(problem)}});
        }
        passedOver += source.passedOver;
    }
    return {{"datasets", datasets}, {"problems", problems}, {"passed_over", passedOver}};
}

} // namespace

ExitStatus runInfo(const Request& request) {
    const std::vector<Source> sources = openAndTell(request);
    if (request.json) {
        std::cout << toJson(sources).dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
    } else {
        std::ranges::for_each(sources, printText);
    }
    return datasetsOf(sources).empty() ? Unusable : Done;
}

} // namespace ringside
