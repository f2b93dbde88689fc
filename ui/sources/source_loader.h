#pragma once

#include "core/formats/open.h"

#include <QWidget>

class QProgressBar;

namespace ringside {

class BackgroundJob;

/// Reads sources off the GUI thread. While it does, it shows as a progress bar with a button that cancels.
class SourceLoader : public QWidget {
    Q_OBJECT

public:
    using Done = std::function<void(const std::vector<Source>&)>;

    /// `overrides` apply to all that is opened.
    explicit SourceLoader(Overrides overrides);

    /// Returns at once. Each source is stamped before it is read, so that no later change is missed.
    void load(const std::vector<Source>& sources, const Done& done);
    bool isBusy() const { return !m_jobs.isEmpty(); }
    const Overrides& overrides() const { return m_overrides; }

signals:
    void failed(const QString& path, const QString& cause);
    void status(const QString& message);

private:
    void end(BackgroundJob* job);

    Overrides m_overrides;
    QProgressBar* m_progress;
    QList<BackgroundJob*> m_jobs;
};

} // namespace ringside
