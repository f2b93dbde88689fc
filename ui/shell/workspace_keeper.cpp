#include "ui/shell/workspace_keeper.h"

#include "core/base/error.h"
#include "ui/common/widgets.h"
#include "ui/explore/explorer.h"
#include "ui/explore/view_page.h"
#include "ui/explore/view_tabs.h"
#include "ui/sources/source_list.h"
#include "ui/sources/source_loader.h"

#include <QFileDialog>
#include <QMessageBox>

namespace ringside {

void WorkspaceKeeper::open(const QString& path) {
    Workspace workspace;
    try {
        workspace = loadWorkspace(path.toStdString());
    } catch (const Error& error) {
        emit failed(path, error.what());
        return;
    }
    if (m_list.window()->isWindowModified() && m_list.count() > 0 &&
        QMessageBox::question(
            m_list.window(), "Ringside",
            "The names, counts or mappings that you entered are not saved. Open the workspace in their place?") !=
            QMessageBox::Yes) {
        return;
    }
    std::vector<Source> sources;
    std::ranges::transform(workspace.sources, std::back_inserter(sources), &Workspace::Entry::source);
    m_loader.load(sources, [this, workspace, path](const std::vector<Source>& read) {
        std::vector<Workspace::Entry> entries = workspace.sources;
        for (std::size_t at = 0; at < entries.size(); ++at) {
            entries[at].source = read[at];
        }
        m_path = path;
        m_explorer.restore(workspace.exploration);
        m_list.restore(entries);
        m_views.showView(workspace.view);
        emit used(path);
        emit status("Opened " + path);
    });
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
    const ViewPage* page = m_views.currentPage();
    Workspace workspace{m_list.entries(), m_explorer.state(), page ? viewKey(page->view()) : ""};
    // What the command line said must hold when the workspace is opened without it.
    for (Workspace::Entry& entry : workspace.sources) {
        Overrides& facts = entry.source.facts;
        Overrides given = m_loader.overrides();
        std::erase_if(given, [&facts](const Override& fact) { return std::ranges::count(facts, fact) > 0; });
        facts.insert(facts.begin(), given.begin(), given.end());
    }
    try {
        const Names leftOut = saveWorkspace(workspace, path.toStdString());
        m_path = path;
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
