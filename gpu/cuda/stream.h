#pragma once

#include "gpu/collectives/backend.h"

#include <cuda_runtime_api.h>

namespace ringside {

/// A device's one stream, with its memory, clock and graphs. It makes the device current for the calling thread.
class Stream {
public:
    /// `whileWaiting` is polled during every wait, and throws to end it.
    Stream(int device, double deadlineSeconds, Work whileWaiting);

    int device() const { return m_device; }
    cudaStream_t get() const { return m_stream.get(); }

    /// Null when the device is out of memory.
    Buffer allocate(std::size_t bytes);
    void fill(std::byte* to, std::size_t bytes, std::byte value) const;
    /// Waits before and after.
    void copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction);

    /// Captures what `work` asks of the stream, and returns what launches that graph.
    Work capture(const Work& work);
    double timeUs(const Work& work);
    void wait();

private:
    using Event = std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>;
    static Event createEvent();

    int m_device;
    double m_deadlineSeconds;
    Work m_whileWaiting;
    std::unique_ptr<CUstream_st, cudaError_t (*)(cudaStream_t)> m_stream;
    Event m_start = createEvent();
    Event m_end = createEvent();
    /// A wait has failed. Freeing anything would then block for ever, so it is left to the end of the process.
    bool m_stuck = false;
};

} // namespace ringside
