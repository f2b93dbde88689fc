#include "core/analysis/views.h"

#include "core/analysis/sweep_points.h"
#include "core/data/error.h"

#include <algorithm>
#include <filesystem>

namespace ringside {
namespace {

ViewResult selectedRows(const Subject& subject, const ViewSpec& /*spec*/) {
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

Subject subjectFor(const View& view, const Datasets& datasets, const ViewSpec& spec) {
    if (!view.takesAxes && !(spec.x + spec.y).empty()) {
        throw Error("{} has fixed axes, so it takes no --x or --y", view.name);
    }
    if (!view.takesBy && !spec.by.empty()) {
        throw Error("{} takes no --by", view.name);
    }
    Subject subject = makeSubject(datasets, view.kind, spec);
    if (view.kind == Kind::Sweep) {
        preferOutOfPlace(subject, spec);
    }
    return subject;
}

ViewResult analyseWithNotes(const View& view, const Subject& subject, const ViewSpec& spec) {
    ViewResult result = view.analyse(subject, spec);
    result.notes = unionOf(subject.notes, result.notes);
    return result;
}

/// The file, or the deepest folder that holds all the files.
std::string originOf(const Subject& subject) {
    const std::vector<Value> sources = subject.table["source"].distinct(subject.rows);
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

} // namespace

const std::vector<View>& allViews() {
    static const std::vector<View> views{
        strategyMapView(), heatmapView(),  regretView(),
        determinismView(), boxplotView(),  iterationsView(),
        paretoView(),      parallelView(), {.name = "rows", .analyse = selectedRows},
    };
    return views;
}

const View& viewNamed(std::string_view name) {
    Names names;
    for (const View& view : allViews()) {
        if (view.name == name) {
            return view;
        }
        names.emplace_back(view.name);
    }
    throw Error("there is no view {}; the views are: {}", excerpt(name), join(names, ", "));
}

ViewResult tabulate(const Datasets& datasets, const ViewSpec& spec) {
    const View& view = viewNamed(spec.view);
    Subject subject = subjectFor(view, datasets, spec);
    if (!subject.rows.empty()) {
        return analyseWithNotes(view, subject, spec);
    }
    // Scripts still get the view's header.
    subject.rows = {0};
    return {.table = view.analyse(subject, spec).table.take({}), .notes = {"No row passes the filters."}};
}

Analysis analyseSlice(const Datasets& datasets, const ViewSpec& spec) {
    const View& view = viewNamed(spec.view);
    if (!view.sliceColumns) {
        throw Error("{} is a table, and has no figure", view.name);
    }
    Subject subject = subjectFor(view, datasets, spec);
    if (subject.rows.empty()) {
        throw Error("no row passes the filters, so there is nothing to draw");
    }

    Analysis analysis{.spec = spec, .slices = findSlices(subject, view.sliceColumns(subject, spec), view.opensOn)};
    analysis.shown = chooseSlice(analysis.slices, spec.slice);
    analysis.spec.slice = analysis.slices[analysis.shown].filters;
    for (const Filter& filter : analysis.spec.slice) {
        subject.rows = filter.apply(subject.table, subject.rows);
    }

    analysis.result = analyseWithNotes(view, subject, spec);
    analysis.origin = originOf(subject);
    if (subject.table.has("warning")) {
        for (const Value& warning : subject.table["warning"].distinct(subject.rows)) {
            analysis.result.notes.push_back("Warning: " + warning.text() + ".");
        }
    }
    return analysis;
}

} // namespace ringside
