#pragma once

#include "core/report/overview.h"
#include "ui/common/background_job.h"

namespace ringside {

/// A card of the overview.
struct Finding {
    /// The key of its view, and the slice to open that on.
    std::string page;
    std::vector<Filter> slice;
    Kind kind = Kind::Plain;
    std::string title;
    /// What it is about: its slice, or else its files.
    std::string about;
    Highlight highlight;
    Chart sketch;
};

/// What has been found so far.
struct Survey {
    std::vector<Finding> findings;
    /// The keys of the views that have nothing to say.
    Names silent;
    /// What was not looked at, in sentences.
    Names gaps;
    bool isDone = false;
};

/// Analyses every view in the background, and tells what it has found a few times a second.
class Surveyor : public QObject {
    Q_OBJECT

public:
    /// Forgets the survey that is under way.
    void start(const Datasets& datasets, const Exploration& exploration);
    void cancel() { m_job.cancel(); }

signals:
    void progressed(const ringside::Survey& survey);

private:
    struct Work;

    void step(const std::shared_ptr<Work>& work);

    BackgroundJob m_job;
};

} // namespace ringside
