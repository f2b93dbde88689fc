#pragma once

#include "core/views/slices.h"

namespace ringside {

/// In the order of a report.
const std::vector<View>& allViews();
/// "Which is best?"
std::string_view wordsOf(Question question);
/// The first of that name. Throws an Error that lists the views.
const View& viewNamed(std::string_view name);

/// Of those with the spec's name, the first whose kind is asked for, or else is among the datasets, or else the one
/// that takes any kind.
const View& viewFor(const Datasets& datasets, const ViewSpec& spec);
/// The names of those that declare the option.
Names viewsTaking(std::string_view key);
/// The first that offers it.
const View& viewOffering(Action action);
/// The one that compares that kind of data. Null if there is none.
const View* comparisonOf(Kind kind);

Datasets ofKind(Datasets datasets, std::optional<Kind> kind);
/// Those of the kinds that the view reads.
Datasets datasetsFor(const View& view, Datasets datasets);
/// Whether the view has a figure, and the datasets have what it needs.
bool applies(const View& view, const Datasets& datasets);

/// The view of every slice. The table is empty if no row passes the filters.
ViewResult tabulate(const Datasets& datasets, const ViewSpec& spec);

/// One slice of a view, ready to draw.
struct Analysis {
    const View* view = nullptr;
    ViewSpec spec;
    ViewResult result;
    std::vector<Slice> slices;
    std::size_t shown = 0;
    /// Where the rows came from, for a caption.
    std::string origin;
    /// With the rows of the slice.
    Subject subject;
    std::vector<Choice> choices;
};

/// A view's slices, to be analysed one by one.
class SlicedView {
public:
    /// Throws an Error if there is nothing to draw.
    SlicedView(const Datasets& datasets, ViewSpec spec, SubjectCache* cache = nullptr);

    const std::vector<Slice>& slices() const { return m_slices; }
    /// The one that the spec asks for, or else the one that the view opens on.
    std::size_t chosen() const { return chooseSlice(m_slices, m_spec.slice); }
    Analysis analyse(std::size_t slice) const;

private:
    ViewSpec m_spec;
    const View& m_view;
    Subject m_subject;
    std::vector<Slice> m_slices;
};

/// Of the chosen slice.
Analysis analyseSlice(const Datasets& datasets, const ViewSpec& spec, SubjectCache* cache = nullptr);

#define RINGSIDE_VIEW(declare, question) View declare();
#include "core/views/views.inc"
#undef RINGSIDE_VIEW

} // namespace ringside
