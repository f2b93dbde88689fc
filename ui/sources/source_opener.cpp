#include "ui/sources/source_opener.h"

#include "core/workspace/workspace.h"
#include "ui/sources/counts_dialog.h"
#include "ui/sources/link_dialog.h"
#include "ui/sources/mapping_dialog.h"
#include "ui/sources/source_list.h"
#include "ui/sources/source_loader.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMimeData>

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

void SourceOpener::add(const std::vector<Source>& sources) {
    m_loader.load(sources, [this](const std::vector<Source>& read) {
        m_list.add(read);
        emit opened(read);
    });
}

void SourceOpener::open(const QStringList& paths) {
    Names absolute;
    for (const QString& path : paths) {
        const bool asItIs = path == "-" || isLink(path.toStdString());
        const QString whole = asItIs ? path : QDir(path).absolutePath();
        if (!asItIs && whole.toStdString().ends_with(workspaceSuffix) && !QFileInfo(whole).isDir()) {
            emit workspaceChosen(whole);
        } else {
            absolute.push_back(whole.toStdString());
        }
    }
    std::vector<Source> sources = sourcesAt(absolute);
    // One that is already open keeps what the user said about it.
    for (const ListedSource& entry : m_list.entries()) {
        if (const auto again = std::ranges::find(sources, entry.source.path, &Source::path); again != sources.end()) {
            again->name = entry.source.name;
            again->facts = entry.source.facts;
        }
    }
    if (!sources.empty()) {
        add(sources);
    }
}

void SourceOpener::openExamples() {
    const QDir examples(QCoreApplication::applicationDirPath() + "/../share/ringside/examples");
    QStringList paths;
    for (const QFileInfo& entry : examples.entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
        if (entry.fileName() != "README.md") {
            paths << entry.filePath();
        }
    }
    open(paths.isEmpty() ? QStringList{examples.path()} : paths);
}

bool SourceOpener::canOpen(const QMimeData& content) {
    return content.hasUrls() ? !pathsIn(content).isEmpty() : !content.text().trimmed().isEmpty();
}

void SourceOpener::openContent(const QMimeData& content) {
    if (!canOpen(content)) {
        emit status("There is no file, link or text to open.");
    } else if (const QStringList paths = pathsIn(content); !paths.isEmpty()) {
        open(paths);
    } else {
        // A selection often stops short of its last line end, which is no sign of a cut.
        std::string text = content.text().toStdString();
        text += text.ends_with('\n') ? "" : "\n";
        add({sourceOfText("Pasted text " + std::to_string(++m_pastes), std::move(text))});
    }
}

void SourceOpener::reopen(std::vector<Source> sources, const Overrides& facts) {
    if (facts.empty()) {
        return;
    }
    m_list.window()->setWindowModified(true);
    // Only a whole source can be read again, and these may be the parts of some that are shown.
    if (std::ranges::equal(sources, shownSources(m_list.entries()), {}, &Source::path, &Source::path)) {
        sources = m_list.selectedSources();
    }
    for (Source& source : sources) {
        std::ranges::copy_if(facts, std::back_inserter(source.facts), [&source](const Override& fact) {
            return std::ranges::any_of(source.datasets,
                                       [&fact](const auto& dataset) { return fact.appliesTo(dataset->path); }) ||
                   std::ranges::any_of(source.problems,
                                       [&fact](const Message& problem) { return fact.appliesTo(problem.file); });
        });
    }
    if (std::ranges::all_of(sources, [this](const Source& source) { return m_list.has(source.path); })) {
        // At once, so that a save or a reload during the load has the facts too.
        m_list.replace(sources);
        m_loader.load(sources, [this](const std::vector<Source>& read) {
            m_list.replace(read);
            emit status({});
        });
    } else {
        add(sources);
    }
}

void SourceOpener::askForPaths(bool folder) {
    auto* dialog = new QFileDialog(m_list.window(), folder ? "Open folder" : "Open");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, &SourceOpener::open);
    dialog->open();
}

void SourceOpener::askForLink() {
    auto* dialog = new LinkDialog(m_list.window());
    connect(dialog, &QDialog::accepted, this, [this, dialog] { open({QString::fromStdString(dialog->link())}); });
    dialog->open();
}

void SourceOpener::askForCounts() {
    const std::vector<Source> sources = m_list.selectedSources();
    const std::vector<StatedCount> counts = statedCounts(datasetsOf(shownSources(m_list.entries())));
    if (counts.empty()) {
        emit status("No selected source has a count to enter.");
        return;
    }
    Overrides given = m_loader.overrides();
    for (const Source& source : sources) {
        given.insert(given.end(), source.facts.begin(), source.facts.end());
    }
    auto* dialog = new CountsDialog(counts, given, m_list.window());
    connect(dialog, &QDialog::accepted, this, [this, dialog, sources] { reopen(sources, dialog->facts()); });
    dialog->open();
}

void SourceOpener::askForMapping(const Dataset& plain) {
    auto* dialog = new MappingDialog(plain, m_list.window());
    connect(dialog, &QDialog::accepted, this, [this, dialog, path = plain.path] {
        Overrides facts = dialog->facts();
        for (Override& fact : facts) {
            fact = fact.forPath(path);
        }
        reopen(m_list.selectedSources(), facts);
    });
    dialog->open();
}

} // namespace ringside
