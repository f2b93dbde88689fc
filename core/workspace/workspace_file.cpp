// A workspace as JSON. docs/window.md has the format.

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/format_version.h"
#include "core/io/text/text_stream.h"
#include "core/workspace/workspace.h"

#include <nlohmann/json.hpp>

#include <array>
#include <filesystem>

namespace ringside {
namespace {

namespace fs = std::filesystem;
using Document = nlohmann::ordered_json;

constexpr int formatVersion = 1;
constexpr const char* formatName = "ringside-workspace";
/// In the order of Filter::Test.
const Names signs{"=", "!=", "<", "<=", ">", ">="};

/// Stores paths from the workspace's own folder, so that it can be moved with its data.
class Paths {
public:
    explicit Paths(const std::string& workspace) : m_folder(fs::absolute(workspace).lexically_normal().parent_path()) {}

    std::string stored(const std::string& path) const {
        return path.starts_with('/') ? fs::path(path).lexically_normal().lexically_proximate(m_folder).string() : path;
    }

    std::string restored(const std::string& path) const {
        if (path.empty() || isLink(path)) {
            return path;
        }
        const fs::path whole = (m_folder / path).lexically_normal();
        return whole.has_filename() ? whole : whole.parent_path();
    }

    /// A filter on a column of paths has paths as its values.
    Names convert(const std::string& column, Names values,
                  std::string (Paths::*direction)(const std::string&) const) const {
        if (column != "source" && column != "job_path") {
            return values;
        }
        const bool several = values.size() > 1;
        values.resize(values.size() - (several ? 1 : 0));
        for (std::string& value : values) {
            value = (this->*direction)(value);
        }
        if (several) {
            values.push_back(join(values, ","));
        }
        return values;
    }

private:
    fs::path m_folder;
};

Document write(const std::vector<Filter>& filters, const Paths& paths) {
    Document list = Document::array();
    for (const Filter& filter : filters) {
        list.push_back({{"column", filter.column},
                        {"test", signs.at(static_cast<std::size_t>(filter.test))},
                        {"values", paths.convert(filter.column, filter.values, &Paths::stored)}});
    }
    return list;
}

std::vector<Filter> readFilters(const Document& list, const Paths& paths) {
    std::vector<Filter> filters;
    for (const Document& filter : list) {
        const std::string column = filter.at("column");
        const auto sign = std::ranges::find(signs, filter.at("test").get<std::string>());
        const Names values = filter.at("values");
        if (sign == signs.end() || values.empty()) {
            throw Error("the filter on {} has no valid test or no values", excerpt(column));
        }
        filters.push_back(
            {column, static_cast<Filter::Test>(sign - signs.begin()), paths.convert(column, values, &Paths::restored)});
    }
    return filters;
}

Document write(const Exploration& exploration, const Paths& paths) {
    Document state{{"filters", write(exploration.filters, paths)},
                   {"excluded", Document::array()},
                   {"selection",
                    {{"kind", kindName(exploration.selection.kind)},
                     {"conditions", write(exploration.selection.conditions, paths)}}},
                   {"slices", Document::object()},
                   {"views", Document::object()}};
    for (const std::vector<Filter>& conditions : exploration.excluded) {
        state["excluded"].push_back(write(conditions, paths));
    }
    for (const auto& [kind, slice] : exploration.slices) {
        state["slices"][std::string(kindName(kind))] = write(slice, paths);
    }
    for (const auto& [key, spec] : exploration.views) {
        state["views"][key] = spec.settings();
    }
    return state;
}

Exploration readExploration(const Document& state, const Paths& paths) {
    const Document& selection = state.at("selection");
    Exploration exploration{.filters = readFilters(state.at("filters"), paths),
                            .selection = {kindNamed(selection.at("kind").get<std::string>()),
                                          readFilters(selection.at("conditions"), paths)}};
    for (const Document& conditions : state.at("excluded")) {
        exploration.excluded.push_back(readFilters(conditions, paths));
    }
    for (const auto& slice : state.at("slices").items()) {
        exploration.slices[kindNamed(slice.key())] = readFilters(slice.value(), paths);
    }
    for (const auto& view : state.at("views").items()) {
        ViewSpec& spec = exploration.views[view.key()];
        for (const auto& setting : view.value().items()) {
            spec.set(setting.key(), setting.value().get<std::string>());
        }
    }
    return exploration;
}

Document write(const Workspace::Entry& entry, const Paths& paths) {
    const Source& source = entry.source;
    Document facts = Document::array();
    for (const Override& fact : source.facts) {
        const std::string file = fact.onlyPath();
        facts.push_back({{file.empty() ? "glob" : "file", file.empty() ? fact.glob : paths.stored(file)},
                         {"name", fact.name},
                         {"value", fact.value.toString()}});
    }
    return {{"path", source.link.empty() ? paths.stored(source.path) : source.link},
            {"name", source.name},
            {"shown", entry.shown},
            {"baseline", source.isBaseline},
            {"facts", facts}};
}

Workspace::Entry readEntry(const Document& entry, const Paths& paths) {
    Source source{.path = paths.restored(entry.at("path")),
                  .name = entry.at("name"),
                  .isBaseline = entry.value("baseline", false)};
    for (const Document& fact : entry.at("facts")) {
        const Override stated =
            storedOverride(fact.value("glob", ""), fact.at("name"), fact.at("value").get<std::string>());
        source.facts.push_back(fact.contains("file") ? stated.forPath(paths.restored(fact.at("file"))) : stated);
    }
    return {source, entry.at("shown")};
}

} // namespace

Names saveWorkspace(const Workspace& workspace, const std::string& path) {
    const Paths paths(path);
    Document document{{"format", formatName}, {"format_version", formatVersion}, {"sources", Document::array()}};
    Names leftOut;
    for (const Workspace::Entry& entry : workspace.sources) {
        if ((entry.source.held.empty() && !isLink(entry.source.path)) || !entry.source.link.empty()) {
            document["sources"].push_back(write(entry, paths));
        } else {
            leftOut.push_back(entry.source.path);
        }
    }
    document["view"] = workspace.view;
    document.update(write(workspace.exploration, paths));
    try {
        replaceFile(path, document.dump(2) + "\n");
    } catch (const Document::exception&) {
        throw Error("{}: cannot write: a path or a name is not UTF-8", path);
    }
    return leftOut;
}

Workspace loadWorkspace(const std::string& path) {
    constexpr std::size_t largestBytes = std::size_t{64} << 20U;
    constexpr int deepestNesting = 16;
    const auto limitDepth = [](int depth, Document::parse_event_t /*event*/, Document& /*value*/) {
        return depth <= deepestNesting ? true : throw Error("not a Ringside workspace");
    };
    try {
        const Document document =
            Document::parse(readWholeText(Input(fileOnDisk(path), {}, {}), largestBytes), limitDepth);
        if (!document.is_object() || document.value("format", "") != formatName) {
            throw Error("not a Ringside workspace");
        }
        refuseIfNewer("workspace", document.at("format_version"), formatVersion);
        const Paths paths(path);
        Workspace workspace{.exploration = readExploration(document, paths), .view = document.at("view")};
        for (const Document& entry : document.at("sources")) {
            workspace.sources.push_back(readEntry(entry, paths));
        }
        return workspace;
    } catch (const Document::exception& error) {
        const std::string_view cause = error.what();
        throw Error("the workspace is damaged:{}",
                    cause.substr(0, cause.find("; last read")).substr(cause.find(']') + 1));
    }
}

} // namespace ringside
