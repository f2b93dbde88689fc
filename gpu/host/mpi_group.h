#pragma once

#include "gpu/collectives/rank_group.h"

#include <string>

namespace ringside {

/// All processes of one mpirun. MPI is started with it, so a process has one.
class MpiGroup final : public RankGroup {
public:
    MpiGroup();

    std::size_t rank() const override { return m_rank; }
    std::size_t size() const override { return m_size; }
    void barrier() override;
    void allGather(std::span<const std::byte> mine, std::span<std::byte> all) override;

    /// Waits for every rank, which is why no destructor calls it: a failing rank must exit at once, for mpirun to end
    /// the rest.
    static void finish();

private:
    std::size_t m_rank = 0;
    std::size_t m_size = 0;
};

/// Such as "Open MPI v4.1.4". Needs no group.
std::string mpiVersion();
/// The mpirun that was installed with the MPI library of this process; empty if none is found. Needs no group.
std::string linkedMpirun();

/// Throws std::runtime_error, naming the call, unless `code` is MPI_SUCCESS.
void checkMpi(int code, const char* call);

} // namespace ringside
