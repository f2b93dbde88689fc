#include "ui/navigation/surveyor.h"

#include "core/base/error.h"
#include "core/views/analysis_chart.h"
#include "core/views/subject_cache.h"

#include <QDeadlineTimer>

namespace ringside {

/// One step at a time has it, so it needs no lock.
struct Surveyor::Work {
    Survey summary() const;

    Datasets datasets;
    Exploration exploration;
    std::vector<View> views;
    std::vector<ViewSurvey> done;
    SubjectCache cache;
};

Survey Surveyor::Work::summary() const {
    Survey survey{.isDone = done.size() == views.size()};
    std::vector<Candidate> candidates;
    std::vector<const View*> owners;
    for (std::size_t at = 0; at < done.size(); ++at) {
        const ViewSurvey& found = done[at];
        for (const Analysis& slice : found.slices) {
            candidates.push_back({&slice, &slice == &found.slices.front()});
            owners.push_back(&views[at]);
        }
        if (!found.failure.empty()) {
            survey.gaps.push_back(fmt::format("{}: {}.", pageTitleOf(views[at]), found.failure));
        } else if (found.unseen > 0) {
            survey.gaps.push_back(fmt::format("{}: only {} of {} were looked at.", pageTitleOf(views[at]),
                                              ViewSurvey::mostSlices,
                                              countOf(ViewSurvey::mostSlices + found.unseen, "slice")));
        } else if (found.slices.empty()) {
            survey.silent.push_back(found.key);
        }
    }
    for (const Highlight& highlight : highlightsOf(candidates)) {
        const Analysis& analysis = *candidates[highlight.candidate].analysis;
        const View& view = *owners[highlight.candidate];
        const std::string& label = analysis.slices[analysis.shown].label;
        Finding& finding = survey.findings.emplace_back(Finding{viewKey(view), analysis.spec.slice,
                                                                analysis.subject.kind, pageTitleOf(view),
                                                                label.empty() ? analysis.origin : label, highlight});
        try {
            finding.sketch = sketchOf(printedChart(analysis));
        } catch (const Error&) {
            // The card does without a picture, and its view says why.
            continue;
        }
    }
    return survey;
}

void Surveyor::start(const Datasets& datasets, const Exploration& exploration) {
    auto work = std::make_shared<Work>();
    work->datasets = datasets;
    work->exploration = exploration;
    work->views = exploration.openViews(datasets);
    step(work);
}

void Surveyor::step(const std::shared_ptr<Work>& work) {
    m_job.start(
        [this, work](const std::stop_token& stop) {
            constexpr int patienceMs = 300;
            for (const QDeadlineTimer deadline(patienceMs);
                 work->done.size() < work->views.size() && !deadline.hasExpired();) {
                work->done.push_back(
                    surveyView(work->views[work->done.size()], work->datasets, work->exploration, work->cache, stop));
            }
            return [this, work, survey = work->summary()] {
                if (!survey.isDone) {
                    step(work);
                }
                emit progressed(survey);
            };
        },
        [this](const QString& cause) {
            emit progressed({.gaps = {capitalised(cause.toStdString()) + "."}, .isDone = true});
        });
}

} // namespace ringside
