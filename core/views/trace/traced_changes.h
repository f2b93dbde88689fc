#pragma once

#include "core/views/view.h"

#include <map>

namespace ringside {

/// The collective, the ranks of its group, and its bytes. A number that is unknown is -1.
using CallShape = std::tuple<std::string, double, double>;

// What the events of a trace add to the views of its calls.

/// Where both sides are traces of GPUs: sets the inset to the mean of each part of a step on both, and returns a
/// sentence on the part that changed most. Otherwise it returns nothing.
std::string comparePartsOfSteps(const Datasets& logs, bool isFiltered, ViewResult& result);

/// What compute leaves bare of the transfers of one size.
struct ExposedTransfer {
    double exposedUs = 0;
    /// Of one call, hidden or not.
    double meanUs = unknown;
};

/// For the rank and the iterations of the calls, which are of one job. Empty unless all that rank's
/// exposed communication can be split.
std::map<CallShape, ExposedTransfer> exposedTransfers(const Subject& subject, const RowSet& calls);

} // namespace ringside
