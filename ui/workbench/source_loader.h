#pragma once

#include "core/read/open.h"

#include <QWidget>

class QMimeData;

namespace ringside {

class BackgroundJob;

/// Reads sources off the GUI thread. While it does, it shows as a busy bar with a button that cancels.
class SourceLoader : public QWidget {
    Q_OBJECT

public:
    /// `overrides` apply to all that is opened.
    explicit SourceLoader(Overrides overrides);

    /// Each returns at once.
    void open(const QStringList& paths);
    /// Dropped or pasted files, links or text.
    void open(const QMimeData& content);
    /// Reads them again, with more facts about them.
    void reopen(std::vector<Source> sources, const Overrides& facts);

    static bool canOpen(const QMimeData& content);
    const Overrides& overrides() const { return m_overrides; }

signals:
    void opened(const std::vector<ringside::Source>& sources);
    void failed(const QString& path, const QString& cause);
    void status(const QString& message);

private:
    void load(const std::vector<Source>& sources);
    void end(BackgroundJob* job);

    Overrides m_overrides;
    QList<BackgroundJob*> m_jobs;
    int m_pastes = 0;
};

} // namespace ringside
