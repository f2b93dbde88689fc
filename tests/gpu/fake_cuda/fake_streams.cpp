#include "tests/gpu/fake_cuda/fake_cuda.h"

#include <utility>

using namespace ringside::fake;

struct CUevent_st {
    double reachedMs = -1;
};

struct CUgraphExec_st {
    CUgraph_st graph;
};

namespace {

template <typename Handle>
cudaError_t create(Handle** handle, const Handle& value = {}) {
    *handle = new Handle(value);
    count(&Counts::openHandles);
    return cudaSuccess;
}

template <typename Handle>
cudaError_t destroy(Handle* handle) {
    delete handle;
    count(&Counts::openHandles, -1);
    return cudaSuccess;
}

} // namespace

void ringside::fake::enqueue(cudaStream_t stream, const std::function<void()>& operation, double takesMs) {
    const auto timed = [=] {
        operation();
        stream->clockMs += takesMs;
    };
    if (stream->capturing) {
        stream->capturing->nodes.emplace_back(timed);
    } else {
        stream->queue.emplace_back(timed);
    }
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* pStream, unsigned /*flags*/) {
    return create(pStream);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return destroy(stream);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    if (stream->capturing) {
        return cudaErrorStreamCaptureUnsupported;
    }
    if (stream->queue.empty()) {
        return cudaSuccess;
    }
    if (!settings().hung) {
        stream->queue.front()();
        stream->queue.pop_front();
    }
    return cudaErrorNotReady;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
    return create(event);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return destroy(event);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    event->reachedMs = -1;
    enqueue(stream, [=] { event->reachedMs = stream->clockMs; });
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
    *ms = static_cast<float>(end->reachedMs - start->reachedMs);
    return start->reachedMs < 0 || end->reachedMs < 0 ? cudaErrorNotReady : cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode /*mode*/) {
    if (stream->capturing) {
        return cudaErrorIllegalState;
    }
    stream->capturing.emplace();
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* pGraph) {
    const std::optional<CUgraph_st> graph = std::exchange(stream->capturing, std::nullopt);
    return graph ? create(pGraph, *graph) : cudaErrorIllegalState;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return destroy(graph);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* pGraphExec, cudaGraph_t graph,
                                          unsigned long long /*flags*/) {
    return create(pGraphExec, {*graph});
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graphExec) {
    return destroy(graphExec);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream) {
    count(&Counts::graphLaunches);
    stream->queue.insert(stream->queue.end(), graphExec->graph.nodes.begin(), graphExec->graph.nodes.end());
    return cudaSuccess;
}
