#include "gpu/collectives/strategies/strategy.h"
#include "gpu/host/host_backend.h"
#include "gpu/worker/program.h"

int main(int argc, char** argv) {
    using namespace ringside;
    const auto probe = [](Machine& machine) { machine.architecture = "host"; };
    return runWorker({"host", hostLibrary, probe, makeHostBackend}, std::span(argv, argc));
}
