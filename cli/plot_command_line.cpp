#include "cli/plot_command_line.h"

#include "cli/command_words.h"
#include "core/base/error.h"
#include "core/chart/editing.h"

#include <algorithm>
#include <filesystem>

namespace ringside {
namespace {

[[noreturn]] void refuse(std::string_view what) {
    throw Error("no command can say {}; save a workspace, and plot that", what);
}

void addFact(CommandWords& words, const Override& fact) {
    const std::string scope = fact.glob.empty() ? "" : fact.glob + ":";
    if (fact.name == "kind") {
        words.flag("--as", scope + fact.value.text());
        return;
    }
    const bool maps = !fact.mappedColumn().empty();
    const std::string text =
        fmt::format("{}{}={}", scope, maps ? fact.mappedColumn() : fact.name, fact.value.toString());
    if (!fact.value.known() || (maps ? parseMappingOverride(text) : parseOverride(text)) != fact) {
        refuse(excerpt(text));
    }
    words.flag(maps ? "--map" : "--set", text);
}

/// Without those that a later one replaces or takes back.
Overrides standingFacts(const Overrides& facts) {
    Overrides standing;
    for (const Override& fact : facts) {
        std::erase_if(standing,
                      [&fact](const Override& old) { return old.name == fact.name && old.glob == fact.glob; });
        if (fact.value.known() || std::ranges::any_of(standing, [&fact](const Override& old) {
                return old.name == fact.name && old.appliesTo(fact.onlyPath());
            })) {
            standing.push_back(fact);
        }
    }
    return standing;
}

bool liesWithinFile(const std::filesystem::path& path) {
    std::error_code ignored;
    return path.has_relative_path() &&
           (std::filesystem::is_regular_file(path.parent_path(), ignored) || liesWithinFile(path.parent_path()));
}

void addSources(CommandWords& words, std::vector<Source> sources, Overrides facts, const View& view) {
    std::erase_if(sources, [&view](const Source& source) { return datasetsFor(view, source.datasets).empty(); });
    for (Source& source : sources) {
        if (!source.held.empty() && source.link.empty()) {
            throw Error("a command cannot name {}; save it as a file, and open that", excerpt(source.path));
        }
        if (liesWithinFile(source.path)) {
            refuse("a part of an archive or a workbook");
        }
        for (const Override& fact : source.facts) {
            facts.push_back(fact.glob.empty() ? fact.forPath(source.path) : fact);
        }
        source.path = source.link.empty() ? source.path : source.link;
        if (source.isBaseline) {
            words.add("--baseline");
        }
        words.add(source.path.starts_with('-') ? "./" + source.path : source.path);
    }
    for (const Source& source : sources) {
        words.flag("--name", source.name.empty() ? "" : source.path + "=" + source.name);
    }
    for (const Override& fact : standingFacts(facts)) {
        addFact(words, fact);
    }
}

std::string typed(const Filter& filter) {
    std::string text = filter.toString();
    if (const Filter read = Filter::parse(text);
        read.column != filter.column || read.test != filter.test || read.values.front() != filter.values.front()) {
        refuse(excerpt(text));
    }
    return text;
}

void addConditions(CommandWords& words, const Analysis& analysis) {
    const ViewSpec& spec = analysis.spec;
    const auto applies = [&analysis](const Filter& filter) { return analysis.subject.has(filter.column); };
    for (const auto& [flag, filters] :
         {std::pair{"--where", &spec.where}, {"--where", &spec.shared}, {"--brush", &spec.brush}}) {
        for (const Filter& filter : *filters) {
            words.flag(flag, applies(filter) ? typed(filter) : "");
        }
    }
    for (const std::vector<Filter>& conditions : spec.excluded) {
        for (std::size_t at = 0; at < conditions.size() && std::ranges::all_of(conditions, applies); ++at) {
            words.flag(at == 0 ? "--exclude" : "--and", typed(conditions[at]));
        }
    }
    for (std::size_t at = 0; at < spec.slice.size(); ++at) {
        const Filter& filter = spec.slice[at];
        if (std::ranges::any_of(analysis.slices, [&](const Slice& other) { return other.filters[at] != filter; })) {
            words.flag("--slice", filter.column + "=" + filter.values.front());
        }
    }
}

/// A command refuses an edit that its figure cannot take, so those that are about other series are left out.
void addEdits(CommandWords& words, Edits edits, const Chart& chart) {
    const Names series = seriesNamesOf(chart);
    edits.style = edits.style.narrowedTo(series);
    std::erase_if(edits.hiddenSeries, [&series](const std::string& name) { return !isOneOf(name, series); });
    for (const auto& [key, value] : edits.settings()) {
        if (chart.refusedEdits.contains({key, value})) {
            refuse("an edit that has no place in the figure");
        }
        words.flag("--" + key, value);
    }
}

std::string withPageAndOutput(CommandWords& words, const PageSetup& page, const std::string& output) {
    words.flag("--size", page.size).flag("--font-size", Value(page.textPoints.value_or(unknown)).toString());
    return words.flag("--dpi", page.dpi ? std::to_string(*page.dpi) : "").add("-o").add(output).line();
}

} // namespace

std::string boardCommandLine(const std::string& workspace, const std::string& board, const PageSetup& page,
                             const std::string& output) {
    return withPageAndOutput(CommandWords().add("ringside").add("plot").add(workspace).flag("--figure", board), page,
                             output);
}

std::string plotCommandLine(const Analysis& analysis, const Chart& chart, const std::vector<Source>& sources,
                            const Overrides& overrides, const PageSetup& page, const std::string& output) {
    const ViewSpec& spec = analysis.spec;
    CommandWords words;
    words.add("ringside").add("plot").add(spec.view);
    View view = *analysis.view;
    view.kind = analysis.subject.kind;
    addSources(words, sources, overrides, view);
    if (std::ranges::count(allViews(), spec.view, &View::name) > 1 || !analysis.view->kind) {
        words.flag("--kind", kindName(analysis.subject.kind));
    }
    addConditions(words, analysis);
    for (const auto& [key, value] : spec.settings()) {
        if (isOneOf(key, Spellings{"x", "y", "by", "stat"})) {
            words.flag("--" + key, value);
        } else {
            words.flag("--option", fmt::format("{}={}", key, value));
        }
    }
    addEdits(words, spec.edits, chart);
    return withPageAndOutput(words, page, output);
}

} // namespace ringside
