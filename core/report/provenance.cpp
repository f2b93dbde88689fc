#include "core/report/provenance.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

Names firstFew(Names lines) {
    constexpr std::size_t most = 12;
    if (const std::size_t count = lines.size(); count > most) {
        lines.resize(most - 1);
        lines.push_back(fmt::format("and {} more", count - lines.size()));
    }
    return lines;
}

Names describeFiles(const Source& source) {
    std::map<std::string, std::pair<std::size_t, std::size_t>> filesAndRows;
    std::map<std::string, Names> facts;
    for (const auto& dataset : source.datasets) {
        ++filesAndRows[dataset->format].first;
        filesAndRows[dataset->format].second += dataset->table.rowCount();
        for (const auto& [name, fact] : dataset->facts) {
            addOnce(facts[name], fact);
        }
        for (const char* column : {"device", "ranks", "model", "gpus"}) {
            for (const Value& value : dataset->table.has(column)
                                          ? dataset->table[column].distinct(dataset->table.allRows())
                                          : std::vector<Value>()) {
                addOnce(facts[column], value.toString());
            }
        }
    }
    Names lines;
    for (const auto& [format, counts] : filesAndRows) {
        lines.push_back(
            fmt::format("{}: {}, {}", format, countOf(counts.first, "file"), countOf(counts.second, "row")));
    }
    for (const auto& [name, values] : facts) {
        std::string words = name;
        std::ranges::replace(words, '_', ' ');
        lines.push_back(words + ": " + join(firstFew(values), ", "));
    }
    return lines;
}

} // namespace

std::vector<ListedSource> withFactsOfAll(std::vector<ListedSource> list, const Overrides& ofAll) {
    for (ListedSource& listed : list) {
        listed.source.facts.insert(listed.source.facts.begin(), ofAll.begin(), ofAll.end());
    }
    return list;
}

std::vector<Passage> provenanceOf(const std::vector<Source>& sources) {
    std::vector<Passage> passages;
    for (const Source& source : sources) {
        Names lines = describeFiles(source);
        for (const Override& fact : source.facts) {
            lines.push_back(fmt::format("Entered{}: {} = {}", fact.glob.empty() ? "" : " for " + fact.glob, fact.name,
                                        fact.value.known() ? fact.value.toString() : "as in the file"));
        }
        Names problems;
        for (const Message& problem : source.problems) {
            problems.push_back(problem.withPlace());
        }
        passages.emplace_back(join({source.isBaseline ? "Baseline" : "", source.name, source.path}, ": "),
                              unionOf(lines, firstFew(problems)));
    }
    return passages;
}

} // namespace ringside
