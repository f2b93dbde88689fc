#pragma once

#include <QObject>

namespace ringside {

class Explorer;
class SourceList;
class SourceLoader;
class ViewTabs;

/// Saves the window's sources and views as a workspace, and opens one in their place.
class WorkspaceKeeper : public QObject {
    Q_OBJECT

public:
    WorkspaceKeeper(SourceList& list, SourceLoader& loader, Explorer& explorer, ViewTabs& views)
        : m_list(list), m_loader(loader), m_explorer(explorer), m_views(views) {}

    void open(const QString& path);
    /// Asks where, the first time.
    void save();
    void saveAs();

signals:
    /// It was opened or saved.
    void used(const QString& path);
    void status(const QString& message);
    void failed(const QString& path, const QString& cause);

private:
    void saveTo(const QString& path);

    SourceList& m_list;
    SourceLoader& m_loader;
    Explorer& m_explorer;
    ViewTabs& m_views;
    QString m_path;
};

} // namespace ringside
