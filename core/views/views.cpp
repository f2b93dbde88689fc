#include "core/views/views.h"

#include "core/base/error.h"
#include "core/views/sweep/points.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace ringside {
namespace {

ViewResult listRows(const Subject& subject, const ViewSpec& /*spec*/) {
    ViewResult result{.table = subject.table.take(subject.rows)};
    if (subject.kind == Kind::Serving) {
        const std::size_t uncounted = Filter::equal("gpus", {}).apply(subject.table, subject.rows).size();
        if (uncounted > 0) {
            result.notes.push_back(
                fmt::format("The GPU count of {} is unknown; supply it with --set gpus=N.", countOf(uncounted, "run")));
        }
    }
    return result;
}

std::vector<Value> allSeriesOf(const Subject& subject) {
    const char* ofCalls = subject.kind == Kind::Sweep ? "strategy" : "op";
    const char* column = subject.kind == Kind::Serving ? "label" : ofCalls;
    return subject.table.has(column) ? subject.table[column].distinct(subject.table.everyRow()) : std::vector<Value>();
}

/// A filter applies to whichever kind has its column.
Subject subjectWithCompanion(const View& view, const Datasets& datasets, const ViewSpec& spec, SubjectCache* cache) {
    ViewSpec lenient{.view = spec.view, .shared = spec.shared, .excluded = spec.excluded, .stat = spec.stat};
    std::ranges::copy(spec.where, std::back_inserter(lenient.shared));
    Subject subject = makeSubject(datasets, view.kind, lenient, cache);
    Subject companion = makeSubject(datasets, view.alsoNeeds, lenient, cache);
    for (const Filter& filter : spec.where) {
        if (!subject.has(filter.column) && !companion.has(filter.column)) {
            throw Error("there is no column {}; the columns are: {}", excerpt(filter.column),
                        join(unionOf(subject.table.names(), companion.table.names()), ", "));
        }
    }
    if (companion.kind == Kind::Sweep) {
        preferOutOfPlace(companion, lenient);
    }
    subject.companion = std::make_shared<const Subject>(std::move(companion));
    return subject;
}

/// Only a comparison may have one file on both sides. Any other view would count its rows twice.
Datasets withEachFileOnce(Datasets datasets) {
    std::set<std::string> baselines;
    for (const auto& dataset : datasets) {
        if (dataset->isBaseline) {
            baselines.insert(dataset->repeats.identity);
        }
    }
    std::erase_if(datasets, [&baselines](const auto& dataset) {
        return !dataset->isBaseline && baselines.contains(dataset->repeats.identity);
    });
    return datasets;
}

Subject subjectFor(const View& view, const Datasets& all, const ViewSpec& spec, SubjectCache* cache) {
    const Datasets datasets = view.name == "compare" ? all : withEachFileOnce(all);
    if (!view.takesAxes && !(spec.x + spec.y).empty()) {
        throw Error("{} has fixed axes, so it takes no --x or --y", view.name);
    }
    if (!view.takesBy && !spec.by.empty()) {
        throw Error("{} takes no --by", view.name);
    }
    if (view.alsoNeeds) {
        return subjectWithCompanion(view, datasets, spec, cache);
    }
    Subject subject = makeSubject(datasets, view.kind, spec, cache);
    if (view.kind == Kind::Sweep) {
        preferOutOfPlace(subject, spec);
    }
    return subject;
}

ViewResult analyseWithNotes(const View& view, const Subject& subject, const ViewSpec& spec) {
    ViewResult result = view.analyse(subject, spec);
    result.notes = unionOf(subject.notes, result.notes);
    result.details = unionOf(subject.hints, result.details);
    return result;
}

/// The file, or the deepest folder that holds all the files.
std::string originOf(const Subject& subject, const std::vector<Value>& sources) {
    if (sources.size() == 1) {
        return subject.nameOf(sources.front().text());
    }
    const auto absolute = [](const Value& source) {
        return std::filesystem::absolute(source.text()).lexically_normal();
    };
    std::filesystem::path folder = absolute(sources.front()).parent_path();
    for (const Value& source : sources) {
        while (*absolute(source).lexically_relative(folder).begin() == "..") {
            folder = folder.parent_path();
        }
    }
    return join({countOf(sources.size(), "file"), folder.filename()}, " in ");
}

std::string originOf(const Subject& subject, bool bySide) {
    std::map<bool, std::vector<Value>> sides;
    for (const Value& source : subject.table["source"].distinct(subject.rows)) {
        const auto isOfBaseline = [&source](const auto& dataset) {
            return dataset->isBaseline && dataset->path == source.text();
        };
        sides[bySide && std::ranges::any_of(subject.datasets, isOfBaseline)].push_back(source);
    }
    Names origins;
    for (const auto& [isBaseline, sources] : sides) {
        origins.push_back((isBaseline ? "the baseline, " : "") + originOf(subject, sources));
    }
    return join(origins, " against ");
}

void addProvenance(const Subject& subject, Analysis& analysis) {
    analysis.origin = join({analysis.origin, originOf(subject, analysis.spec.view == "compare")}, " and ");
    if (subject.table.has("warning")) {
        for (const Value& warning : subject.table["warning"].distinct(subject.rows)) {
            analysis.result.notes.push_back("Warning: " + warning.text() + ".");
        }
    }
}

} // namespace

Choice scaleChoice(std::string title, const ViewSpec& spec, bool logByDefault) {
    return {"scale",
            std::move(title),
            {{"log", "log"}, {"linear", "linear"}},
            spec.logScale.value_or(logByDefault) ? "log" : "linear"};
}

const std::vector<View>& allViews() {
    static const std::vector<View> views{
        strategyMapView(),
        heatmapView(),
        regretView(),
        sweepCurvesView(),
        determinismView(),
        tuningView(),
        sweepComparisonView(),
        boxplotView(),
        iterationsView(),
        breakdownView(),
        stragglersView(),
        whatIfView(),
        commLogComparisonView(),
        sweepBoxplotView(),
        paretoView(),
        servingCurvesView(),
        servingBoxplotView(),
        servingComparisonView(),
        parallelView(),
        trainingComparisonView(),
        {.name = "rows", .analyse = listRows},
    };
    return views;
}

const View& viewNamed(std::string_view name) {
    Names names;
    for (const View& view : allViews()) {
        if (view.name == name) {
            return view;
        }
        addOnce(names, view.name);
    }
    throw Error("there is no view {}; the views are: {}", excerpt(name), join(names, ", "));
}

const View& viewFor(const Datasets& datasets, const ViewSpec& spec) {
    const auto found = std::ranges::find_if(allViews(), [&](const View& view) {
        return view.name == spec.view &&
               (spec.kind ? view.kind == spec.kind : std::ranges::any_of(datasets, [&view](const auto& dataset) {
                   return dataset->kind == view.kind;
               }));
    });
    return found == allViews().end() ? viewNamed(spec.view) : *found;
}

Datasets ofKind(Datasets datasets, std::optional<Kind> kind) {
    std::erase_if(datasets, [kind](const auto& dataset) { return dataset->kind != kind; });
    return datasets;
}

Datasets datasetsFor(const View& view, Datasets datasets) {
    std::erase_if(datasets, [&view](const auto& dataset) {
        return dataset->kind != view.kind && dataset->kind != view.alsoNeeds;
    });
    return datasets;
}

bool applies(const View& view, const Datasets& datasets) {
    const Datasets own = ofKind(datasets, view.kind);
    return !own.empty() && (view.suits == nullptr || view.suits(own)) &&
           (!view.alsoNeeds || !ofKind(datasets, view.alsoNeeds).empty());
}

ViewResult tabulate(const Datasets& datasets, const ViewSpec& spec) {
    const View& view = viewFor(datasets, spec);
    Subject subject = subjectFor(view, datasets, spec, nullptr);
    if (!subject.rows.empty()) {
        ViewResult result = analyseWithNotes(view, subject, spec);
        result.notes = unionOf(result.notes, result.details);
        return result;
    }
    // Scripts still get the view's header.
    subject.rows = RowSet::upTo(1);
    return {.table = view.analyse(subject, spec).table.take({}),
            .notes = unionOf({"No row passes the filters."}, unionOf(subject.notes, subject.hints))};
}

SlicedView::SlicedView(const Datasets& datasets, ViewSpec spec, SubjectCache* cache)
    : m_spec(std::move(spec)), m_view(viewFor(datasets, m_spec)) {
    if (!m_view.sliceColumns) {
        throw Error("{} is a table, and has no figure", m_view.name);
    }
    m_subject = subjectFor(m_view, datasets, m_spec, cache);
    if (m_subject.rows.empty()) {
        throw Error("{}", join({"no row passes the filters, so there is nothing to draw",
                                join(unionOf(m_subject.notes, m_subject.hints), " ")},
                               ". "));
    }
    m_slices = findSlices(m_subject, m_view.sliceColumns(m_subject, m_spec), m_view.opensOn);
}

Analysis SlicedView::analyse(std::size_t slice) const {
    Analysis analysis{.spec = m_spec, .slices = m_slices, .shown = slice};
    analysis.spec.kind = m_view.kind;
    analysis.spec.slice = m_slices.at(slice).filters;
    Subject subject = m_subject;
    subject.rows = subject.passing(analysis.spec.slice);

    analysis.result = analyseWithNotes(m_view, subject, m_spec);
    if (!analysis.result.series.empty()) {
        analysis.result.allSeries = allSeriesOf(subject);
    }
    addProvenance(subject, analysis);
    if (!analysis.result.companionRows.empty()) {
        Subject companion = *subject.companion;
        companion.rows = analysis.result.companionRows;
        addProvenance(companion, analysis);
    }
    analysis.subject = std::move(subject);
    return analysis;
}

Analysis analyseSlice(const Datasets& datasets, const ViewSpec& spec, SubjectCache* cache) {
    const SlicedView view(datasets, spec, cache);
    return view.analyse(view.chosen());
}

} // namespace ringside
