#pragma once

#include "core/views/subject.h"

namespace ringside {

/// The columns on which a row of the baseline meets one of the candidate.
struct Pairing {
    /// Both sides must agree in these.
    Names settings;
    Names point;
    /// The sides may differ in one of these, if under some settings the baseline has one value that the candidate
    /// lacks. Each value of the candidate is then compared with that one.
    Names loose;

    Names all() const { return unionOf(unionOf(settings, point), loose); }
};

/// The repeats of one measurement on each side. One side may have none.
struct Pair {
    Rows baseline;
    Rows candidate;

    /// The row that names it.
    Row row() const { return candidate.empty() ? baseline.front() : candidate.front(); }
};

/// The subject's table with `side`, which is "baseline" or "candidate", and `file`, the path within that side.
/// Throws an Error unless there are both.
Table withSides(const Subject& subject);

/// `sided` is from `withSides`.
std::vector<Pair> pairRows(const Table& sided, RowSpan rows, const Pairing& pairing);

/// The columns in which the sides share no value.
Names disjointColumns(const Table& sided, RowSpan rows, const Names& columns);

bool hasBothSides(const Datasets& datasets);

} // namespace ringside
