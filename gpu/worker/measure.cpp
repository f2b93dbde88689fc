#include "gpu/worker/measure.h"

#include "core/data/vocabulary.h"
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
    std::string verifyAgain(const Work& replay, bool ownKernel) {
        return verify(second(ownKernel ? Inputs::OrderSensitive : Inputs::WholeNumbers), replay);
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
    const Exercise& second(Inputs kind) {
        std::optional<Exercise>& exercise = m_second.at(static_cast<std::size_t>(kind));
        return exercise ? *exercise : exercise.emplace(m_tensors, kind, 1);
    }

    std::string verify(const Exercise& exercise, const Work& work) const {
        exercise.load();
        work();
        return m_tensors.backend().group().firstComplaint(exercise.findMismatch(m_call.rows));
    }

    const Tensors& m_tensors;
    Operands m_call;
    Exercise m_first;
    std::array<std::optional<Exercise>, 2> m_second;
};

/// Why the library will not run the call, alike on all ranks; empty if it has run it.
std::string refusalOf(Backend& backend, const Work& work) {
    std::string refusal;
    try {
        backend.timeUs(work);
    } catch (const LibraryRefusal& error) {
        refusal = error.what();
    }
    return backend.group().firstComplaint(refusal);
}

/// Our kernels have one right answer, so for them a difference is a fault and not a trait.
std::string faultIn(const DeterminismResult& result, const Strategy& strategy, const Strategy& chosen) {
    if (!std::isfinite(result.largestDifference)) {
        return "a trial of the determinism test left an output unwritten or not finite";
    }
    const bool varies = (chosen.ownKernel && !(result.repeatable && result.rankConsistent)) ||
                        (strategy.ownKernel && !result.batchInvariant);
    return varies ? fmt::format("results of the determinism test differ by up to {}", result.largestDifference) : "";
}

/// Settles the point's status. Returns what to time, if it is ok.
Work prepare(Backend& backend, Checks& checks, const Strategy& strategy, const Method& method, Point& point) {
    method.announce(strategy.name);
    const Strategy& chosen = strategy.resolve(backend, checks.call());
    const Work once = [&backend, &chosen, &call = checks.call()] { chosen.run(backend, call); };
    point.reason = chosen.ownKernel ? backend.peerObstacle() : "";
    if (!point.reason.empty()) {
        return {};
    }
    std::string refusal;
    const std::string mismatch = checks.verify([&] { refusal = refusalOf(backend, once); });
    point.chosen = strategy.choose ? chosen.name : "";
    point.status = refusal.empty() ? status::wrong : status::skipped;
    point.reason = refusal.empty() ? mismatch : refusal;
    if (!point.reason.empty()) {
        return {};
    }

    method.announce(strategy.name);
    const std::uint64_t calls = callsPerSample(backend, once);
    Work replay = backend.record(repeated(once, calls));
    point.reason = checks.verifyAgain(replay, chosen.ownKernel);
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
        point = {point.ranks, point.shape, point.strategy, std::string(status::wrong),
                 "after it was timed, " + mismatch};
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
    std::vector<Contender> contenders;
    for (std::size_t at = 0; at < strategies.size(); ++at) {
        if (Work replay = prepare(backend, checks, strategies[at], method, points[at])) {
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

std::optional<Point> surveyShape(Backend& backend, const Shape& shape, const Strategy& strategy) {
    const Tensors tensors(backend, operandsOf(shape));
    std::string reason = tensors.obstacle();
    if (reason.empty()) {
        reason = refusalOf(backend, [&] { strategy.run(backend, tensors.call()); });
    }
    if (reason.empty()) {
        reason = backend.group().firstComplaint(backend.substitution());
    }
    return reason.empty() ? std::nullopt : std::optional(skipped(backend, shape, strategy, reason));
}

} // namespace ringside
