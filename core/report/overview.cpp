#include "core/report/overview.h"

#include "core/base/error.h"

#include <algorithm>
#include <array>
#include <set>

namespace ringside {

namespace {

constexpr std::size_t mostTroublesOfView = 3;

Highlight highlightOf(const std::vector<Candidate>& candidates, std::size_t place) {
    const Analysis& analysis = *candidates[place].analysis;
    const ViewResult& result = analysis.result;
    Highlight highlight{place, newsIn(result), {}, result.finding};
    if (const std::size_t caveat = result.finding.rfind(result.caveat);
        result.news != News::Ordinary && !result.caveat.empty() && caveat != std::string::npos) {
        highlight.trouble = result.caveat;
        highlight.finding = trim(highlight.finding.erase(caveat));
    } else if (result.news == News::Ordinary && highlight.news != News::Ordinary) {
        highlight.trouble =
            capitalised(std::ranges::find(result.notes, Message::Severity::Warning, &Message::severity)->text);
    }
    highlight.trouble = analysis.spec.edits.style.renamedInProse(highlight.trouble);
    highlight.finding = analysis.spec.edits.style.renamedInProse(highlight.finding);
    return highlight;
}

const std::string& headlineOf(const Highlight& highlight) {
    return highlight.trouble.empty() ? highlight.finding : highlight.trouble;
}

/// `told` has the headlines of earlier views, which often share a trouble.
void addHighlightsOfView(std::vector<Highlight> ofView, const Highlight& usual, std::set<std::string>& told,
                         std::vector<Highlight>& chosen) {
    std::erase_if(
        ofView, [&told](const Highlight& one) { return one.news == News::Ordinary || told.contains(headlineOf(one)); });
    std::ranges::stable_sort(ofView, std::greater(), &Highlight::news);
    std::set<std::string> own;
    const std::size_t before = chosen.size();
    for (const Highlight& troubled : ofView) {
        if (own.insert(headlineOf(troubled)).second && chosen.size() - before < mostTroublesOfView) {
            chosen.push_back(troubled);
        } else {
            ++chosen.back().moreTroubled;
        }
    }
    if (ofView.empty() && !told.contains(usual.finding)) {
        chosen.push_back({usual.candidate, News::Ordinary, {}, join({usual.finding, usual.trouble}, " ")});
        own.insert(usual.finding);
    }
    told.merge(own);
}

} // namespace

std::string_view wordsOf(News news) {
    constexpr std::array words{"", "Caution", "Problem"};
    return words.at(static_cast<std::size_t>(news));
}

std::string describeOthers(const Highlight& highlight) {
    const std::size_t count = highlight.moreTroubled;
    return count == 0 ? ""
                      : fmt::format("{} {} trouble too.", countOf(count, "more slice"), count == 1 ? "has" : "have");
}

News newsIn(const ViewResult& result) {
    return std::max(result.news, newsOf(false, std::ranges::count(result.notes, Message::Severity::Warning,
                                                                  &Message::severity) > 0));
}

std::vector<Highlight> highlightsOf(const std::vector<Candidate>& candidates) {
    std::vector<Highlight> chosen;
    std::set<std::string> told;
    for (std::size_t place = 0; place < candidates.size();) {
        std::vector<Highlight> ofView;
        std::size_t usual = 0;
        for (const View* view = candidates[place].analysis->view;
             place < candidates.size() && candidates[place].analysis->view == view; ++place) {
            usual = candidates[place].isUsual ? ofView.size() : usual;
            ofView.push_back(highlightOf(candidates, place));
        }
        addHighlightsOfView(ofView, ofView[usual], told, chosen);
    }
    // What a view has found matters more than a warning about its method.
    std::ranges::stable_sort(chosen, std::greater(), [&candidates](const Highlight& one) {
        return std::pair(one.news, candidates[one.candidate].analysis->result.news);
    });
    return chosen;
}

ViewSurvey surveyView(const View& view, const Datasets& datasets, const Exploration& exploration, SubjectCache& cache,
                      const std::stop_token& stop) {
    ViewSurvey survey{viewKey(view)};
    try {
        ViewSpec spec = exploration.specOf(view);
        // An overview is of all the data, wherever the user has been looking.
        spec.slice.clear();
        spec.brush.clear();
        const SlicedView sliced(datasetsFor(view, datasets), spec, &cache);
        const std::size_t count = sliced.slices().size();
        const std::size_t usual = sliced.chosen();
        survey.unseen = count - std::min(count, ViewSurvey::mostSlices);
        for (std::size_t step = 0; step < count - survey.unseen; ++step) {
            throwIfStopped(stop);
            Analysis analysis = sliced.analyse((usual + step) % count);
            const ViewResult& result = analysis.result;
            if (result.table.rowCount() > 0 && !result.trivial &&
                (survey.slices.empty() || newsIn(result) != News::Ordinary)) {
                survey.slices.push_back(std::move(analysis));
            }
        }
    } catch (const Error& error) {
        survey.failure = error.what();
    }
    return survey;
}

} // namespace ringside
