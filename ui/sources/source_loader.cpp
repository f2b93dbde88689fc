#include "ui/sources/source_loader.h"

#include "core/io/storage/changes.h"
#include "ui/common/background_job.h"
#include "ui/common/download.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

#include <atomic>

namespace ringside {

SourceLoader::SourceLoader(Overrides overrides) : m_overrides(std::move(overrides)), m_progress(new QProgressBar) {
    m_progress->setMaximumSize(180, 16);
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancelLoading");
    cancel->setText("Cancel &loading");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_progress);
    layout->addWidget(cancel);
    connect(cancel, &QToolButton::clicked, this, [this] {
        while (!m_jobs.isEmpty()) {
            end(m_jobs.front());
        }

        emit status("Loading was cancelled.");
    });
}

void SourceLoader::load(const std::vector<Source>& sources, const Done& done) {
    if (sources.empty()) {
        done({});
        return;
    }
    const std::string& first = sources.front().path;
    const QString name = QString::fromStdString(isLink(first) ? nameOfLink(first) : first);
    auto* job = m_jobs.emplace_back(new BackgroundJob(this));
    m_progress->setRange(0, 0);
    show();
    emit status(QString("Loading %1…").arg(sources.size() == 1 ? name : QString("%1 sources").arg(sources.size())));

    const auto percent = std::make_shared<std::atomic<int>>();
    auto* ticks = new QTimer(job);
    connect(ticks, &QTimer::timeout, this, [this, percent] {
        // With no range, the bar only shows that work goes on.
        m_progress->setRange(0, *percent > 0 ? 100 : 0);
        m_progress->setValue(*percent);
    });
    ticks->start(100);
    job->start(
        [this, job, sources, done, percent, overrides = m_overrides](const std::stop_token& stop) {
            std::vector<Source> stamped = sources;
            for (Source& source : stamped) {
                source.stamp = source.path.starts_with('/') && source.held.empty() ? stampOf(source.path, stop) : 0;
            }
            const auto count = [percent](std::size_t read, std::size_t all) {
                *percent = static_cast<int>(100 * read / std::max<std::size_t>(all, 1));
            };
            return [this, job, done, read = openSources(stamped, overrides, stop, download, count)] {
                end(job);
                done(read);
            };
        },
        [this, job, name](const QString& cause) {
            end(job);
            emit failed(name, cause);
        });
}

void SourceLoader::end(BackgroundJob* job) {
    job->cancel();
    job->deleteLater();
    m_jobs.removeOne(job);
    setVisible(isBusy());
}

} // namespace ringside
