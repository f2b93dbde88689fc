#include "tests/gpu/fake_cuda/fake_cuda.h"

#include <set>
#include <utility>

using namespace ringside::fake;

struct CUevent_st {
    double reachedMs = -1;
};

struct CUgraphExec_st {
    CUgraph_st graph;
    bool uploaded = false;
};

namespace {

constexpr double warmAfterMs = 100;
/// Queued work runs in the thread that waits for it, so a thread stands for its GPU.
thread_local double busyMs = 0;
thread_local std::set<cudaStream_t> ownStreams;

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

bool ringside::fake::isWarm() {
    return busyMs >= warmAfterMs;
}

double ringside::fake::operationMs() {
    return settings().operationUs / 1000.0;
}

void ringside::fake::synchronise() {
    for (cudaStream_t stream : ownStreams) {
        while (cudaStreamQuery(stream) == cudaErrorNotReady) {
            // A real call would never return.
            if (settings().hung || stream->stuck) {
                count(&Counts::misuses);
                return;
            }
        }
    }
}

void ringside::fake::enqueue(cudaStream_t stream, const std::function<void()>& operation, double takesMs) {
    const auto timed = [=] {
        operation();
        stream->clockMs += isWarm() ? takesMs : 2 * takesMs;
        busyMs += takesMs;
    };
    if (stream->capturing) {
        stream->capturing->nodes.emplace_back(timed);
    } else {
        stream->queue.emplace_back(timed);
    }
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* pStream, unsigned /*flags*/) {
    create(pStream);
    ownStreams.insert(*pStream);
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    ownStreams.erase(stream);
    return destroy(stream);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    if (stream->capturing) {
        return cudaErrorStreamCaptureUnsupported;
    }
    if (stream->queue.empty()) {
        return cudaSuccess;
    }
    if (!settings().hung && !stream->stuck) {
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

cudaError_t cudaGraphUpload(cudaGraphExec_t graphExec, cudaStream_t stream) {
    enqueue(stream, [graphExec] { graphExec->uploaded = true; });
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream) {
    // A real first launch would load the graph, and could stall behind a peer's kernel on a shared GPU.
    count(&Counts::misuses, graphExec->uploaded ? 0 : 1);
    count(&Counts::graphLaunches);
    stream->queue.insert(stream->queue.end(), graphExec->graph.nodes.begin(), graphExec->graph.nodes.end());
    return cudaSuccess;
}
