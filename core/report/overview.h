#pragma once

#include "core/workspace/exploration.h"

#include <stop_token>

namespace ringside {

/// One slice of a view that an overview could show.
struct Candidate {
    const Analysis* analysis = nullptr;
    /// The view opens on this slice.
    bool isUsual = false;
};

/// A card of an overview.
struct Highlight {
    /// Its place among the candidates.
    std::size_t candidate = 0;
    News news = News::Ordinary;
    /// What is wrong, where the finding does not begin with it.
    std::string trouble;
    std::string finding;
    /// How many more slices of the view have trouble, and no card.
    std::size_t moreTroubled = 0;
};

/// "Problem", "Caution", or nothing.
std::string_view wordsOf(News news);
/// "3 more slices have trouble too." Empty if none has.
std::string describeOthers(const Highlight& highlight);

/// With the warnings among its notes counted.
News newsIn(const ViewResult& result);

/// The slices with trouble, worst first and each trouble once, and then one slice of every other view.
/// The candidates of a view must follow one another.
std::vector<Highlight> highlightsOf(const std::vector<Candidate>& candidates);

/// What was found in the slices of one view.
struct ViewSurvey {
    static constexpr std::size_t mostSlices = 100;

    std::string key;
    /// The slices that are worth a card: the first that has something to say, and then those with trouble. None if the
    /// view has nothing to say.
    std::vector<Analysis> slices;
    /// How many there were beyond the `mostSlices` that were looked at.
    std::size_t unseen = 0;
    /// The cause, if it could not be analysed.
    std::string failure;
};

/// Throws Cancelled when stopped.
ViewSurvey surveyView(const View& view, const Datasets& datasets, const Exploration& exploration, SubjectCache& cache,
                      const std::stop_token& stop);

} // namespace ringside
