#include "core/formats/serving/serving_run.h"

#include "core/base/numbers.h"
#include "core/catalog/statuses.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <regex>

namespace ringside {
namespace {

double concurrencyNamedByFolder(const std::string& path) {
    static const std::regex plain(R"((?:^|[-_])(?:(?:concurrency|conc|c)[-_=]?(\d+)|(\d+)c)(?:$|[-_]))",
                                  std::regex::icase);
    // "c16none" is a load with a label, but "c5n" is a machine type and "c3f9a" a hash.
    static const std::regex labelled(R"(^(?:concurrency|conc|c)(\d+)[a-z]{3,}$)", std::regex::icase);
    const std::string folder = std::filesystem::absolute(path).lexically_normal().parent_path().filename();
    std::smatch match;
    return std::regex_search(folder, match, plain) || std::regex_search(folder, match, labelled)
               ? parseNumber(match.str(match[1].matched ? 1 : 2))
               : unknown;
}

} // namespace

double firstPositive(std::initializer_list<double> candidates) {
    const auto* found = std::ranges::find_if(candidates, [](double candidate) { return candidate > 0; });
    return found == candidates.end() ? unknown : *found;
}

bool isPercentile(std::string_view statistic) {
    return statistic.starts_with('p') && isKnown(parseNumber(statistic.substr(1)));
}

void setGpus(Table& row, double count, std::string_view origin) {
    row.fill("gpus", firstPositive({count}));
    row.fill("gpus_from", count > 0 ? origin : "");
}

void setLoad(Table& row, double concurrency, double requestRate, const Input& input, Problems& problems) {
    concurrency = firstPositive({concurrency});
    requestRate = firstPositive({requestRate});
    // Only a file with a folder has such a name: for pasted text it would be the working directory's.
    if (!isKnown(concurrency) && !isKnown(requestRate) && input.file.storage->find(input.file.path)) {
        concurrency = concurrencyNamedByFolder(input.file.path);
        if (isKnown(concurrency)) {
            problems.note(fmt::format("the concurrency of {} comes from the folder's name", concurrency));
        }
    }
    row.fill("concurrency", concurrency);
    row.fill("request_rate", requestRate);
}

void setMeasuredLengths(Table& row, double input, double output) {
    row.fill("isl_mean", firstPositive({input}));
    row.fill("osl_mean", firstPositive({output}));
}

void setOutcome(Table& row, double errors, bool cancelled, Problems& problems) {
    std::string reason;
    if (cancelled) {
        reason = "the run was cancelled";
    } else if (!isKnown(firstPositive({row["req_s"].number(0), row["output_tok_s"].number(0)}))) {
        reason = errors > 0 ? fmt::format("all {} requests failed", errors) : "no request finished";
    } else if (errors > 0) {
        problems.warn(fmt::format("{} requests failed; the metrics cover the others", errors));
    }
    row.fill("errors", errors);
    row.fill("status", reason.empty() ? status::ok : status::failed);
    row.fill("reason", reason);
}

} // namespace ringside
