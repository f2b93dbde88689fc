#include "ui/workbench/source_loader.h"

#include "ui/common/background_job.h"
#include "ui/common/download.h"

#include <QBoxLayout>
#include <QDir>
#include <QMimeData>
#include <QProgressBar>
#include <QToolButton>
#include <QUrl>

namespace ringside {
namespace {

/// The files and links in it: those of a file manager or a browser, or text that is nothing but paths and links.
QStringList pathsIn(const QMimeData& content) {
    QStringList paths;
    for (const QUrl& url : content.urls()) {
        if (url.isLocalFile() || isLink(url.toEncoded().toStdString())) {
            paths << (url.isLocalFile() ? url.toLocalFile() : QString::fromUtf8(url.toEncoded()));
        }
    }
    if (content.hasUrls()) {
        return paths;
    }
    const QString text = content.text();
    for (const QStringView line : QStringView(text).tokenize(u'\n', Qt::SkipEmptyParts)) {
        const QString path = line.trimmed().toString();
        if (!isLink(path.toStdString()) && (!path.startsWith('/') || !QFileInfo::exists(path))) {
            return {};
        }
        paths << path;
    }
    return paths;
}

} // namespace

SourceLoader::SourceLoader(Overrides overrides) : m_overrides(std::move(overrides)) {
    auto* busy = new QProgressBar;
    busy->setRange(0, 0);
    busy->setMaximumSize(160, 14);
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancelLoading");
    cancel->setText("Cancel loading");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(busy);
    layout->addWidget(cancel);
    connect(cancel, &QToolButton::clicked, this, [this] {
        while (!m_jobs.isEmpty()) {
            end(m_jobs.front());
        }
        emit status("Loading was cancelled.");
    });
}

void SourceLoader::open(const QStringList& paths) {
    Names absolute;
    for (const QString& path : paths) {
        const bool asItIs = path == "-" || isLink(path.toStdString());
        absolute.push_back((asItIs ? path : QDir(path).absolutePath()).toStdString());
    }
    load(sourcesAt(absolute));
}

bool SourceLoader::canOpen(const QMimeData& content) {
    return content.hasUrls() ? !pathsIn(content).isEmpty() : !content.text().trimmed().isEmpty();
}

void SourceLoader::open(const QMimeData& content) {
    if (!canOpen(content)) {
        emit status("There is no file, link or text to open.");
    } else if (const QStringList paths = pathsIn(content); !paths.isEmpty()) {
        open(paths);
    } else {
        // A selection often stops short of its last line end, which is no sign of a cut.
        std::string text = content.text().toStdString();
        text += text.ends_with('\n') ? "" : "\n";
        load({sourceOfText("Pasted text " + std::to_string(++m_pastes), std::move(text))});
    }
}

void SourceLoader::reopen(std::vector<Source> sources, const Overrides& facts) {
    for (Source& source : sources) {
        source.facts.insert(source.facts.end(), facts.begin(), facts.end());
    }
    load(sources);
}

void SourceLoader::load(const std::vector<Source>& sources) {
    if (sources.empty()) {
        return;
    }
    const std::string& first = sources.front().path;
    const QString name = QString::fromStdString(isLink(first) ? nameOfLink(first) : first);
    auto* job = m_jobs.emplace_back(new BackgroundJob(this));
    show();
    emit status(QString("Loading %1…").arg(sources.size() == 1 ? name : QString("%1 sources").arg(sources.size())));
    job->start(
        [this, job, sources, overrides = m_overrides](const std::stop_token& stop) {
            return [this, job, read = openSources(sources, overrides, stop, download)] {
                end(job);
                emit opened(read);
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
    setVisible(!m_jobs.isEmpty());
}

} // namespace ringside
