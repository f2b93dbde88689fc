#include "core/formats/serving/dynamo_deployment.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/io/text/shared_json.h"

namespace ringside {
namespace {

/// Reaches the config from the deepest layout: concurrency_8/profile_runs/trial_0001/.
constexpr int foldersSearched = 4;

/// perf.sh writes 0 for whatever it was not told.
double positive(const Json& field) {
    return positiveOrUnknown(field.number());
}

struct WorkerPool {
    double tp;
    double dp;

    WorkerPool(const Json& config, const std::string& prefix)
        : tp(positive(config[prefix + "tensor_parallelism"])), dp(positive(config[prefix + "data_parallelism"])) {}

    double gpus() const { return tp * dp; }
    std::string label() const {
        return join({isKnown(tp) ? fmt::format("tp{}", tp) : "", isKnown(dp) ? fmt::format("dp{}", dp) : ""}, " ");
    }
};

Deployment deploymentOf(const Json& config) {
    Deployment deployment{.model = config["model"].text(),
                          .isl = positive(config["input_sequence_length"]),
                          .osl = positive(config["output_sequence_length"])};
    const std::string mode = lowerCase(trim(config["mode"].text()));
    std::string layout;
    if (mode == "aggregated") {
        const WorkerPool pool(config, "");
        deployment.gpus = pool.gpus();
        layout = pool.label();
    } else if (mode == "disaggregated") {
        const WorkerPool prefill(config, "prefill_");
        const WorkerPool decode(config, "decode_");
        deployment.gpus = prefill.gpus() + decode.gpus();
        layout = join({"prefill", prefill.label(), "+ decode", decode.label()}, " ");
    }
    deployment.label = join({config["kind"].value().toString(), mode, layout}, " ");
    deployment.kindAndMode = join({config["kind"].value().toString(), mode}, "_");
    return deployment;
}

} // namespace

Deployment findDeployment(const Input& summary, Problems& problems) {
    std::string relative = "deployment_config.json";
    for (int level = 0; level < foldersSearched; ++level, relative.insert(0, "../")) {
        const std::optional<File> config = summary.file.neighbour(relative);
        if (!config) {
            continue;
        }
        const std::string& path = config->path;
        try {
            SharedJson alone;
            Deployment deployment =
                deploymentOf((summary.sharedJson ? *summary.sharedJson : alone).of(*config, summary.stop));
            if (!isKnown(deployment.gpus)) {
                problems.warn(fmt::format(
                    "{} gives no GPU count: its mode is unknown, or a parallelism of that mode is 0", path));
            }
            return deployment;
        } catch (const Error& error) {
            problems.warn(fmt::format("{} is ignored, so it gives no GPU count: {}", path, error.what()));
            break;
        }
    }
    return {};
}

} // namespace ringside
