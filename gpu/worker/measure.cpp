#include "gpu/worker/measure.h"

#include "core/catalog/statuses.h"
#include "core/sweep/machine/nccl_strategies.h"
#include "gpu/collectives/checks/determinism.h"
#include "gpu/worker/sampling.h"

#include <fmt/core.h>

#include <cmath>

namespace ringside {
namespace {

Operands operandsOf(const Shape& shape) {
    return {.collective = collectiveNamed(shape.collective),
            .dtype = dtypeNamed(shape.dtype),
            .fusion = fusionNamed(shape.fusion),
            .rows = shape.tokens,
            .hidden = shape.hidden};
}

Point skipped(const Backend& backend, const Shape& shape, const Strategy& strategy, const std::string& reason) {
    return {backend.group().size(), shape, strategy.name, std::string(status::skipped), reason};
}

/// The tensors of one shape, and what every strategy is put through on them.
class Checks {
public:
    Checks(const Tensors& tensors, std::size_t rows)
        : m_tensors(tensors), m_call(tensors.callOf(rows)), m_first(tensors, Inputs::WholeNumbers, 0) {}

    const Operands& call() const { return m_call; }

    /// Both return what is wrong with the result on any rank; empty if nothing is.
    std::string verify(const Work& once) const { return verify(m_first, once); }
    /// On other inputs, so that no result of the first check passes. A library may add in any order.
    std::string verifyAgain(const Work& replay, const Strategy& strategy) {
        return verify(second(strategy.ownKernel ? Inputs::OrderSensitive : Inputs::WholeNumbers, strategy.order),
                      replay);
    }

    DeterminismResult determinismOf(const Strategy& strategy, const Method& method) {
        Backend& backend = m_tensors.backend();
        const Determinism found = testDeterminism(m_tensors, m_call.rows, second(Inputs::OrderSensitive), m_first,
                                                  method.trials, [&](const Operands& call) {
                                                      method.announce(strategy.name);
                                                      strategy.resolve(backend, call).run(backend, call);
                                                  });
        return {method.trials, found.repeatable, found.rankConsistent, found.batchInvariant, found.largestDifference};
    }

    /// All strategies are timed on the same inputs.
    void loadForTiming() const { m_first.load(); }

private:
    const Exercise& second(Inputs kind, SumOrder order = SumOrder::ByRank) {
        return m_second.try_emplace({kind, order}, m_tensors, kind, 1, order).first->second;
    }

    std::string verify(const Exercise& exercise, const Work& work) const {
        exercise.load();
        work();
        return m_tensors.backend().group().firstComplaint(exercise.findMismatch(m_call.rows));
    }

    const Tensors& m_tensors;
    Operands m_call;
    Exercise m_first;
    std::map<std::pair<Inputs, SumOrder>, Exercise> m_second;
};

/// Our kernels have one right answer, so for them a difference is a fault and not a trait.
std::string faultIn(const DeterminismResult& result, const Strategy& strategy, const Strategy& chosen) {
    if (!std::isfinite(result.largestDifference)) {
        return "a trial of the determinism test left an output unwritten or not finite";
    }
    const bool varies = (chosen.ownKernel && !(result.repeatable && result.rankConsistent)) ||
                        (strategy.ownKernel && !result.batchInvariant);
    return varies ? fmt::format("results of the determinism test differ by up to {}", result.largestDifference) : "";
}

/// Verifies one plain call, and returns the strategy that ran. Null, with the point's status settled, if it was not
/// right.
const Strategy* tryOnce(Backend& backend, const Checks& checks, const Strategy& strategy, Point& point) {
    const Strategy& chosen = strategy.resolve(backend, checks.call());
    point.reason = chosen.ownKernel ? backend.peerObstacle() : "";
    if (!point.reason.empty()) {
        return nullptr;
    }
    std::string refusal;
    const std::string mismatch =
        checks.verify([&] { refusal = refusalOf(backend, [&] { chosen.run(backend, checks.call()); }); });
    point.chosen = strategy.choose ? chosen.name : "";
    point.status = refusal.empty() ? status::wrong : status::skipped;
    point.reason = refusal.empty() ? mismatch : refusal;
    if (refusal.empty()) {
        point.route.transport = chosen.ownKernel ? backend.kernelTransport() : backend.libraryTransport();
    }
    return point.reason.empty() ? &chosen : nullptr;
}

/// Settles the point's status. Returns what to time, if it is ok.
Work prepare(Backend& backend, Checks& checks, const Strategy& strategy, const Strategy& chosen, const Method& method,
             Point& point) {
    const Work once = [&backend, &chosen, &call = checks.call()] { chosen.run(backend, call); };
    const std::uint64_t calls = callsPerSample(backend, once);
    Work replay = backend.record(repeated(once, calls));
    point.reason = checks.verifyAgain(replay, chosen);
    if (point.reason.empty() && method.trials > 0 && checks.call().collective == Collective::AllReduce) {
        const DeterminismResult result = checks.determinismOf(strategy, method);
        point.reason = faultIn(result, strategy, chosen);
        point.determinism = std::isfinite(result.largestDifference) ? result : DeterminismResult();
    }
    if (!point.reason.empty()) {
        return {};
    }
    point.status = status::ok;
    point.callsPerSample = calls;
    return replay;
}

/// What goes wrong only once a graph has been launched before would otherwise have been timed, and never seen.
void verifyAfterTiming(const Checks& checks, const Contender& contender) {
    if (const std::string mismatch = checks.verify(contender.replay); !mismatch.empty()) {
        Point& point = *contender.point;
        point = {.ranks = point.ranks,
                 .shape = point.shape,
                 .strategy = point.strategy,
                 .status = std::string(status::wrong),
                 .reason = "after it was timed, " + mismatch,
                 .route = point.route};
    }
}

} // namespace

std::vector<Point> measureShape(Backend& backend, const Shape& shape, const std::vector<Strategy>& strategies,
                                const Method& method) {
    Operands operands = operandsOf(shape);
    std::size_t hostBytes = 0;
    if (method.trials > 0 && operands.collective == Collective::AllReduce) {
        operands.rows = rowsForDeterminism(operands.rows, backend.group().size());
        hostBytes = operands.elements() * determinismBytesPerElement;
    }
    const Tensors tensors(backend, operands, hostBytes);
    std::vector<Point> points;
    points.reserve(strategies.size());
    for (const Strategy& strategy : strategies) {
        points.push_back(skipped(backend, shape, strategy, tensors.obstacle()));
    }
    if (!tensors.obstacle().empty()) {
        return points;
    }

    Checks checks(tensors, shape.tokens);
    // Every plain call comes before any graph, because a refused call ends NCCL's communicator and all graphs of it.
    std::vector<const Strategy*> chosen;
    for (std::size_t at = 0; at < strategies.size(); ++at) {
        method.announce(strategies[at].name);
        chosen.push_back(tryOnce(backend, checks, strategies[at], points[at]));
    }
    backend.warmUp();
    std::vector<Contender> contenders;
    for (std::size_t at = 0; at < strategies.size(); ++at) {
        if (!chosen[at]) {
            continue;
        }
        method.announce(strategies[at].name);
        if (Work replay = prepare(backend, checks, strategies[at], *chosen[at], method, points[at])) {
            contenders.push_back({std::move(replay), &points[at]});
        }
    }
    checks.loadForTiming();
    sampleInTurns(backend, contenders, method.budgetSeconds, method.announce);
    if (operands.fusion == Fusion::NormFp8 || operands.fusion == Fusion::NormFp4) {
        const bool emulated =
            std::ranges::max(backend.group().gather<int>(backend.emulates(operands.fusion) ? 1 : 0)) > 0;
        for (const Contender& contender : contenders) {
            contender.point->conversion = emulated ? "emulated" : "native";
        }
    }
    for (const Contender& contender : contenders) {
        method.announce(contender.point->strategy);
        verifyAfterTiming(checks, contender);
    }
    return points;
}

Survey surveyShape(Backend& backend, const Shape& shape, const Strategy& strategy) {
    const Tensors tensors(backend, operandsOf(shape));
    if (!tensors.obstacle().empty()) {
        return {.obstacle = tensors.obstacle()};
    }
    const Strategy& chosen = strategy.resolve(backend, tensors.call());
    if (chosen.ownKernel) {
        return {};
    }
    const Work once = [&] { chosen.run(backend, tensors.call()); };
    const std::string refusal = refusalOf(backend, once);
    // The choice that counts is made in the form that is timed, which may be a graph.
    backend.takeLibraryChoice();
    if (!refusal.empty()) {
        return {.obstacle = refusal};
    }
    backend.timeUs(backend.record(once));
    const LibraryChoice choice = backend.takeLibraryChoice();
    const Route route{choice.transport, choice.algorithm, choice.protocol, choice.channels};
    return {route, substitutionOf(strategy.name, route)};
}

std::string refusalOf(Backend& backend, const Work& work) {
    std::string refusal;
    try {
        backend.timeUs(work);
    } catch (const LibraryRefusal& error) {
        refusal = error.what();
    }
    return backend.group().firstComplaint(refusal);
}

} // namespace ringside
