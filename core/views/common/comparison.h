#pragma once

#include "core/base/message.h"
#include "core/views/common/metrics.h"
#include "core/views/common/pairs.h"
#include "core/views/common/verdict.h"
#include "core/views/view.h"

namespace ringside {

/// The part of comparing that is the same for every kind.
class Comparison {
public:
    /// `sided` is from `withSides`. The columns of `spec.by` become loose.
    Comparison(const Subject& subject, const ViewSpec& spec, Table sided, RowSpan rows, Pairing pairing);

    std::vector<Pair>& pairs() { return m_pairs; }

    using Read = std::function<std::pair<Reading, Reading>(const Pair&)>;
    /// Sets the table to the pairs in their order, with `baseline candidate change_pct verdict noise_pct noise_from
    /// remark`, and `label` for whatever tells series apart. `Part::Boxes` gets `low q1 q3 high` of each side's
    /// samples, as `baseline_q1` and so on. Pairs with no result on either side are dropped.
    void tabulate(const Read& read, const Field& metric, const Names& series, ViewResult& result);
    /// Sets the finding, the notes and the list of changes, largest in `orderBy` first. `naming` tells rows apart.
    void conclude(const Names& naming, const std::string& orderBy, ViewResult& result) const;

    /// The median of a column over the `ok` rows.
    Reading readRows(RowSpan rows, const std::string& column) const;

private:
    Names differences() const;
    Messages caveats(const Table& changes) const;

    const Subject& m_subject;
    Table m_sided;
    Rows m_rows;
    Pairing m_pairing;
    std::vector<Pair> m_pairs;
    Field m_metric;
};

View comparisonView(Kind kind, std::string_view shortTitle, decltype(View::sliceColumns) sliceColumns,
                    decltype(View::analyse) analyse, decltype(View::draw) draw);

/// "+12 %", "-0.4 %".
std::string formatChange(double percent);

} // namespace ringside
