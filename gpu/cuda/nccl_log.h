#pragma once

#include "gpu/collectives/library_choice.h"
#include "gpu/collectives/rank_group.h"

#include <array>

namespace ringside {

/// Finds NCCL's choices in one rank's log, as NCCL 2.10 to 2.30 word it.
class NcclLogReader {
public:
    /// For the calls in the next piece of the log. All ranks call it together, because each logs only its own
    /// connections.
    LibraryChoice choiceIn(std::string_view log, RankGroup& group);

private:
    /// NCCL logs a connection once, when it makes it, so this keeps whether each transport has been seen.
    std::array<bool, 3> m_connected{};
};

} // namespace ringside
