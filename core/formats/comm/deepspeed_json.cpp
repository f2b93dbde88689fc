// What DeepSpeed's log_summary(return_dict=True) returns, saved as JSON.

#include "core/formats/comm/deepspeed_job.h"
#include "core/formats/formats.h"
#include "core/io/text/json.h"

namespace ringside {

std::optional<Dataset> readDeepSpeedJson(const Input& input) {
    if (!input.hasJsonKeys({"summary", "avg_latency_ms", "msg_size_bytes"})) {
        return std::nullopt;
    }
    const Json document = Json::parseFile(input);
    std::vector<deepspeed::SummaryLine> lines;
    for (const Json& op : document["summary"].children()) {
        for (const Json& size : op.children()) {
            // The analysis makes small calls of its own, and counts them with the job's.
            const Json& analysed = document["straggler_analysis"][op.key()][size.key()];
            const Json straggler = analysed["count"].number() == size["count"].number() ? analysed : Json();
            lines.push_back({op.key(), size["msg_size_bytes"].number(), size["count"].number(),
                             size["total_latency_ms"].number(), size["avg_latency_ms"].number(),
                             straggler["avg_comm_lat_ms"].number(), straggler["avg_straggler_ms"].number(),
                             straggler["total_straggler_ms"].number()});
        }
    }
    Dataset log = deepspeed::summaryOf(lines, {});
    log.format += " JSON";
    log.table.fill("rank", knownOr(document["metadata"]["rank"].number(), 0));
    deepspeed::assignRanks(log, input, document["metadata"]["world_size"].number());
    log.problems.note(deepspeed::summaryOfUnknownVersion);
    return log;
}

} // namespace ringside
