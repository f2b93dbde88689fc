#pragma once

#include "core/formats/open.h"
#include "ui/common/background_job.h"

#include <QTimer>

namespace ringside {

class SourceList;
class SourceLoader;

/// Reloads the sources that are selected or on a board when their files change.
class SourceWatcher : public QObject {
    Q_OBJECT

public:
    SourceWatcher(SourceList& list, SourceLoader& loader);

    /// Links are downloaded again.
    void reloadInUse();
    void setEnabled(bool enabled);

signals:
    void status(const QString& message);

private:
    void look();
    void reloadChanged(const std::map<std::string, std::uint64_t>& stamps);
    void reload(std::vector<Source> sources);

    SourceList& m_list;
    SourceLoader& m_loader;
    QTimer m_timer;
    BackgroundJob m_job;
    /// The stamps that a reload was last started for, so that one which is cancelled is not started again.
    std::map<std::string, std::uint64_t> m_tried;
    bool m_looking = false;
};

} // namespace ringside
