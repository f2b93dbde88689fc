#include "ui/shell/workspace_keeper.h"

#include "core/base/error.h"
#include "ui/common/widgets.h"
#include "ui/explore/explorer.h"
#include "ui/navigation/page_stack.h"
#include "ui/sources/source_list.h"
#include "ui/sources/source_loader.h"

#include <QFileDialog>
#include <QMessageBox>

namespace ringside {

namespace {

/// What took the user work to make, unlike a filter or a zoom.
auto authoredIn(const Exploration& state) {
    std::map<std::string, Edits> edits;
    for (const auto& [key, spec] : state.views) {
        Edits own = spec.edits;
        own.hiddenSeries.clear();
        if (own != Edits()) {
            edits[key] = own;
        }
    }
    return std::tuple(edits, state.style, state.boards, state.paneSources);
}

auto choiceIn(const ListedSource& listed) {
    const Source& source = listed.source;
    return std::tuple(source.path, source.isBaseline, listed.shown, listed.parts, listed.baselinePart);
}

} // namespace

WorkspaceKeeper::WorkspaceKeeper(SourceList& list, SourceLoader& loader, Explorer& explorer, PageStack& pages)
    : m_list(list), m_loader(loader), m_explorer(explorer), m_pages(pages) {
    connect(&explorer, &Explorer::changed, this, [this] {
        if (authoredIn(m_explorer.state()) != authoredIn(m_saved.exploration)) {
            m_list.window()->setWindowModified(true);
        }
    });
}

std::string WorkspaceKeeper::pathIfSaved(const PageSetup& page) const {
    // The command states the page itself, and the workspace fills in only what that leaves open.
    Exploration now = m_explorer.state();
    now.pages = m_saved.exploration.pages;
    const bool isSaved = now == m_saved.exploration && page.orElse(now.pages[m_pages.currentKey()]) == page &&
                         !m_list.window()->isWindowModified() &&
                         std::ranges::equal(m_list.entries(), m_saved.sources, {}, choiceIn, choiceIn);
    return isSaved ? m_path.toStdString() : "";
}

void WorkspaceKeeper::open(const QString& path) {
    Workspace workspace;
    try {
        workspace = loadWorkspace(path.toStdString());
    } catch (const Error& error) {
        emit failed(path, error.what());
        return;
    }
    if (m_list.window()->isWindowModified() && !m_list.isEmpty() &&
        QMessageBox::question(
            m_list.window(), "Ringside",
            "Your edits, boards, names or counts are not saved. Open the workspace in their place?") !=
            QMessageBox::Yes) {
        return;
    }
    std::vector<Source> sources;
    std::ranges::transform(workspace.sources, std::back_inserter(sources), &ListedSource::source);
    m_loader.load(sources, [this, workspace, path](const std::vector<Source>& read) {
        std::vector<ListedSource> entries = workspace.sources;
        for (std::size_t at = 0; at < entries.size(); ++at) {
            entries[at].source = read[at];
        }
        remember({entries, workspace.exploration}, path);
        m_explorer.restore(workspace.exploration);
        m_list.restore(entries);
        m_pages.showPage(workspace.view);
        emit used(path);
        emit status("Opened " + path);
    });
}

void WorkspaceKeeper::remember(Workspace workspace, const QString& path) {
    for (ListedSource& listed : workspace.sources) {
        listed.source.datasets.clear();
    }
    m_saved = std::move(workspace);
    m_path = path;
}

void WorkspaceKeeper::save() {
    m_path.isEmpty() ? saveAs() : saveTo(m_path);
}

void WorkspaceKeeper::saveAs() {
    QFileDialog* dialog = saveDialog(m_list.window(), "Save workspace", "Ringside workspace (*.ringside)",
                                     m_path.isEmpty() ? "workspace.ringside" : m_path);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        // It is known by its suffix, which the dialog adds only to a name with no dot.
        const QString suffix = QString::fromUtf8(workspaceSuffix);
        saveTo(path.endsWith(suffix) ? path : path + suffix);
    });
}

void WorkspaceKeeper::saveTo(const QString& path) {
    Workspace workspace{m_list.entries(), m_explorer.state(), m_pages.currentPage() ? m_pages.currentKey() : ""};
    // What the command line said must hold when the workspace is opened without it.
    for (ListedSource& entry : workspace.sources) {
        Overrides& facts = entry.source.facts;
        Overrides given = m_loader.overrides();
        std::erase_if(given, [&facts](const Override& fact) { return std::ranges::count(facts, fact) > 0; });
        facts.insert(facts.begin(), given.begin(), given.end());
    }
    try {
        const Names leftOut = saveWorkspace(workspace, path.toStdString());
        remember(workspace, path);
        emit used(path);
        emit status("Saved " + path);
        if (!leftOut.empty()) {
            emit failed(
                path,
                QString::fromStdString(
                    "Saved without " + join(leftOut, ", ") +
                    ": pasted text, pipes and links with a query may hold secrets, so save them as files first."));
        }
    } catch (const Error& error) {
        emit failed(path, error.what());
    }
}

} // namespace ringside
