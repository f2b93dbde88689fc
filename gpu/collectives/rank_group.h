#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace ringside {

/// How ranks agree with each other. All that a back end or a measurement needs of MPI, so that tests can use threads.
class RankGroup {
public:
    RankGroup() = default;
    RankGroup(const RankGroup&) = delete;
    RankGroup& operator=(const RankGroup&) = delete;
    virtual ~RankGroup() = default;

    virtual std::size_t rank() const = 0;
    virtual std::size_t size() const = 0;
    virtual void barrier() = 0;
    /// `all` receives every rank's bytes, in rank order.
    virtual void allGather(std::span<const std::byte> mine, std::span<std::byte> all) = 0;

    template <typename Plain>
    std::vector<Plain> gather(const Plain& mine) {
        std::vector<Plain> all(size());
        allGather(std::as_bytes(std::span(&mine, 1)), std::as_writable_bytes(std::span(all)));
        return all;
    }

    /// The complaint of the lowest rank that has one, so that all ranks decide alike; empty if none has.
    std::string firstComplaint(const std::string& mine);
};

} // namespace ringside
