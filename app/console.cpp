#include "app/console.h"

#include "core/data/error.h"
#include "ui/common/download.h"

#include <QCoreApplication>

#include <algorithm>
#include <iostream>

namespace ringside {

void tell(std::string_view line) {
    std::cerr << printable(line) + "\n";
}

void flushOutput() {
    if (!std::cout.flush()) {
        throw Error("cannot write to standard output");
    }
}

std::vector<Source> openAndTell(const Request& request) {
    // Qt's networking needs an application, which other inputs are spared.
    QtArguments arguments(request);
    std::optional<QCoreApplication> application;
    if (std::ranges::any_of(request.paths, isLink)) {
        application.emplace(arguments.count(), arguments.values());
    }
    std::vector<Source> sources = openSources(sourcesAt(request.paths), request.overrides, {}, download);
    for (const Problem& problem : problemsOf(sources)) {
        tell(problem.toString());
    }
    const Datasets datasets = datasetsOf(sources);
    for (const Override& fact : request.overrides) {
        if (!fact.glob.empty() &&
            std::ranges::none_of(datasets, [&fact](const auto& dataset) { return fact.appliesTo(dataset->path); })) {
            tell(
                fmt::format("warning: no opened file matches {}, so its {} is not set", excerpt(fact.glob), fact.name));
        }
    }
    return sources;
}

QtArguments::QtArguments(const Request& request, Names options) : m_words(std::move(options)) {
    m_words.insert(m_words.begin(), request.program);
    for (std::string& word : m_words) {
        m_pointers.push_back(word.data());
    }
    m_count = static_cast<int>(m_pointers.size());
    m_pointers.push_back(nullptr);
}

} // namespace ringside
