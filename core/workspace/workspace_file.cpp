// A workspace as JSON. docs/window.md has the format.

#include "core/base/error.h"
#include "core/workspace/stored_document.h"
#include "core/workspace/workspace.h"

#include <array>
#include <filesystem>

namespace ringside {
namespace {

namespace fs = std::filesystem;

/// It added edits, boards and the parts of sources, which version 1 would drop without a word.
constexpr int newestVersion = 2;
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

Document write(const SourcePart& part, const Paths& paths) {
    return {{"kind", part.kind ? kindName(*part.kind) : ""}, {"path", paths.stored(part.path)}};
}

SourcePart readPart(const Document& part, const Paths& paths) {
    const std::string kind = part.at("kind");
    return {kind.empty() ? std::nullopt : std::optional(kindNamed(kind)), paths.restored(part.at("path"))};
}

/// A `ListedSource` and a `SourceChoice` have their parts under the same keys.
template <typename Chosen>
Document withParts(Document stored, const Chosen& chosen, const Paths& paths) {
    for (const SourcePart& part : chosen.parts) {
        stored["parts"].push_back(write(part, paths));
    }
    if (chosen.baselinePart) {
        stored["baseline_part"] = write(*chosen.baselinePart, paths);
    }
    return stored;
}

template <typename Chosen>
Chosen withPartsRead(Chosen chosen, const Document& stored, const Paths& paths) {
    for (const Document& part : stored.value("parts", Document::array())) {
        chosen.parts.push_back(readPart(part, paths));
    }
    if (stored.contains("baseline_part")) {
        chosen.baselinePart = readPart(stored.at("baseline_part"), paths);
    }
    return chosen;
}

Document writePane(const Exploration& exploration, const View& pane, const Paths& paths) {
    Document stored{{"view", viewKey(pane)}, {"slice", write(exploration.specOf(pane).slice, paths)}};
    for (const SourceChoice& choice : exploration.sourcesOf(pane)) {
        stored["sources"].push_back(
            withParts({{"path", paths.stored(choice.address)}, {"baseline", choice.isBaseline}}, choice, paths));
    }
    return stored;
}

/// The keys that version 2 added, less those that would be empty.
Document writeFigures(const Exploration& exploration, const Paths& paths) {
    Document figures = Document::object();
    for (const auto& [key, spec] : exploration.views) {
        if (spec.edits != Edits()) {
            figures["edits"][key] = storedEdits(spec.edits);
        }
    }
    if (exploration.style != Style()) {
        figures["style"] = storedEdits({.style = exploration.style});
    }
    for (const NamedBoard& board : exploration.boards) {
        Document panes = Document::array();
        for (const View& pane : exploration.viewsOfPage(boardKey(board.name))) {
            panes.push_back(writePane(exploration, pane, paths));
        }
        figures["boards"].push_back({{"name", board.name},
                                     {"title", board.layout.title},
                                     {"columns", board.layout.columns},
                                     {"shares_axes", board.layout.sharesAxes},
                                     {"edits", storedEdits(board.edits)},
                                     {"panes", panes}});
    }
    for (const auto& [key, page] : exploration.pages) {
        figures["pages"][key] = {{"size", page.size},
                                 {"dpi", page.dpi ? Document(*page.dpi) : Document()},
                                 {"font_size", page.textPoints ? Document(*page.textPoints) : Document()}};
    }
    return figures;
}

void readBoard(const Document& stored, const Paths& paths, Exploration& exploration) {
    NamedBoard board{stored.at("name"),
                     {},
                     {stored.at("title"), stored.at("columns"), stored.at("shares_axes")},
                     editsFrom(stored.at("edits"))};
    if (exploration.boardOf(boardKey(board.name)) != nullptr || stored.at("panes").size() > mostBoardCharts) {
        throw Error("the board {} is there twice, or has more than {} views", excerpt(board.name), mostBoardCharts);
    }
    for (const Document& pane : stored.at("panes")) {
        const std::string& key = board.panes.emplace_back(pane.at("view"));
        if (const std::optional<View> view = viewOfKey(key); !view || view->pane == 0) {
            throw Error("the board {} has {}, which is no view", excerpt(board.name), excerpt(key));
        }
        exploration.views[key].slice = readFilters(pane.at("slice"), paths);
        for (const Document& source : pane.value("sources", Document::array())) {
            const SourceChoice choice{.address = paths.restored(source.at("path")),
                                      .isBaseline = source.at("baseline")};
            exploration.paneSources[key].push_back(withPartsRead(choice, source, paths));
        }
    }
    exploration.boards.push_back(std::move(board));
}

void readFigures(const Document& state, const Paths& paths, Exploration& exploration) {
    const auto part = [&state](const char* key) { return state.value(key, Document::object()); };
    for (const Document edits = part("edits"); const auto& view : edits.items()) {
        exploration.views[view.key()].edits = editsFrom(view.value());
    }
    exploration.style = editsFrom(part("style")).style;
    for (const Document& board : part("boards")) {
        readBoard(board, paths, exploration);
    }
    for (const Document pages = part("pages"); const auto& stored : pages.items()) {
        PageSetup& page = exploration.pages[stored.key()] = {stored.value().at("size")};
        if (const Document& dpi = stored.value().at("dpi"); !dpi.is_null()) {
            page.dpi = dpi.get<int>();
        }
        if (const Document& points = stored.value().at("font_size"); !points.is_null()) {
            page.textPoints = points.get<double>();
        }
    }
}

Document write(const ListedSource& entry, const Paths& paths) {
    const Source& source = entry.source;
    Document facts = Document::array();
    for (const Override& fact : source.facts) {
        const std::string file = fact.onlyPath();
        facts.push_back({{file.empty() ? "glob" : "file", file.empty() ? fact.glob : paths.stored(file)},
                         {"name", fact.name},
                         {"value", fact.value.toString()}});
    }
    return withParts({{"path", paths.stored(addressOf(source))},
                      {"name", source.name},
                      {"shown", entry.shown},
                      {"baseline", source.isBaseline},
                      {"facts", facts}},
                     entry, paths);
}

ListedSource readEntry(const Document& entry, const Paths& paths) {
    Source source{.path = paths.restored(entry.at("path")),
                  .name = entry.at("name"),
                  .isBaseline = entry.value("baseline", false),
                  .staysWhole = true};
    for (const Document& fact : entry.at("facts")) {
        const Override stated =
            storedOverride(fact.value("glob", ""), fact.at("name"), fact.at("value").get<std::string>());
        source.facts.push_back(fact.contains("file") ? stated.forPath(paths.restored(fact.at("file"))) : stated);
    }
    return withPartsRead(ListedSource{source, entry.at("shown")}, entry, paths);
}

} // namespace

Names saveWorkspace(const Workspace& workspace, const std::string& path) {
    const Paths paths(path);
    const Document figures = writeFigures(workspace.exploration, paths);
    const auto hasParts = [](const ListedSource& listed) { return !listed.parts.empty() || listed.baselinePart; };
    // A workspace that needs nothing new stays open to older releases.
    const int version = figures.empty() && std::ranges::none_of(workspace.sources, hasParts) ? 1 : newestVersion;
    Document document{{"format", "ringside-workspace"}, {"format_version", version}, {"sources", Document::array()}};
    Names leftOut;
    for (const ListedSource& entry : workspace.sources) {
        if ((entry.source.held.empty() && !isLink(entry.source.path)) || !entry.source.link.empty()) {
            document["sources"].push_back(write(entry, paths));
        } else {
            leftOut.push_back(entry.source.path);
        }
    }
    document["view"] = workspace.view;
    document.update(write(workspace.exploration, paths));
    document.update(figures);
    saveDocument(document, path);
    return leftOut;
}

Workspace loadWorkspace(const std::string& path) {
    const Paths paths(path);
    Workspace workspace;
    loadDocument(path, "workspace", newestVersion, [&](const Document& document) {
        workspace = {.exploration = readExploration(document, paths), .view = document.at("view")};
        readFigures(document, paths, workspace.exploration);
        for (const Document& entry : document.at("sources")) {
            workspace.sources.push_back(readEntry(entry, paths));
        }
    });
    return workspace;
}

} // namespace ringside
