#pragma once

#include "core/workspace/workspace.h"

#include <QObject>

namespace ringside {

class Explorer;
class SourceList;
class SourceLoader;
class PageStack;

/// Saves the window's sources and views as a workspace, and opens one in their place.
class WorkspaceKeeper : public QObject {
    Q_OBJECT

public:
    WorkspaceKeeper(SourceList& list, SourceLoader& loader, Explorer& explorer, PageStack& pages);

    void open(const QString& path);
    /// Asks where, the first time.
    void save();
    void saveAs();
    /// The path of the workspace, if as it was saved it would draw what is in front on that page. Else empty.
    std::string pathIfSaved(const PageSetup& page) const;

signals:
    /// It was opened or saved.
    void used(const QString& path);
    void status(const QString& message);
    void failed(const QString& path, const QString& cause);

private:
    void saveTo(const QString& path);
    void remember(Workspace workspace, const QString& path);

    SourceList& m_list;
    SourceLoader& m_loader;
    Explorer& m_explorer;
    PageStack& m_pages;
    QString m_path;
    /// As it was last opened or saved.
    Workspace m_saved;
};

} // namespace ringside
