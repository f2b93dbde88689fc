#include "ui/common/background_job.h"

#include "core/base/error.h"
#include "ui/common/window_wording.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace ringside {

void BackgroundJob::start(Work work, std::function<void(const QString&)> failed) {
    cancel();
    m_stop = {};
    // The token is the ticket too: once it is stopped, the result is stale.
    const std::stop_token stop = m_stop.get_token();
    auto* watcher = new QFutureWatcher<Finish>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [watcher, stop] {
        watcher->deleteLater();
        if (!stop.stop_requested()) {
            watcher->result()();
        }
    });
    watcher->setFuture(QtConcurrent::run([work = std::move(work), failed = std::move(failed), stop]() -> Finish {
        try {
            return work(stop);
        } catch (const std::exception& error) {
            return [failed, message = QString::fromStdString(windowText(messageOf(error)))] { failed(message); };
        }
    }));
}

} // namespace ringside
