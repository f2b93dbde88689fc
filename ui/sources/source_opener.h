#pragma once

#include "core/formats/open.h"

#include <QObject>

class QMimeData;

namespace ringside {

class SourceList;
class SourceLoader;

/// Every way in which sources get into the list, or are told more about themselves.
class SourceOpener : public QObject {
    Q_OBJECT

public:
    SourceOpener(SourceList& list, SourceLoader& loader) : m_list(list), m_loader(loader) {}

    void open(const QStringList& paths);
    void openExamples();
    /// Dropped or pasted files, links or text.
    void openContent(const QMimeData& content);
    static bool canOpen(const QMimeData& content);
    /// Reads them again, with more facts about them.
    void reopen(std::vector<Source> sources, const Overrides& facts);

    void askForPaths(bool folder);
    void askForLink();
    void askForCounts();
    void askForMapping(const Dataset& plain);

signals:
    /// With those that could not be opened.
    void opened(const std::vector<ringside::Source>& sources);
    void workspaceChosen(const QString& path);
    void status(const QString& message);

private:
    void add(const std::vector<Source>& sources);

    SourceList& m_list;
    SourceLoader& m_loader;
    int m_pastes = 0;
};

} // namespace ringside
