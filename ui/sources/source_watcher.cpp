#include "ui/sources/source_watcher.h"

#include "core/io/storage/changes.h"
#include "ui/sources/source_list.h"
#include "ui/sources/source_loader.h"

#include <QElapsedTimer>
#include <QTime>

namespace ringside {
namespace {

/// Looking and reloading take at most a twentieth of the time, however large the source.
int pauseAfter(const QElapsedTimer& work) {
    return static_cast<int>(std::clamp<qint64>(20 * work.elapsed(), 1000, 600'000));
}

} // namespace

SourceWatcher::SourceWatcher(SourceList& list, SourceLoader& loader) : m_list(list), m_loader(loader) {
    m_timer.setInterval(1000);
    connect(&m_timer, &QTimer::timeout, this, &SourceWatcher::look);
}

void SourceWatcher::setEnabled(bool enabled) {
    enabled ? m_timer.start() : m_timer.stop();
}

void SourceWatcher::look() {
    Names paths;
    for (const Source& source : m_list.sourcesInUse()) {
        if (source.held.empty() && source.path.starts_with('/')) {
            paths.push_back(source.path);
        }
    }
    if (paths.empty() || m_looking || m_loader.isBusy()) {
        return;
    }
    m_looking = true;
    m_job.start(
        [this, paths](const std::stop_token& stop) {
            QElapsedTimer work;
            work.start();
            std::map<std::string, std::uint64_t> stamps;
            for (const std::string& path : paths) {
                stamps[path] = stampOf(path, stop);
            }
            return [this, stamps, pause = pauseAfter(work)] {
                m_looking = false;
                m_timer.setInterval(pause);
                reloadChanged(stamps);
            };
        },
        [this](const QString& /*cause*/) { m_looking = false; });
}

void SourceWatcher::reloadChanged(const std::map<std::string, std::uint64_t>& stamps) {
    std::vector<Source> changed = m_list.sourcesInUse();
    std::erase_if(changed, [&](const Source& source) {
        const auto now = stamps.find(source.path);
        const auto tried = m_tried.find(source.path);
        return now == stamps.end() || now->second == source.stamp ||
               (tried != m_tried.end() && tried->second == now->second);
    });
    if (!changed.empty() && !m_loader.isBusy()) {
        m_tried = stamps;
        reload(changed);
    }
}

void SourceWatcher::reloadInUse() {
    reload(m_list.sourcesInUse());
}

void SourceWatcher::reload(std::vector<Source> sources) {
    for (Source& source : sources) {
        source.staysWhole = true;
        source.held.resize(source.link.empty() ? source.held.size() : 0);
    }
    QElapsedTimer work;
    work.start();
    m_loader.load(sources, [this, work](const std::vector<Source>& read) {
        m_timer.setInterval(pauseAfter(work));
        m_list.replace(read);
        emit status("Reloaded at " + QTime::currentTime().toString() + ".");
    });
}

} // namespace ringside
