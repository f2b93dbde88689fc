#include "core/tuning/tuning_file.h"

#include "core/base/error.h"
#include "core/catalog/statuses.h"
#include "core/catalog/strategies.h"
#include "core/table/groups.h"
#include "core/views/slices.h"
#include "core/views/views.h"

namespace ringside {
namespace {

/// The columns that tell results apart, and that no format has a place for.
void refuseMixtures(const Table& points) {
    for (const char* column : {"device", "dtype", "variant", "placement"}) {
        // A sweep's device and variant may name its rank count's GPUs and hosts.
        const bool byRanks = isOneOf(column, Spellings{"device", "variant"});
        for (const RowSpan rows : Groups(points, byRanks ? Names{"ranks"} : Names{})) {
            Names values;
            for (const Value& value : points[column].rank(rows).values) {
                values.push_back(value.known() ? value.toString() : "none");
            }
            if (values.size() > 1) {
                throw Error("a table is for one {}, and the sweeps have {}", column, join(values, ", "))
                    .with({{"keep one", Remedy::Means::Filter, column, "", "…"}});
            }
        }
    }
}

void refuseUnnamed(const Tuned& tuned, const TuningTarget& target) {
    for (const RowSpan won : Groups(tuned.points, {"chosen"})) {
        const std::string strategy(tuned.points["chosen"].text(won.front()));
        if (contains(strategy, " (")) {
            throw Error("two files measured the same strategy, as with {}; give one of them", strategy);
        }
        if (target.spell(strategy).empty()) {
            throw Error("{} wins at {}, such as {}, and the format {} cannot name it", strategy,
                        countOf(won.size(), "point"),
                        describeRow(tuned.sweep, tuned.points, won.front(), {"ranks", "tokens", "hidden", "bytes"}),
                        target.name)
                .with({Remedy::filter("leave it out", fmt::format("strategy!={}", strategy))});
        }
    }
}

/// Where the interconnect is known, LL128 was chosen only over NVLink.
bool mayChooseLl128OnPcie(const Tuned& tuned) {
    const Table& sweep = tuned.sweep.table;
    return std::ranges::any_of(tuned.points["chosen"].distinct(tuned.points.allRows()),
                               [](const Value& chosen) { return usesLl128(chosen.text()); }) &&
           (!sweep.has("interconnect") || !tuned.sweep.passing({Filter::equal("interconnect", {})}).empty());
}

Message whyEmpty(const Tuned& tuned, const TuningTarget& target) {
    if (std::ranges::any_of(tuned.sweep.table["variant"].distinct(tuned.sweep.rows),
                            [](const Value& variant) { return variant.toString().starts_with(sharedGpuVariant); })) {
        return "times on a shared GPU say nothing of several GPUs";
    }
    if (!tuned.spec.option("deterministic").empty()) {
        return {"no strategy is known to be deterministic", {Remedy::planSetting("test that in a sweep", "trials")}};
    }
    if (target.name == "nccl-tuner") {
        return {"it needs rows of strategies such as NCCL_RING_LL or NCCL_TREE_SIMPLE",
                {Remedy::planSetting("measure them", "preset", "nccl")}};
    }
    return target.byShape ? "it needs all-reduces on 2, 4 or 8 ranks, at powers of two of tokens (1 to 16384) and "
                            "hidden size (128 to 8192)"
                          : "it needs all-reduces with a time, a size and a rank count";
}

} // namespace

TuningFile tuningFileOf(const Datasets& datasets, ViewSpec spec) {
    static const std::map<std::string_view, TuningFile (*)(const Tuned&)> writers{
        {"json", writeSizeRanges}, {"trtllm", writeTrtllmTable}, {"nccl-tuner", writeNcclTunerConfig}};
    spec.view = "tuning";
    const TuningTarget& target = tuningTargetNamed(spec.option("format"));
    const ViewResult result = tabulate(datasets, spec);
    const Tuned tuned{result.table.take(Filter::parse("chosen!=").apply(result.table, result.table.allRows())),
                      makeSubject(datasets, Kind::Sweep, spec), spec};
    if (tuned.points.rowCount() == 0) {
        const Message why = whyEmpty(tuned, target);
        throw Error("there is nothing to put in a table of the format {}: {}", target.name, why.text)
            .with(why.remedies);
    }
    refuseMixtures(tuned.points);
    refuseUnnamed(tuned, target);
    TuningFile file = writers.at(target.name)(tuned);
    Messages notes{result.finding};
    addAll(notes, result.notes);
    addAll(notes, std::exchange(file.notes, {}));
    file.notes = std::move(notes);
    if (mayChooseLl128OnPcie(tuned)) {
        file.notes.push_back(
            Message::warning("the table chooses LL128, and the sweep does not say how its GPUs are linked. "
                             "Use it only over NVLink."));
    }
    return file;
}

} // namespace ringside
