#pragma once

#include "gpu/collectives/backend.h"
#include "gpu/collectives/checks/reference.h"

namespace ringside {

/// One rank's device buffers for a shape, or for fewer rows of it. All ranks make and use theirs together.
class Tensors {
public:
    /// `hostBytes` is what the caller will need beside the checks' own memory.
    Tensors(Backend& backend, const Operands& shape, std::size_t hostBytes = 0);

    /// Why there are no buffers, alike on all ranks; empty if there are.
    const std::string& obstacle() const { return m_obstacle; }
    Backend& backend() const { return m_backend; }
    const Operands& call() const { return m_call; }
    Operands callOf(std::size_t rows) const;

    /// Uploads this rank's inputs, turned so that `firstRow` comes first.
    void upload(const Bytes& input, const Bytes& residual, const Bytes& gamma, std::size_t firstRow = 0) const;
    /// Fills the outputs with NaN, so that nothing passes for a result unless the next call writes it, and waits for
    /// the other ranks to get as far.
    void poison() const;
    Results download(std::size_t rows) const;

private:
    std::byte* allocate(std::size_t bytes);
    void uploadRepeating(const Bytes& pattern, std::size_t start, std::byte* to) const;

    Backend& m_backend;
    Operands m_call;
    std::size_t m_paddedBytes;
    std::vector<Buffer> m_buffers;
    std::byte* m_input = nullptr;
    std::byte* m_residual = nullptr;
    std::byte* m_gamma = nullptr;
    std::string m_obstacle;
};

} // namespace ringside
