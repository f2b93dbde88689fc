#include "core/views/views.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/views/family.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

namespace ringside {
namespace {

std::vector<Value> allSeriesOf(const Subject& subject, const ViewResult& result) {
    const std::string_view column = familyOf(subject.kind).seriesColumn;
    const std::vector<Value> ofData = !column.empty() && subject.table.has(column)
                                          ? subject.table[column].distinct(subject.table.everyRow())
                                          : std::vector<Value>();
    std::vector<Value> all = ofData;
    std::ranges::set_difference(result.table[result.series].distinct(result.table.everyRow()), ofData,
                                std::back_inserter(all), std::less());
    return all;
}

void narrowByDefault(Subject& subject, const ViewSpec& spec) {
    if (const auto narrow = familyOf(subject.kind).narrow) {
        narrow(subject, spec);
    }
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
    narrowByDefault(companion, lenient);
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
    const Datasets datasets = view.compares ? all : withEachFileOnce(all);
    if (!view.takes("x") && !view.takes("y") && !(spec.x + spec.y).empty()) {
        throw Error("{} has fixed axes, so it takes no x or y", view.name);
    }
    if (!view.takes("by") && !spec.by.empty()) {
        throw Error("{} cannot be split by a column", view.name);
    }
    if (view.alsoNeeds) {
        return subjectWithCompanion(view, datasets, spec, cache);
    }
    ViewSpec own = spec;
    if (view.kind) {
        own.set("table", view.table);
    }
    if (view.heeds) {
        const auto isIgnored = [&view](const Filter& filter) { return !view.heeds(filter.column); };
        std::erase_if(own.shared, isIgnored);
        std::erase_if(own.excluded, [&](const std::vector<Filter>& conditions) {
            return std::ranges::any_of(conditions, isIgnored);
        });
    }
    if (!view.takes("merge")) {
        own.set("merge", "");
    }
    Subject subject = makeSubject(datasets, view.kind, own, cache);
    if (view.kind) {
        narrowByDefault(subject, spec);
    }
    return subject;
}

Messages inOrder(Messages first, const Messages& then) {
    addAll(first, then);
    return first;
}

ViewResult analyseWithNotes(const View& view, const Subject& subject, const ViewSpec& spec) {
    ViewResult result = view.analyse(subject, spec);
    result.notes = inOrder(subject.notes, result.notes);
    result.details = inOrder(subject.hints, result.details);
    result.finding = join({result.finding, result.caveat}, " ");
    // These two come and go with the data, so they stand where they shift no other column.
    if (view.kind) {
        const Names others = without(result.table.names(), {"pooled", "doubt"});
        if (others.size() < result.table.names().size()) {
            result.table = result.table.select(unionOf(others, result.table.names()));
        }
    }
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
    std::set<std::string_view> baselines;
    for (const auto& dataset : subject.datasets) {
        if (bySide && dataset->isBaseline) {
            baselines.insert(dataset->path);
        }
    }
    std::map<bool, std::vector<Value>> sides;
    for (const Value& source : subject.table["source"].distinct(subject.rows)) {
        sides[baselines.contains(source.text())].push_back(source);
    }
    Names origins;
    for (const auto& [isBaseline, sources] : sides) {
        origins.push_back((isBaseline ? "the baseline, " : "") + originOf(subject, sources));
    }
    return join(origins, " against ");
}

void addProvenance(const Subject& subject, Analysis& analysis) {
    analysis.origin = join({analysis.origin, originOf(subject, analysis.view->compares)}, " and ");
    if (subject.table.has("warning")) {
        for (const Value& warning : subject.table["warning"].distinct(subject.rows)) {
            analysis.result.notes.push_back(Message::warning(warning.text() + "."));
        }
    }
}

View answering(Question question, View view) {
    view.question = question;
    return view;
}

} // namespace

std::string_view wordsOf(Question question) {
    constexpr std::array words{"What changed?",           "Which is best?",         "How does it scale?",
                               "Where does the time go?", "What is slow, and why?", "How steady is it?",
                               "Your own charts"};
    return words.at(static_cast<std::size_t>(question));
}

const std::vector<View>& allViews() {
    static const std::vector<View> views{

#define RINGSIDE_VIEW(declare, question) answering(Question::question, declare()),
#include "core/views/views.inc"
#undef RINGSIDE_VIEW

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
    const auto ofAnyKind =
        std::ranges::find_if(allViews(), [&spec](const View& view) { return view.name == spec.view && !view.kind; });
    const auto best = found == allViews().end() ? ofAnyKind : found;
    return best == allViews().end() ? viewNamed(spec.view) : *best;
}

Names viewsTaking(std::string_view key) {
    Names names;
    for (const View& view : allViews()) {
        if (view.takes(key)) {
            addOnce(names, view.name);
        }
    }
    return names;
}

const View& viewOffering(Action action) {
    return *std::ranges::find_if(allViews(), [action](const View& view) { return view.offers(action); });
}

const View* comparisonOf(Kind kind) {
    const auto found =
        std::ranges::find_if(allViews(), [kind](const View& view) { return view.compares && view.kind == kind; });
    return found == allViews().end() ? nullptr : &*found;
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
    const auto isThere = [&own](std::string_view table) {
        return std::ranges::any_of(own, [table](const auto& dataset) { return dataset->hasTable(table); });
    };
    const bool hasRows = view.table != tables::rows ||
                         std::ranges::any_of(own, [](const auto& dataset) { return dataset->table.rowCount() > 0; });
    return !own.empty() && hasRows && std::ranges::all_of(view.needs, isThere) &&
           (view.suits == nullptr || view.suits(own)) && (!view.alsoNeeds || !ofKind(datasets, view.alsoNeeds).empty());
}

ViewResult tabulate(const Datasets& datasets, const ViewSpec& spec) {
    const View& view = viewFor(datasets, spec);
    Subject subject = subjectFor(view, datasets, spec, nullptr);
    if (!subject.rows.empty()) {
        ViewResult result = analyseWithNotes(view, subject, spec);
        addAll(result.notes, result.details);
        return result;
    }
    if (subject.table.rowCount() == 0) {
        return {.table = subject.table, .notes = {"The table has no rows."}};
    }
    // Scripts still get the view's header.
    subject.rows = RowSet::upTo(1);
    return {.table = view.analyse(subject, spec).table.take({}),
            .notes = inOrder({"No row passes the filters."}, inOrder(subject.notes, subject.hints))};
}

SlicedView::SlicedView(const Datasets& datasets, ViewSpec spec, SubjectCache* cache)
    : m_spec(std::move(spec)), m_view(viewFor(datasets, m_spec)) {
    if (!m_view.sliceColumns) {
        throw Error("{} is a table, and has no figure", m_view.name);
    }
    m_subject = subjectFor(m_view, datasets, m_spec, cache);
    if (m_subject.rows.empty()) {
        Message why("no row passes the filters, so there is nothing to draw");
        std::string said;
        for (const Message& note : inOrder(m_subject.notes, m_subject.hints)) {
            said = join({said, note.sentence()}, " ");
            std::ranges::copy(note.remedies, std::back_inserter(why.remedies));
        }
        why.text = join({why.text, said}, ". ");
        throw Error(why);
    }
    for (const RowSet& rows : m_view.sliceApart ? m_view.sliceApart(m_subject) : std::vector{m_subject.rows}) {
        Subject part = m_subject;
        part.rows = rows;
        for (Slice& slice : findSlices(part, m_view.sliceColumns(part, m_spec), m_view.opensOn)) {
            slice.within = rows;
            m_slices.push_back(std::move(slice));
        }
    }
}

Analysis SlicedView::analyse(std::size_t slice) const {
    Analysis analysis{.view = &m_view, .spec = m_spec, .slices = m_slices, .shown = slice};
    analysis.spec.kind = m_subject.kind;
    analysis.spec.slice = m_slices.at(slice).filters;
    Subject subject = m_subject;
    subject.unsliced = m_subject.rows;
    subject.rows = passingRows(subject.table, m_slices[slice].within, analysis.spec.slice);

    analysis.result = analyseWithNotes(m_view, subject, m_spec);
    if (!analysis.result.series.empty() && analysis.result.allSeries.empty()) {
        analysis.result.allSeries = allSeriesOf(subject, analysis.result);
    }
    addProvenance(subject, analysis);
    if (!analysis.result.companionRows.empty()) {
        Subject companion = *subject.companion;
        companion.rows = analysis.result.companionRows;
        addProvenance(companion, analysis);
    }
    analysis.choices = choicesOf(m_view.options, subject, m_spec, analysis.result);
    analysis.subject = std::move(subject);
    return analysis;
}

Analysis analyseSlice(const Datasets& datasets, const ViewSpec& spec, SubjectCache* cache) {
    const SlicedView view(datasets, spec, cache);
    return view.analyse(view.chosen());
}

} // namespace ringside
